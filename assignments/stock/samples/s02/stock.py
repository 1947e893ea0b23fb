import argparse
import csv
from collections import Counter
from pathlib import Path

parser = argparse.ArgumentParser(description="Stock report")
parser.add_argument("moves", type=Path)
parser.add_argument("report", type=Path)
args = parser.parse_args()
if not args.moves.exists():
    parser.error("no such file")
stock = Counter()
for row in csv.DictReader(args.moves.read_text().splitlines()):
    if not row["change"].lstrip("-").isdigit():
        parser.error("bad change")
    stock[row["item"].casefold()] += int(row["change"])
with args.report.open("w") as file:
    writer = csv.DictWriter(file, ["item", "stock"], quoting=csv.QUOTE_ALL)
    writer.writeheader()
    writer.writerows({"item": item, "stock": stock[item]} for item in sorted(stock))
print("Report written.")
for item in sorted(item for item in stock if stock[item] <= 0):
    print(f"We have no more of '{item}'!")
