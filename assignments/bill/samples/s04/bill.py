bill = float(input("Bill? "))
percent = int(input("Percent? "))
people = int(input("People? "))
tip = bill * percent / 100
total = bill + tip
print("The tip is", tip)
print("The total is", total)
print("Everyone pays", total // people)
