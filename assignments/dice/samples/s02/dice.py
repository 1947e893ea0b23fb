from random import random

roll = int(random() * 36)
a, b = roll // 6 + 1, roll % 6 + 1
bet = input("under / seven / over > ")
print(a + b, "=", a, "+", b)
if a + b == 7:
    print("Exactly 7, you win!" if bet == "seven" else "Exactly 7, you lose.")
elif a + b < 7:
    print("Below 7, you win!" if bet == "under" else "Below 7, you lose.")
else:
    print("Above 7, you win!" if bet == "over" else "Above 7, you lose.")
