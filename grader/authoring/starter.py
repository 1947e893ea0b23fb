"""The assignment that `playgrade new` makes when it is given no solution: small, working, and meant to be edited."""

RUBRIC = """\
format: 1
title: {title}
file: speed.py
parts:
  speed:
    checks:
      # Type these lines. The program must read them all, and end.
      runs: {{use: dialogue.script, points: 20, title: Reads two numbers and ends, type: [120, 2], ends: true}}
      # Type drawn inputs. The program must show the numbers that reference/speed.py shows, in any words.
      answer:
        use: compare.program
        points: 70
        after: runs
        title: Shows the average speed
        inputs: [{{float: [1, 500]}}, {{int: [1, 12]}}]
        hint: Speed is distance divided by time.
      imports: {{use: source.imports, points: 10}}
"""

FILES = {
    "handout.md": """\
# Average speed

Write `speed.py`. It asks for a distance in kilometres, which may have decimals, and then for a whole number of hours.
It shows the average speed, to two decimals or more, and ends. Import nothing. The wording is your choice.

```text
Distance in km: 120
Hours: 2
The average speed is 60.00 km/h.
```
""",
    "reference/speed.py": """\
distance = float(input("Distance in km: "))
hours = int(input("Hours: "))
print(f"The average speed is {distance / hours:.2f} km/h.")
""",
    "template/speed.py": """\
# Ask for the distance, and then for the hours.

# Show the average speed.
""",
    "samples/s01/speed.py": """\
km = float(input("How far? "))
time = float(input("How long? "))
print("You went at", km / time)
""",
    "samples/s02/speed.py": """\
km = float(input("Distance: "))
hours = int(input("Hours: "))
print("Speed:", km // hours)
""",
    "samples/expected.json": """\
{
 "s01": {"note": "other prompts, and no rounding; right"},
 "s02": {"fail": ["speed.answer"], "note": "floor division drops the decimals"}
}
""",
}
