import random

bet = input("Bet: ")
for _ in range(15):
    print(random.randint(1, 6), end="\r")
a = random.randint(1, 6)
b = random.randint(1, 6)
total = a + b
print("Dice:", a, b)
print("Total:", total)
if (bet == "under" and total < 7) or (bet == "seven" and total == 7) or (bet == "over" and total > 7):
    print("You win")
else:
    print("You lose")
