bill = float(input("Bill: "))
percent = int(input("Tip: "))
people = int(input("People: "))
total = bill * (100 + percent) / 100
print("Total:", format(total, ".2f"))
print("Each:", format(total / people, ".2f"))
