bill = int(input("Enter the bill: "))
percent = int(input("Enter the tip percent: "))
people = int(input("Enter the number of people: "))
tip = bill * percent / 100
print("Tip: %.2f" % tip)
print("Total: %.2f" % (bill + tip))
print("Share: %.2f" % ((bill + tip) / people))
