bill = float(input("Bill: "))
percent = int(input("Tip: "))
people = int(input("People: "))
tip = bill * percent / 100
print(f"Tip {tip:.2f}")
print(f"Total {bill + tip:.2f}")
print(f"Each {bill + tip / people:.2f}")
