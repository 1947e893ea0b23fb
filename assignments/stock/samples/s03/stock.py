import csv
import sys

if len(sys.argv) != 3:
    sys.exit("Give two files")
totals = {}
try:
    rows = list(csv.reader(open(sys.argv[1])))
    for name, change in rows[1:]:
        name = name.lower()
        if name not in totals:
            totals[name] = 0
        totals[name] += int(change)
except (OSError, ValueError):
    sys.exit("Cannot read that file")
out = csv.writer(open(sys.argv[2], "a", newline=""))
out.writerow(["item", "stock"])
for name in sorted(totals):
    out.writerow([name, totals[name]])
    if totals[name] < 1:
        print(name)
