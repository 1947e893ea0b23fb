def split():
    bill = float(input("bill: "))
    rate = float(input("tip: ")) / 100
    heads = int(input("people: "))
    print("tip", round(bill * rate, 2), "| total", round(bill + bill * rate, 2), "| each", round((bill + bill * rate) / heads, 2))

split()
while input("Another bill? (y/n) ") == "y":
    split()
