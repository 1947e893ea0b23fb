"""Split the bill: work out the tip, the total and what each person pays."""

# A bill can have cents, so it is a float. The other two are whole numbers.
bill = float(input("How much is the bill? "))
percent = int(input("What percent will you tip? "))
people = int(input("How many people are paying? "))

tip = bill * percent / 100
total = bill + tip
share = total / people

# :.2f shows two decimals. The variables keep their exact values.
print(f"Tip: {tip:.2f}")
print(f"Total: {total:.2f}")
print(f"Each person pays: {share:.2f}")
