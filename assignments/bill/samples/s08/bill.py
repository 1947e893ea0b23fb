bill = float(input("Bill: "))
tip = bill * int(input("Tip: ")) / 100
people = int(input("People: "))
print("Each of you pays", round((bill + tip) / people, 2))
print("The total is", round(bill + tip, 2))
print("The tip in it is", round(tip, 2))
