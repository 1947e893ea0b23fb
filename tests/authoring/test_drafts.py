"""Drafts from solutions in many styles: another right program passes, and a mistake at an edge fails."""

import pytest

from grader.authoring.new import from_solution
from grader.classroom.files import write_files
from tests.authoring.making import write

# A solution, another right program, and a mistake as a replacement in the solution.
CASES = {
    "a refusal in place of a number": (
        "n = int(input())\nif n > 40:\n    print('Too many')\nelse:\n    print('Fare:', n * 3)\n",
        "n = int(input())\nprint(f'{n} is over 40' if n > 40 else f'{n} pay {n * 3}')\n",
        ("> 40", "> 41"),
    ),
    "decimals up to a sentinel": (
        "t = 0\nwhile (mm := float(input())) != -9:\n    if mm > 0:\n        t += mm\nprint(t)\n",
        "print(sum(max(float(line), 0) for line in iter(input, '-9')))\n",
        ("!= -9", "> 0"),
    ),
    "a menu whose steps show only later": (
        "n = 0\nwhile (c := input()) != '4':\n    if c == '1':\n        n += int(input('In: '))\n"
        "    elif c == '2':\n        if (k := int(input('Out: '))) <= n:\n            n -= k\n"
        "    elif c == '3':\n        print(n)\n    else:\n        print('Invalid')\n",
        None,
        ("<= n", "< n"),
    ),
    "a best so far that starts at 0": (
        "best = 0\nfor _ in range(3):\n    if (n := int(input())) > best:\n        best = n\nprint(best * 2)\n",
        "print(2 * max(int(input()) for _ in range(3)))\n",
        ("> best", "< best"),
    ),
    "the ends of a range, and one letter": (
        "def fit(x, low, high):\n    return max(low, min(x, high))\ndef tally(text, ch):\n    return text.count(ch)\n",
        "def fit(x, a, b):\n    return min(b, max(x, a))\ndef tally(text, ch):\n    return list(text).count(ch)\n",
        ("text.count(ch)", "int(ch in text)"),
    ),
    "runs of a letter": (
        "w = input('Word: ')\nprint(sum([w[i] == w[i + 1] for i in range(len(w) - 1)]))\n",
        None,
        ("sum([", "0 + any(["),
    ),
    "a table of plain numbers": (
        "n = int(input())\nprint('Day    Cells')\nfor day in range(1, n + 1):\n    print(f'{day:3} {day * n + 7:8}')\n",
        "n = int(input())\nfor day in range(1, n + 1):\n    print(f'On day {day}: {day * n + 7} cells')\n",
        ("+ 7", "+ 8"),
    ),
    "a sentence among numbers": (
        "n = int(input())\nif n > 40:\n    print('Coach unavailable')\nelse:\n    print('Fare:', n * 3)\n",
        "n = int(input())\nprint('We cannot take you' if n > 40 else n * 3)\n",
        ("> 40", ">= 40"),
    ),
    "names set off from their numbers": (
        "for word in input().split():\n    print(f'{word}: {len(word)}')\n",
        "for word in input().split():\n    print(word, 'has', len(word), 'letters')\n",
        ("len(word)", "len(word) + 1"),
    ),
    "an answer that may be empty": (
        "print(''.join(w[0].upper() for w in input().split() if w not in ('a', 'of')))\n",
        "print('Initials:', ''.join(w[0] for w in input().split() if w != 'a' and w != 'of').upper())\n",
        (".upper()", ""),
    ),
    "a number just past a limit": (
        "def seats(row):\n    if not 1 <= row <= 12:\n        raise ValueError('no such row')\n    return row + 20\n",
        "def seats(row):\n    if row in range(1, 13):\n        return 20 + row\n    raise ValueError(row)\n",
        ("1 <= row", "0 <= row"),
    ),
    "unit": (
        'print(float(input("Length: ").removesuffix("cm")) / 2.54, "inches")\n',
        'print("Inches:", round(float(input()[:-2]) / 2.54, 2))\n',
        ("2.54", "2.5"),
    ),
    "clock": (
        'h, m = map(int, input().split(":"))\nprint("open" if 9 * 60 <= h * 60 + m <= 17 * 60 + 30 else "closed")\n',
        'h, m = input("When? ").split(":")\n'
        'print("We are", "open." if (9, 0) <= (int(h), int(m)) < (17, 31) else "closed.")\n',
        ("<= 17", "< 17"),
    ),
    "table": (
        'LEGS = {"ant": 6, "emu": 2, "pig": 4, "crab": 10}\nif (a := input().strip().lower()) in LEGS:\n'
        "    print(LEGS[a])\n",
        'legs = dict(ant=6, emu=2, pig=4, crab=10).get(input("Animal: ").lower())\nif legs:\n    print(legs, "legs")\n',
        (".lower()", ""),
    ),
    "denial": (
        'n = int(input())\nprint(n, "is a square" if round(n ** 0.5) ** 2 == n else "is not a square")\n',
        'print("Square!" if int(input()) in [n * n for n in range(99)] else "That isn\'t a square.")\n',
        ("== n", "== n > 1"),
    ),
    "asks again": (
        'while True:\n    try:\n        n = int(input("Rows: "))\n    except ValueError:\n        continue\n'
        '    if 1 <= n <= 6:\n        break\nfor row in range(n):\n    print(" " * row + "\\\\")\n',
        'while (n := input("How many? ")) not in list("123456"):\n    print("No.")\n'
        'print(*("\\\\".rjust(row + 1) for row in range(int(n))), sep="\\n")\n',
        ("<= 6", "<= 7"),
    ),
    "end of input": (
        "import sys\nseen = set()\nfor line in sys.stdin:\n    seen.add(line.lower())\nprint(len(seen))\n",
        "seen = {}\ntry:\n    while True:\n        seen[input().upper()] = 1\nexcept EOFError:\n"
        '    print(len(seen), "kinds")\n',
        ("set()\nfor line in sys.stdin:\n    seen.add", "[]\nfor line in sys.stdin:\n    seen.append"),
    ),
    "menu": (
        'n = 0\nwhile (c := input("up, down, show or quit? ")) != "quit":\n    if c == "up":\n'
        "        n += 5\n"
        '    elif c == "down":\n        n //= 2\n    elif c == "show":\n        print(n)\n',
        'n = 0\nwhile True:\n    match input():\n        case "up": n += 5\n        case "down": n >>= 1\n'
        '        case "show": print("At", n)\n        case "quit": break\n',
        ("//= 2", "//= 3"),
    ),
    "pattern": (
        'import re\nm = re.fullmatch(r"(\\d+)x(\\d+)", input())\n'
        'print("wide" if m and int(m[1]) > int(m[2]) else "tall")\n',
        'w, _, h = input().partition("x")\n'
        'print("wide" if w.isdigit() and h.isdigit() and int(w) > int(h) else "tall")\n',
        (") > int", ") >= int"),
    ),
    "files": (
        'import csv, sys\nif len(sys.argv) != 3:\n    sys.exit("Usage: in out")\nwith open(sys.argv[2], "w") as out:\n'
        '    for row in csv.DictReader(open(sys.argv[1])):\n        if int(row["age"]) >= 18:\n'
        '            print(row["name"], file=out)\n',
        "import sys\nif len(sys.argv) != 3:\n    sys.exit(2)\nimport csv\n"
        "rows = list(csv.DictReader(open(sys.argv[1])))\n"
        'open(sys.argv[2], "w").writelines(r["name"] + "\\n" for r in rows if int(r["age"]) > 17)\n',
        (">= 18", "> 18"),
    ),
    "date": (
        'from datetime import date\nprint((date.today() - date.fromisoformat(input())).days // 7, "weeks")\n',
        'from datetime import datetime as d\nprint(int((d.now() - d.strptime(input(), "%Y-%m-%d")).days / 7))\n',
        ("// 7", "// 8"),
    ),
    "lone message": (
        'if int(input("Load: ")) > 80:\n    print("Overloaded!")\n',
        'if int(input()) >= 81:\n    print("Take something off")\n',
        ("> 80", ">= 80"),
    ),
    "sizes": (
        'w, h = int(input()), int(input())\nfor _ in range(h):\n    print("[" + "." * (w - 2) + "]")\n',
        'w, h = int(input()), int(input())\nprint(("[".ljust(w, ".")[:-1] + "]\\n") * h, end="")\n',
        ("w - 2", "h - 2"),
    ),
    "cells": (
        'import csv\nwith open("out.csv", "w") as out:\n    for name, n in csv.reader(open("in.csv")):\n'
        "        csv.writer(out).writerow([name, int(n) / 4])\n",
        'rows = [line.split(",") for line in open("in.csv")]\n'
        'open("out.csv", "w").write("".join(f"{a},{int(b) / 4:.3f}\\n" for a, b in rows))\n',
        ("/ 4", "// 4"),
    ),
    "ties": (
        "import sys\nbids = []\nfor line in sys.stdin:\n    name, bid = line.split()\n"
        "    bids.append((int(bid), name))\nfor _, name in sorted(bids):\n    print(name)\n",
        "import sys\nbids = dict(map(str.split, sys.stdin))\n"
        "for name in sorted(bids, key=lambda name: int(bids[name])):\n    print(name)\n",
        ("(int(bid), name)", "(str(int(bid)), name)"),
    ),
    "rounding edge": (
        'kg = int(input()) / 7\nprint("heavy" if kg >= 9 else round(kg))\n',
        'kg = round(int(input()) / 7)\nprint("heavy" if kg >= 9 else kg)\n',
        (">= 9", "> 9"),
    ),
    "output name": (
        'import sys\nname = sys.argv[2]\nopen(f"{name}", "w").write(open(sys.argv[1]).read().upper())\n',
        'import sys\nassert sys.argv[2].endswith(".txt")\ntext = open(sys.argv[1]).read()\n'
        'open(sys.argv[2], "w").write(text.upper())\n',
        ('"w"', '"a"'),
    ),
    "address": (
        "import json\nfrom urllib.parse import quote\nfrom urllib.request import urlopen\n"
        'for each in json.load(urlopen("https://inns.example/?q=" + quote(input())))["inns"]:\n'
        '    if each["beds"] > 8:\n        print(each["name"])\n',
        'import json, urllib.request as web\ninns = json.load(web.urlopen(f"https://inns.example/?q={input()}"))\n'
        'print(*(each["name"] for each in inns["inns"] if each["beds"] >= 9), sep="\\n")\n',
        ("> 8", ">= 8"),
    ),
    "gaps in a pattern": (
        'import re\nm = re.search(r\'<img[\\w\\s="]*alt="([a-z]+)"[\\w\\s="]*>\', input())\n'
        'print(m[1].upper() if m else "none")\n',
        'import re\nm = re.search(r\'<img alt="(.+?)">\', input())\nprint(m[1].upper() if m else "none")\n',
        ("m[1].upper()", "m[1].title()"),
    ),
    "calendar": (
        'when = {}\nwhen["d"], when["m"], when["y"] = d, m, year = [int(n) for n in input("Date: ").split(".")]\n'
        'print(f"{year}/{m}/{d}" if d <= 31 and m <= 12 else "")\n',
        'from datetime import date\nd, m, y = map(int, input().split("."))\n'
        'print(f"{y}/{m}/{d}" if d <= 31 and m <= 12 and date(y, m, d) else "")\n',
        ("{m}/{d}", "{d}/{m}"),
    ),
    "case of one piece": (
        'n, unit = input().split()\nprint(int(n) * {"Feet": 12, "Yards": 36, "Hands": 4}[unit.title()])\n',
        "n, unit = input().split()\nprint(int(n) * dict(Feet=12, Yards=36, Hands=4).get(unit, 0))\n",
        ("36", "35"),
    ),
    "part of a keyword": (
        'print("open" if input() in ("let me in", "sesame") else "shut")\n',
        None,
        ('"sesame"', '"sesame", "let"'),
    ),
    "space in a code": (
        'tag = input()\nprint("good" if 3 <= len(tag) <= 8 and tag.isalnum() else "bad")\n',
        None,
        ("tag.isalnum", 'tag.replace(" ", "").isalnum'),
    ),
    "one decimal": (
        "print(round(int(input()) / 3, 1))\n",
        'print(f"Each gets {int(input()) / 3:.1f}")\n',
        (", 1)", ", 4)"),
    ),
    "cipher": (
        'print("".join(chr(219 - ord(c)) if c.islower() else c for c in input()))\n',
        None,
        ("else c", 'else ""'),
    ),
    "table of sums": (
        'n = int(input())\nfor k in range(1, 5):\n    print(f"{n} + {k} = {n + k}")\n',
        'n = int(input("Number? "))\nprint("Sums")\nfor k in 1, 2, 3, 4:\n    print(n, "+", k, "=", n + k)\n',
        ("range(1, 5)", "range(5)"),
    ),
    "blank lines": (
        'print(len([line for line in open("poem.txt") if line.strip()]))\n',
        'print(sum(not line.isspace() for line in open("poem.txt")), "lines")\n',
        (" if line.strip()", ""),
    ),
    "saved data": (
        'import json\nvotes = json.load(open("votes.json"))\nwho = input()\nvotes[who] = votes.get(who, 0) + 1\n'
        'with open("votes.json", "w") as out:\n    json.dump(votes, out)\n',
        'import json, collections\nvotes = collections.Counter(json.load(open("votes.json")))\nvotes[input()] += 1\n'
        'open("votes.json", "w").write(json.dumps(votes, indent=2))\n',
        ("votes.get(who, 0) + 1", "1"),
    ),
    "anniversary": (
        "from datetime import date\nday, now = date.fromisoformat(input()), date.today()\n"
        "print(now.year - day.year - ((now.month, now.day) < (day.month, day.day)))\n",
        None,
        (") < (", ") <= ("),
    ),
    "two on a line": (
        'h, m = map(int, input("At: ").split(":")); late = int(input("Late: "))\nprint((h * 60 + m + late) % 1440)\n',
        None,
        (" % 1440", ""),
    ),
    "best so far": (
        'least = 999\nfor _ in range(int(input())):\n    name = input("Name: ")\n    bid = int(input("Bid: "))\n'
        "    if bid < least:\n        least, who = bid, name\nprint(who)\n",
        "bids = {input(): int(input()) for _ in range(int(input()))}\nprint(min(reversed(bids), key=bids.get))\n",
        ("least, who = bid, name", "who = name"),
    ),
    "tied words": (
        "print(min(input().split(), key=len))\n",
        "print(sorted(input().split(), key=lambda word: -len(word))[-1])\n",
        (", key=len", ""),
    ),
    "sorted rows": (
        'import csv\nfor row in sorted(csv.DictReader(open("in.csv")), key=lambda row: int(row["laps"])):\n'
        '    print(row["name"])\n',
        'rows = [line.split(",") for line in open("in.csv")][1:]\n'
        "for _, name in sorted((int(laps), name) for name, laps in rows):\n    print(name)\n",
        ('int(row["laps"])', 'row["laps"]'),
    ),
    "typed key": (
        'import json\nfloors = json.load(open("map.json"))["floors"]\nroom = input().upper()\n'
        'print(floors[room] * 3 if room in floors else "Unknown room")\n',
        'import json\nfloor = json.load(open("map.json"))["floors"].get(input().upper())\n'
        'print(f"{floor * 3} metres" if floor else "Never heard of it")\n',
        ("* 3", "* 4"),
    ),
    "other unit": (
        's = input()\nn = float(s[:-1])\nprint(n * 60 if s.endswith("h") else n if s.endswith("m") else 0)\n',
        None,
        ("else n if", "else -n if"),
    ),
    "singular": (
        'n = int(input())\nfor name, size in ("boxes", 12), ("eggs", 1):\n    k, n = divmod(n, size)\n'
        "    if k:\n        print(k, name)\n",
        'for k, one, more in zip(divmod(int(input()), 12), ("box", "egg"), ("boxes", "eggs")):\n'
        "    if k:\n        print(k, more if k > 1 else one)\n",
        ("12", "10"),
    ),
    "diary": ('with open("diary.txt", "a") as out:\n    print(input(), file=out)\n', None, ('"a"', '"w"')),
    "no items": (
        'laps = []\nwhile (line := input()) != "end":\n    laps.append(int(line))\n'
        'if laps:\n    print(min(laps) * 2)\nelse:\n    print("No laps")\n',
        'laps = list(map(int, iter(input, "end")))\nprint(min(laps) * 2 if laps else "Nobody ran")\n',
        ("if laps", "if True"),
    ),
    "functions": (
        'def _tier(kg):\n    return kg > 2\n\ndef postage(kg):\n    if kg > 30:\n        raise ValueError("heavy")\n'
        "    return 9 if _tier(kg) else 4\n",
        "def postage(weight):\n    if weight <= 30:\n        return 4 if weight <= 2 else 9\n    raise ValueError\n",
        ("> 30", ">= 30"),
    ),
    "class": (
        "class Tally:\n    def __init__(self):\n        self.n = 0\n    def add(self, k):\n        self.n += k\n"
        "    def total(self):\n        return self.n\n",
        "class Tally:\n    _all = ()\n    def add(self, k):\n        self._all += (k,)\n"
        "    def total(self):\n        return sum(self._all)\n",
        ("+= k", "= k"),
    ),
    "plural count": (
        "class Jug:\n    def __init__(self, cups):\n        self.cups = cups\n    def pour(self):\n"
        "        self.cups -= 1\n        return self.cups\n",
        None,
        ("-= 1", "-= 2"),
    ),
    "switch": ("def fare(km, night=False):\n    return km * (3 if night else 2)\n", None, ("3 if", "4 if")),
    "fullest layout": (
        'import re\ndef laps(text):\n    if m := re.fullmatch(r"([1-9])(:[0-5][0-9])? for ([1-9])", text):\n'
        "        return int(m[3])\n    raise ValueError\n",
        None,
        ("[0-5]", "[0-9]"),
    ),
    "levels": (
        'import random\ns = random.randint(1, int(input("Top: ")))\nwhile (g := int(input("Guess: "))) != s:\n'
        '    print("Too low" if g < s else "Too high")\nprint("You win")\n',
        None,
        ("g < s", "g > s"),
    ),
    "quiz": (
        "from random import randint\nright = 0\nfor _ in range(3):\n    a, b = randint(2, 9), randint(2, 9)\n"
        '    ok = input(f"{a} * {b} = ") == str(a * b)\n    print("Yes" if ok else "No")\n    right += ok\n'
        'print("Score:", right)\n',
        None,
        ("range(3)", "range(4)"),
    ),
}
FEE = "def fee(age):\n    if age < 5:\n        return 0\n    return age * 2\n"
FEE_TESTS = (
    "from fee import fee\n\ndef test_baby():\n    assert fee(1) == 0\n\ndef test_adult():\n    assert fee(30) == 60\n"
)


def drafted(tmp_path, files, **options):
    made = from_solution("week", write(tmp_path / "own", files) / next(iter(files)), **{"mistakes": 0, **options})
    write_files(tmp_path / "week", made.files)
    return tmp_path / "week", "\n".join(made.notes)


def statuses(verdicts):
    return {verdict.status for verdict in verdicts.values()}


@pytest.mark.parametrize("name", CASES)
def test_a_draft_passes_another_right_program_and_fails_a_mistake(tmp_path, graded, name):
    solution, other, mistake = CASES[name]
    folder, _ = drafted(tmp_path, {"main.py": solution})
    assert statuses(graded(folder, {"main.py": other or solution})) == {"pass"}
    assert "fail" in statuses(graded(folder, {"main.py": solution.replace(*mistake)}))


def test_a_file_of_tests_leads_to_wrong_modules_that_lack_a_rule(tmp_path, graded):
    folder, _ = drafted(tmp_path, {"test_fee.py": FEE_TESTS, "fee.py": FEE})
    assert statuses(graded(folder, {"test_fee.py": FEE_TESTS.replace("fee(1)", "fee(3)")})) == {"pass"}
    assert "fail" in statuses(graded(folder, {"test_fee.py": FEE_TESTS.replace("def test_baby", "def baby")}))


def test_students_may_test_what_only_their_own_module_does(tmp_path, graded):
    folder, _ = drafted(tmp_path, {"fee.py": FEE, "test_fee.py": FEE_TESTS})
    module = FEE.replace("    if age", "    if age is None:\n        return 1\n    if age")
    tests = FEE_TESTS + "\ndef test_unknown():\n    assert fee(None) == 1\n"
    assert statuses(graded(folder, {"fee.py": module, "test_fee.py": tests})) == {"pass"}


def test_a_person_judges_a_test_beyond_what_the_solution_tests(tmp_path, graded):
    folder, notes = drafted(tmp_path, {"test_fee.py": FEE_TESTS, "fee.py": FEE})
    beyond = FEE_TESTS + "\ndef test_unborn():\n    assert fee(-1) is None\n"
    assert "negative" in notes
    assert statuses(graded(folder, {"test_fee.py": beyond})) == {"review"}
    assert "fail" in statuses(graded(folder, {"test_fee.py": beyond + "\ndef test_old():\n    assert fee(30) == 1\n"}))


@pytest.mark.parametrize(("handout", "status"), [("", "pass"), ("Refuse a name that does not end in txt", "fail")])
def test_only_a_handout_makes_a_rule_of_a_file_ending(tmp_path, graded, handout, status):
    count = "print(len(open(sys.argv[1]).readlines()))\n"
    code = f"import sys\nif not sys.argv[1].endswith('.txt'):\n    sys.exit('No')\n{count}"
    folder, notes = drafted(tmp_path, {"main.py": code, "handout.md": handout})
    assert ("another ending" in notes) == (status == "pass")
    assert statuses(graded(folder, {"main.py": f"import sys\n{count}"})) == {status}


@pytest.mark.parametrize(("message", "status"), [("Usage: main.py N", "pass"), ("Too many or too few", "fail")])
def test_only_words_make_a_rule_of_refusing_a_further_argument(tmp_path, graded, message, status):
    code = f"import sys\nif len(sys.argv) != 2:\n    sys.exit({message!r})\nprint(int(sys.argv[1]) * 7)\n"
    folder, _ = drafted(tmp_path, {"main.py": code})
    assert statuses(graded(folder, {"main.py": code.replace("!= 2", "< 2")})) == {status}


def test_a_person_judges_a_program_that_reads_other_keys_of_a_made_up_reply(tmp_path, graded):
    code = "import json\nfrom urllib.request import urlopen\ntide = json.load(urlopen('http://sea.example/now'))\n"
    code += "print(tide['metres'] * {'flood': 3, 'ebb': 2}[input()])\n"
    folder, _ = drafted(tmp_path, {"main.py": code})
    assert statuses(graded(folder, {"main.py": code.replace("tide['metres']", "tide['cm'] / 100")})) == {"review"}
    assert statuses(graded(folder, {"main.py": code.replace("*", "+")})) == {"fail"}


def test_the_keys_of_a_data_file_are_typed(tmp_path, graded):
    code = "depths = dict(line.split(',') for line in open('lakes.txt'))\nprint(int(depths.get(input().lower(), 0)))\n"
    folder, _ = drafted(tmp_path, {"main.py": code, "lakes.txt": "erie,64\ngreat bear,446\nchad,11\n"})
    assert statuses(graded(folder, {"main.py": code})) == {"pass"}
    assert "fail" in statuses(graded(folder, {"main.py": code.replace(".lower()", "")}))


def test_each_rule_of_a_verdict_must_be_tested(tmp_path, graded):
    tests = "from ride import may\n\ndef test_may():\n    assert may(9, 130)\n    assert not may(2, 130)\n"
    files = {"test_ride.py": tests + "    assert not may(9, 90)\n"}
    folder, _ = drafted(tmp_path, files | {"ride.py": "def may(age, cm):\n    return age > 5 and cm > 120\n"})
    assert statuses(graded(folder, files)) == {"pass"}
    assert "fail" in statuses(graded(folder, {"test_ride.py": tests}))


LOCK = 'code = input("Code: ")\nif sum(map(ord, code)) == 1000:\n    print("open")\nelse:\n    print("shut")\n'
HANDOUT = "Write a lock.\n\n```\n$ python main.py\nCode: dddddddddd\nopen\n```\n\nFor `abc` it prints `shut`.\n"


@pytest.mark.parametrize(
    ("beside", "examples"), [({"handout.md": HANDOUT}, ()), ({}, ("dddddddddd", "abc"))], ids=["handout", "examples"]
)
def test_samples_reach_what_no_search_finds(tmp_path, graded, beside, examples):
    folder, notes = drafted(tmp_path, {"main.py": LOCK, **beside}, examples=examples)
    assert "every line" in notes
    assert "fail" in statuses(graded(folder, {"main.py": LOCK.replace("1000", "1001")}))
    assert ((folder / "handout.md").read_text(encoding="utf-8") == HANDOUT) == bool(beside)


def test_it_says_which_lines_go_untried_and_which_mistakes_pass(tmp_path):
    code = "n = int(input())\nif n * 7919 % 100003 == 5:\n    print(0)\nprint(n * 2)\n"
    _, notes = drafted(tmp_path, {"main.py": code}, mistakes=8)
    assert "mistakes there pass: 3." in notes
    assert "No difference seen, line" in notes


def test_only_the_data_that_it_reads_goes_to_students(tmp_path):
    code = 'words = open("words.txt").read().split()\nprint(words[int(input()) % 3])\n'
    folder, _ = drafted(tmp_path, {"main.py": code, "words.txt": "ab cd ef\n", "grades.csv": "private\n"})
    assert {path.name for path in folder.glob("*.*")} >= {"words.txt"}
    assert not (folder / "grades.csv").exists()
