bill = input("Bill: ")
percent = input("Tip: ")
people = input("People: ")
tip = bill * percent / 100
print(tip, bill + tip, (bill + tip) / people)
