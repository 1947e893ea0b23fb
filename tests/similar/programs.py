"""A small class, in which two students share a script and its helper, and two others a notebook."""

import json

RUBRIC = """\
format: 1
title: Ferry <i>fares</i>
parts:
  main: {file: fare.py, checks: {imports: {use: source.imports, points: 5, allow: [math]}}}
  book: {file: "*.ipynb", checks: {imports: {use: source.imports, points: 5, allow: [math]}}}
"""
HANDOUT = """\
Print `Welcome aboard the harbour ferry`. You may use this:

```python
def rounded(amount):
    return int(amount * 100 + 0.5) / 100 if amount >= 0 else 0
```
"""
TEMPLATE = """\
# Step one: ask politely how many passengers travel together.
def read_count(prompt):
    while not (typed := input(prompt)).isdigit():
        print("Digits only, if you would")
    return int(typed)
"""
ORIGINAL = """\
import tariff
party = read_count("</code><script>document.title = 'run'</script> How manny? ")
# wekend crossings cost dubble
for seat in range(1, party + 1):
    if seat % 7 == 3 and party > 11:
        print("שלום עולם", 12, "תודה רבה", tariff.price(seat) * 2 - 1)
"""
COPY = """\
import rates
'''My own work.'''
n = read_count('</code><script>document.title = "run"</script> How manny? ')
for k in range(1, n+1):  # loop \u202e
    if k%7 == 3 and n > 11:
        print(f'שלום עולם', 12, 'תודה רבה', rates.price(k)*2 - 1)
assert [] is not None
"""
HELPER = "def price(seat):\n    return sum(step ** 2 for step in range(seat) if step & 1) // 9 + 41\n"
CELLS = [
    "%matplotlib inline\ntides = [3.5, 1.25, 4.75]",
    "peak = max(zip(tides, 'abc'))[1]\nprint('Flood at pier', peak)",
]


def notebook(*cells):
    return json.dumps({"nbformat": 4, "cells": [{"cell_type": "code", "source": cell} for cell in cells]})


# By the folder's name in Moodle's download.
CLASS = {
    "אבג דהו_101": {"fare.py": TEMPLATE + ORIGINAL, "tariff.py": HELPER},
    "زحط يكل_102": {"fare.py": TEMPLATE + COPY, "rates.py": HELPER.replace("step", "s")},
    "Sample & C_103": {"fare.py": "print(len(input()) << 2)\n", "tides.ipynb": notebook(*CELLS)},
    "Sample D_104": {"fare.py": "import math\nx = math.pi\n", "mine.ipynb": notebook("", "pass", "\n".join(CELLS))},
    "Sample E_105": {"fare.py": TEMPLATE},
    "Sample F_106": {"fare.py": TEMPLATE + 'total = 0\nwhile total < 50 print("unclosed\n'},
    "Sample G_107": {"notes.txt": "I ran out of time."},
}


def write(folder, files):
    folder.mkdir(parents=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
