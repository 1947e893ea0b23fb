# Model-written sample programs of the kind a first Python course meets, to run under plain Python and under the grader.

math-triangle:
  code: |
    import math
    a = float(input("First side: "))
    b = float(input("Second side: "))
    print(f"Hypotenuse: {math.hypot(a, b):.2f}")
    print(f"Angle: {math.degrees(math.atan2(a, b)):.1f}")
    print(math.factorial(10), math.gcd(84, 36), math.isqrt(99), math.comb(5, 2))
  typed: ["3", "4"]

statistics-of-marks:
  code: |
    import statistics
    marks = [int(word) for word in input("Marks: ").split()]
    print(statistics.mean(marks), statistics.median(marks), statistics.mode(marks))
    print(f"{statistics.stdev(marks):.3f}")
  typed: ["72 85 85 90 64"]

fractions-and-decimal-context:
  code: |
    import decimal
    from decimal import Decimal, getcontext
    from fractions import Fraction
    print(sum(Fraction(1, n) for n in range(1, 6)), Fraction("0.125"))
    print(getcontext().prec, Decimal(1) / 7)
    getcontext().prec = 6
    getcontext().rounding = decimal.ROUND_HALF_UP
    print(Decimal(1) / 7, Decimal("2.665").quantize(Decimal("0.01")))

random-seeded-dice:
  code: |
    import random
    random.seed(42)
    print([random.randint(1, 6) for _ in range(10)])
    cards = list("AKQJT98")
    random.shuffle(cards)
    print(cards, random.choice(cards), random.sample(range(50), 3), random.random())

dates-calendar-and-time:
  code: |
    import calendar
    import time
    from datetime import date, datetime, timedelta
    day = datetime.strptime(input("Date: "), "%Y-%m-%d").date()
    print((day + timedelta(days=3)).strftime("%A %d %B %Y"), (date(2025, 1, 1) - day).days)
    print(calendar.month(day.year, day.month))
    start = time.monotonic()
    time.sleep(0.01)
    print(time.monotonic() >= start, time.strftime("%Y-%m-%d %H:%M", time.gmtime(86400)))
  typed: ["2024-02-27"]

string-re-and-textwrap:
  code: |
    import re
    import string
    import textwrap
    line = input()
    print(re.findall(r"(\d+):(\d+)", line), re.sub(r"\d", "#", line))
    print(string.capwords(line.translate(str.maketrans("", "", string.punctuation))))
    print(string.Template("Dear $name,").substitute(name="Ada"))
    print(textwrap.indent(textwrap.fill(line, 20), "> "))
  typed: ["Meet me at 10:30, or else at 14:05, by the old clock tower!"]

collections-word-count:
  code: |
    from collections import Counter, defaultdict, deque, namedtuple
    Entry = namedtuple("Entry", "word count")
    with open("story.txt") as f:
        words = f.read().split()
    print([Entry(*pair) for pair in Counter(words).most_common(2)])
    by_letter = defaultdict(list)
    for word in words:
        by_letter[word[0]].append(word)
    print(dict(by_letter), deque(words, maxlen=3))
  files:
    story.txt: |
      the cat sat on the mat
      the dog sat too

itertools-functools-operator:
  code: |
    import functools
    import itertools
    import operator
    @functools.lru_cache(maxsize=None)
    def fib(n):
        return n if n < 2 else fib(n - 1) + fib(n - 2)
    print(fib(60), fib.cache_info())
    print(functools.reduce(operator.mul, range(1, 7)), list(itertools.combinations("abc", 2)))
    pets = sorted([("dog", "Rex"), ("cat", "Tom"), ("dog", "Fido")])
    for kind, group in itertools.groupby(pets, key=operator.itemgetter(0)):
        print(kind, [name for _, name in group])

heapq-bisect-and-copy:
  code: |
    import bisect
    import copy
    import heapq
    jobs = [[3, "wash"], [1, "cook"], [2, "eat"]]
    shallow, deep = copy.copy(jobs), copy.deepcopy(jobs)
    jobs[0][1] = "dry"
    heapq.heapify(jobs)
    while jobs:
        print(heapq.heappop(jobs))
    print(shallow, deep)
    print(["FDCBA"[bisect.bisect([60, 70, 80, 90], mark)] for mark in (55, 70, 99)])

enum-and-match:
  code: |
    from enum import Enum, auto
    class Light(Enum):
        RED = auto()
        GREEN = auto()
    for _ in range(3):
        match Light.__members__.get(input("Colour? ")):
            case Light.RED:
                print("stop", repr(Light.RED))
            case Light.GREEN:
                print("go", Light.GREEN.value)
            case _:
                print("no such light")
  typed: ["RED", "GREEN", "PINK"]

dataclasses-typing-and-pprint:
  code: |
    from __future__ import annotations
    from dataclasses import asdict, dataclass, field
    from pprint import pprint
    from typing import ClassVar, get_type_hints
    @dataclass
    class Course:
        title: str
    @dataclass
    class Student:
        school: ClassVar[str] = "Hill"
        name: str
        courses: list[Course] = field(default_factory=list)
    ada = Student("Ada", [Course("Maths"), Course("Music")])
    print(ada, get_type_hints(Student))
    pprint(asdict(ada), width=30)

abc-shapes:
  code: |
    from abc import ABC, abstractmethod
    class Shape(ABC):
        @abstractmethod
        def area(self): ...
    class Square(Shape):
        def __init__(self, side):
            self.side = side
        def area(self):
            return self.side ** 2
    print(Square(3).area(), Square, Square.__module__)
    try:
        Shape()
    except TypeError:
        print("Shape is abstract")

json-update-in-place:
  code: |
    import json
    import sys
    with open("data/scores.json", encoding="utf-8") as f:
        scores = json.load(f)
    scores["ada"] += 1
    with open("data/scores.json", "w", encoding="utf-8") as f:
        json.dump(scores, f, indent=2, ensure_ascii=False)
    json.dump(scores, sys.stdout)
  files:
    data/scores.json: |
      {"ada": 3, "zoë": 5}

csv-totals:
  code: |
    import csv
    import sys
    with open("sales.csv", newline="") as f:
        rows = [(r["item"], int(r["count"]) * float(r["price"])) for r in csv.DictReader(f)]
    with open("totals.csv", "w", newline="") as f:
        csv.writer(f).writerows([("item", "total"), *rows])
    csv.writer(sys.stdout, delimiter="\t").writerows(rows)
  files:
    sales.csv: |
      item,count,price
      pen,3,1.50
      "paper, A4",2,4.25

pickle-own-class:
  code: |
    import pickle
    class Pet:
        def __init__(self, name, age):
            self.name, self.age = name, age
    with open("pets.pickle", "wb") as f:
        pickle.dump([Pet("Rex", 3), Pet("Tom", 5)], f)
    with open("pets.pickle", "rb") as f:
        for pet in pickle.load(f):
            print(type(pet) is Pet, vars(pet))

shelve-phone-book:
  code: |
    import shelve
    with shelve.open("phones") as book:
        book["ada"] = ["555-0100"]
        book["bob"] = []
    with shelve.open("phones", writeback=True) as book:
        book["bob"].append("555-0101")
    with shelve.open("phones") as book:
        print(sorted(book.items()))

sqlite-library:
  code: |
    import sqlite3
    db = sqlite3.connect("library.db")
    db.execute("CREATE TABLE books (title TEXT, year INTEGER)")
    db.executemany("INSERT INTO books VALUES (?, ?)", [("Emma", 1815), ("Dracula", 1897)])
    db.commit()
    db.close()
    db = sqlite3.connect("library.db")
    for row in db.execute("SELECT * FROM books ORDER BY title"):
        print(row)
    db.close()

configparser-settings:
  code: |
    import configparser
    config = configparser.ConfigParser()
    print(config.read(["game.ini", "missing.ini"]))
    print(config["player"]["name"], config.getint("player", "lives"))
    config["screen"] = {"width": "640"}
    with open("game.ini", "w") as f:
        config.write(f)
  files:
    game.ini: |
      [player]
      name = Ada
      lives = 3

os-folders-and-walk:
  code: |
    import os
    import os.path
    os.makedirs("notes/week2/extra", exist_ok=True)
    os.rename("notes/week1/monday.txt", os.path.join("notes", "week2", "monday.txt"))
    os.remove("notes/old.txt")
    os.rmdir("notes/week1")
    for folder, folders, names in os.walk("notes"):
        print(folder, sorted(folders), [(n, os.path.getsize(os.path.join(folder, n))) for n in names])
    print(os.path.exists("notes/old.txt"), os.path.isdir("notes"), os.path.splitext("a.tar.gz"))
  files:
    notes/old.txt: |
      remove me
    notes/week1/monday.txt: |
      loops

os-environ-and-getenv:
  code: |
    import os
    print(os.getenv("SHOP_CURRENCY", "not set"))
    os.environ["SHOP_CURRENCY"] = "EUR"
    print(os.getenv("SHOP_CURRENCY"), os.path.expandvars("5 $SHOP_CURRENCY"))

os-chdir:
  code: |
    import os
    os.chdir("data")
    import greet
    print(os.path.basename(os.getcwd()), os.listdir())
    with open("names.txt") as names, open("greetings.txt", "w") as out:
        for name in names:
            out.write(greet.hello(name))
    os.chdir("..")
    print(sorted(os.listdir("data")))
  files:
    data/names.txt: |
      Ada
      Bob
    greet.py: |
      def hello(name):
          return "Hello " + name

pathlib-touch-chmod-rename:
  code: |
    from pathlib import Path
    folder = Path("out") / "drafts"
    folder.mkdir(parents=True)
    (folder / "empty.txt").touch()
    draft = folder / "essay.txt"
    draft.write_text("First line\n")
    draft.chmod(0o600)
    final = draft.rename(folder.parent / "final.txt")
    print(oct(final.stat().st_mode & 0o777), draft.exists(), final.read_text())
    print([str(p) for p in sorted(Path("out").glob("**/*.txt"))])

glob-recursive:
  code: |
    import glob
    print(sorted(glob.glob("logs/*.*")))
    for name in sorted(glob.glob("logs/**/*.txt", recursive=True)):
        with open(name) as f:
            print(name, f.read().strip())
  files:
    logs/a.txt: |
      one
    logs/b.csv: |
      two
    logs/old/c.txt: |
      three

shutil-copy-and-move:
  code: |
    import os
    import shutil
    os.mkdir("backup")
    print(shutil.copy("report.txt", "backup"))
    print(shutil.copy2("report.txt", "second.txt"))
    print(int(os.path.getmtime("report.txt")) == int(os.path.getmtime("second.txt")))
    print(shutil.move("second.txt", "backup"))
    print(sorted(os.listdir("backup")))
  files:
    report.txt: |
      All is well.

shutil-copytree-and-rmtree:
  code: |
    import os
    import shutil
    shutil.copytree("site", "published")
    shutil.copytree("site", "scratch")
    shutil.rmtree("scratch")
    shutil.rmtree("site/css")
    print(sorted(os.listdir("published")), os.listdir("site"), os.path.exists("scratch"))
  files:
    site/index.html: |
      <h1>Home</h1>
    site/css/style.css: |
      h1 { color: red }

tempfile-scratch-space:
  code: |
    import os
    import tempfile
    with tempfile.TemporaryFile("w+") as f:
        f.write("no name")
        f.seek(0)
        print(f.read())
    with tempfile.NamedTemporaryFile("w") as f:
        print("named", file=f, flush=True)
        with open(f.name) as again:
            print(again.read(), end="")
    with tempfile.TemporaryDirectory() as folder:
        open(os.path.join(folder, "a.txt"), "w").close()
        print(os.listdir(folder))
    print(os.path.exists(f.name), os.path.exists(folder))

zipfile-round-trip:
  code: |
    import zipfile
    with zipfile.ZipFile("homework.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write("essay.txt")
        archive.writestr("maths/answers.txt", "42\n")
    with zipfile.ZipFile("homework.zip") as archive:
        print(archive.namelist(), archive.read("essay.txt"))
        archive.extractall("unpacked")
  files:
    essay.txt: |
      My summer holiday.

gzip-round-trip:
  code: |
    import gzip
    with gzip.open("squares.txt.gz", "wt") as f:
        for n in range(100):
            print(n * n, file=f)
    with gzip.open("squares.txt.gz", "rt") as f:
        print(sum(int(line) for line in f))

file-append-seek-and-truncate:
  code: |
    with open("diary.txt", "a") as f:
        f.write("Tuesday: sun\n")
    with open("diary.txt", "r+") as f:
        print(f.readline(), f.tell(), f.name, f.mode)
        f.seek(0)
        f.write("MONDAY")
        f.truncate(21)
    for name, mode in [("diary.txt", "x"), ("missing.txt", "r")]:
        try:
            open(name, mode)
        except OSError as error:
            print(type(error).__name__, error)
  files:
    diary.txt: |
      Monday: rain

file-never-closed:
  code: |
    out = open("table.txt", "w")
    for n in range(1, 6):
        out.write(f"{n} x 7 = {n * 7}\n")
    print("Saved")

redirect-stdout-to-stringio:
  code: |
    import contextlib
    import io
    with contextlib.redirect_stdout(io.StringIO()) as caught:
        name = input("Name: ")
        print("Hello", name)
    print(repr(caught.getvalue()))
  typed: ["Ada"]

replace-stdin-and-stdout:
  code: |
    import io
    import sys
    sys.stdin = io.StringIO("from a string\n")
    sys.stdout = open("transcript.txt", "w")
    print(input("First: "))
    sys.stdout.close()
    sys.stdin, sys.stdout = sys.__stdin__, sys.__stdout__
    print(input("Second: "))
  typed: ["from the keyboard"]

logging-to-file:
  code: |
    import logging
    logging.basicConfig(filename="app.log", level=logging.INFO,
                        format="%(levelname)s %(name)s %(filename)s:%(lineno)d %(message)s")
    logging.debug("hidden")
    logging.info("started with %d items", 3)
    logging.getLogger(__name__).error("out of stock")
    print("See app.log")

logging-to-stderr:
  code: |
    import logging
    print("Starting", flush=True)
    logging.info("hidden")
    logging.warning("battery at %d%%", 10)
    logging.getLogger("motor").error("stalled")
    print("Done", flush=True)

argparse-options:
  code: |
    import argparse
    parser = argparse.ArgumentParser()
    parser.add_argument("name")
    parser.add_argument("--times", type=int, default=1)
    parser.add_argument("-u", "--upper", action="store_true")
    args = parser.parse_args()
    for _ in range(args.times):
        print(parser.prog, args.name.upper() if args.upper else args.name)
  args: ["Ada Lovelace", "--times", "2", "-u"]

argparse-bad-argument:
  code: |
    import argparse
    parser = argparse.ArgumentParser(description="Count down.")
    parser.add_argument("start", type=int)
    print(parser.parse_args().start)
  args: ["many"]

argv-and-exit-number:
  code: |
    import os
    import sys
    print(os.path.basename(sys.argv[0]), sys.argv[1:])
    print(int(sys.argv[1]) + int(sys.argv[2]))
    sys.exit(3)
  args: ["4", "-7", "two words", ""]

exit-negative-number:
  code: |
    import sys
    print("Could not find the level")
    sys.exit(-1)

exit-none-through-finally:
  code: |
    import sys
    try:
        print("Leaving")
        sys.exit(None)
    finally:
        print("Tidying up")
    print("Never printed")

exit-with-message:
  code: |
    import sys
    age = int(input("Age: "))
    sys.stdout.flush()
    if age < 0:
        sys.exit("An age cannot be negative")
  typed: ["-4"]

exit-builtin-from-menu:
  code: |
    while True:
        choice = input("> ")
        if choice == "quit":
            print("Bye")
            exit(0)
        print("You chose", choice)
  typed: ["add", "list", "quit", "never read"]

os-exit-after-flush:
  code: |
    import atexit
    import os
    import sys
    atexit.register(print, "Never printed")
    with open("saved.txt", "w") as f:
        f.write("saved\n")
    print("Stopping now")
    sys.stdout.flush()
    os._exit(4)

atexit-saves-score:
  code: |
    import atexit
    score = 0
    @atexit.register
    def save():
        with open("score.txt", "w") as f:
            f.write(f"{score}\n")
        print("Saved", score)
    atexit.register(print, "Registered last, run first")
    score += 10
    print("Game over")

del-at-exit:
  code: |
    class Robot:
        def __init__(self, name):
            self.name = name
        def __del__(self):
            print(self.name, "switched off")
    first = Robot("First")
    second = Robot("Second")
    del first
    print("End of program")

import-main:
  code: |
    import __main__
    import sys
    import report
    TITLE = "Snake"
    print(__name__, vars(__main__) is globals(), sys.modules["__main__"] is __main__)
    report.show()
  files:
    report.py: |
      import __main__
      def show():
          print("The title is", __main__.TITLE)

data-beside-dunder-file:
  code: |
    """Print the motto."""
    import os
    from pathlib import Path
    print(os.path.basename(__file__), __doc__, __package__, __spec__)
    print((Path(__file__).resolve().parent / "data" / "motto.txt").read_text())
  files:
    data/motto.txt: |
      Keep it simple.

read-own-source:
  code: |
    import inspect
    def double(n):
        return 2 * n
    with open(__file__) as f:
        for number, line in enumerate(f, 1):
            print(number, line, end="")
    print(inspect.getsource(double))

doctest-passing:
  code: |
    import doctest
    def square(n):
        """
        >>> square(3)
        9
        >>> print(square(-2))
        4
        """
        return n * n
    result = doctest.testmod()
    print(result.attempted, "tried,", result.failed, "failed")

unittest-main-on-stringio:
  code: |
    import io
    import unittest
    from unittest.mock import patch
    def ask():
        return int(input("Number: "))
    class AskTest(unittest.TestCase):
        def test_reads_a_number(self):
            with patch("builtins.input", return_value="7"):
                self.assertEqual(ask(), 7)
        def test_wrong_on_purpose(self):
            self.assertEqual(1 + 1, 3)
    result = unittest.main(exit=False, testRunner=unittest.TextTestRunner(stream=io.StringIO())).result
    print(result.testsRun, [test.id() for test, _ in result.failures], result.errors)

hashlib-base64-and-struct:
  code: |
    import base64
    import hashlib
    import struct
    record = struct.pack("<hf4s", 7, 1.5, b"Ada!")
    with open("record.bin", "wb") as f:
        f.write(record)
    print(hashlib.sha256(record).hexdigest(), base64.b64encode(record))
    with open("record.bin", "rb") as f:
        print(struct.unpack("<hf4s", f.read()))

unicodedata-names:
  code: |
    import unicodedata
    text = input("Text: ")
    for char in text:
        print(char, unicodedata.name(char), len(char.encode()))
    print(ascii(unicodedata.normalize("NFD", text)))
  typed: ["é€猫🐍"]

warnings-shown-and-raised:
  code: |
    import warnings
    warnings.formatwarning = lambda message, category, *rest: f"{category.__name__}: {message}\n"
    for _ in range(2):
        warnings.warn("shown once")
    warnings.warn("old function", DeprecationWarning)
    warnings.simplefilter("error")
    try:
        warnings.warn("now an error")
    except UserWarning as error:
        print("Caught:", error, flush=True)

traceback-exception-only:
  code: |
    import traceback
    class TooCold(Exception):
        pass
    def freeze():
        raise TooCold("-40 degrees")
    for action in (lambda: 1 / 0, lambda: int("x"), lambda: {}["key"], freeze):
        try:
            action()
        except Exception as error:
            print("".join(traceback.format_exception_only(type(error), error)), end="")

uncaught-exception:
  code: |
    import sys
    sys.tracebacklimit = 0  # A full traceback would hold an absolute path.
    marks = [70, 80]
    print("First mark:", marks[0], flush=True)
    print("Third mark:", marks[2])

asyncio-gather:
  code: |
    import asyncio
    async def cook(dish, steps):
        for step in range(steps):
            print(dish, step)
            await asyncio.sleep(0)
        return dish.upper()
    async def main():
        await asyncio.sleep(0.01)
        print(await asyncio.gather(cook("rice", 3), cook("egg", 2)))
    asyncio.run(main())

importlib-new-module-and-reload:
  code: |
    import importlib
    settings = importlib.import_module("settings")
    settings.LEVEL = 9
    print(importlib.reload(settings).LEVEL)
    with open("generated.py", "w") as f:
        f.write("ANSWER = 42\n")
    importlib.invalidate_caches()
    print(importlib.import_module("generated").ANSWER)
  files:
    settings.py: |
      print("Loading settings")
      LEVEL = 1

helper-main-guard-and-runpy:
  code: |
    import runpy
    import convert
    print(convert.fahrenheit(20))
    print(runpy.run_path("convert.py", run_name="__main__")["fahrenheit"](0))
    runpy.run_module("convert", run_name="__main__")
  files:
    convert.py: |
      def fahrenheit(celsius):
          return celsius * 9 / 5 + 32
      print("Running as", __name__)
      if __name__ == "__main__":
          print("Self-check:", fahrenheit(100))

fileinput-files-and-stdin:
  code: |
    import fileinput
    for line in fileinput.input():
        print(fileinput.filename(), fileinput.filelineno(), line, end="")
    for line in fileinput.input("a.txt", inplace=True):
        print(line.upper(), end="")
    print("Rewrote a.txt")
  args: ["a.txt", "-", "b.txt"]
  typed: ["typed line"]
  files:
    a.txt: |
      apple
      avocado
    b.txt: |
      banana

recursion-900-levels:
  code: |
    def total(n):
        return 0 if n == 0 else n + total(n - 1)
    print(total(900))
    try:
        total(-1)
    except RecursionError:
        print("Too deep")

recursion-limit-raised:
  code: |
    import sys
    print(sys.getrecursionlimit())
    sys.setrecursionlimit(6000)
    def depth(n):
        return 0 if n == 0 else 1 + depth(n - 1)
    print(depth(5000), sys.getrecursionlimit())

stdin-iterator:
  code: |
    import sys
    print(next(sys.stdin).strip())
    print(sum(int(line) for line in sys.stdin if line.strip()))
  typed: ["Prices", "3", "", "  4  ", "5"]

stdin-read-n-then-all:
  code: |
    import sys
    print(repr(sys.stdin.read(3)))
    print(repr(input()))
    print(repr(sys.stdin.read()))
    print(repr(sys.stdin.read()))
  typed: ["héllo world", "second line", "third line"]

stdin-readline-and-readlines:
  code: |
    import sys
    for _ in range(int(sys.stdin.readline())):
        print(repr(sys.stdin.readline()))
    print(sys.stdin.readlines())
    print(repr(sys.stdin.readline()))
  typed: ["2", "apple", "pear", "left", "over"]

stdin-buffer:
  code: |
    import sys
    print(sys.stdin.buffer.readline())
    print(sum(map(int, sys.stdin.buffer.read().split())))
  typed: ["café", "1 2", "3 4"]

open-descriptor-zero:
  code: |
    count, *numbers = map(int, open(0).read().split())
    print(count, numbers)
    print(sum(numbers) / count)
  typed: ["3", "10 20 30"]

os-read-and-write:
  code: |
    import os
    data = b""
    while chunk := os.read(0, 4):
        data += chunk
    print("Before", flush=True)
    os.write(1, data.upper())
    print("After")
  typed: ["abc", "defgh"]

stdout-buffer:
  code: |
    import sys
    print("Text first", flush=True)
    sys.stdout.buffer.write("Then bytes: ½\n".encode("utf-8"))
    sys.stdout.buffer.flush()
    sys.stdout.writelines(["Text ", "again, with no newline"])

stdout-reconfigure:
  code: |
    import sys
    sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    print("naïve ✓", sys.stdout.encoding)
    sys.stdout.reconfigure(encoding="ascii", errors="replace")
    print("naïve ✓", sys.stdout.encoding)

stdout-text-wrapper:
  code: |
    import io
    import sys
    sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")
    print("Grüße")
    print("你好")

stream-fileno-and-isatty:
  code: |
    import sys
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        print(stream.fileno(), stream.isatty(), stream.closed)
    print("\033[32mOK\033[0m" if sys.stdout.isatty() else "OK", flush=True)
    print("A note on stderr", file=sys.stderr, flush=True)
  typed: ["unused"]

input-end-caught:
  code: |
    total = 0
    while True:
        try:
            total += int(input("Number: "))
        except ValueError:
            print("Not a number")
        except EOFError as error:
            print("\nEnd:", error)
            break
    print("Total", total)
  typed: ["5", "five", "7"]

input-end-uncaught:
  code: |
    import sys
    sys.tracebacklimit = 0  # A full traceback would hold an absolute path.
    print("Hello", input("Name: "), flush=True)
    print("You are", input())
  typed: ["Ada"]

package-relative-imports:
  code: |
    import shop
    from shop.till import bill
    print(shop.PRICES, bill.total(["tea", "tea", "cake"]))
    print(bill.__name__, bill.__package__)
  files:
    shop/__init__.py: |
      from .prices import PRICES
    shop/prices.py: |
      PRICES = {"tea": 2, "cake": 3}
    shop/till/__init__.py: |
      """The till."""
    shop/till/bill.py: |
      from ..prices import PRICES
      def total(items):
          return sum(PRICES[item] for item in items)

namespace-package:
  code: |
    import tools.text
    from tools.maths.halves import half
    print(tools.text.shout("hello"), half(5))
    print(getattr(tools, "__file__", None))
  files:
    tools/text.py: |
      def shout(words):
          return words.upper() + "!"
    tools/maths/halves.py: |
      def half(n):
          return n / 2

sys-path-edits:
  code: |
    import os
    import sys
    try:
        import units
    except ModuleNotFoundError as error:
        print(error)
    sys.path.insert(0, os.path.join(os.path.dirname(os.path.abspath(__file__)), "lib"))
    sys.path.append("vendor")
    import paints
    import units
    print(units.INCH, paints.RED)
  files:
    lib/units.py: |
      INCH = 2.54
    vendor/paints.py: |
      RED = "#ff0000"

helper-named-like-standard-module:
  code: |
    import statistics
    print(statistics.mean([1, 2, 4]))
    print(hasattr(statistics, "median"))
  files:
    statistics.py: |
      def mean(numbers):
          return f"about {sum(numbers) // len(numbers)}"

eval-exec-and-globals:
  code: |
    rate = 4
    print(eval(input("Sum: ")))
    exec("def triple(n):\n    return 3 * n")
    print(triple(rate), [name for name in globals() if not name.startswith("_")])
  typed: ["rate * (2 + 3)"]

threading-counter:
  code: |
    import threading
    import time
    total = 0
    lock = threading.Lock()
    def add():
        global total
        for _ in range(1000):
            with lock:
                total += 1
    def late():
        time.sleep(0.05)
        print("A thread that nobody joined")
    threads = [threading.Thread(target=add) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    print(total, threading.current_thread().name)
    threading.Thread(target=late).start()

multiprocessing-pool:
  code: |
    import multiprocessing
    def square(n):
        return n * n
    if __name__ == "__main__":
        with multiprocessing.Pool(2) as pool:
            print(pool.map(square, range(8)), flush=True)
        child = multiprocessing.Process(target=print, args=("Hello from the child",))
        child.start()
        child.join()
        print("Status", child.exitcode)

subprocess-helper:
  code: |
    import subprocess
    import sys
    done = subprocess.run([sys.executable, "shout.py", "Caught:"], input="hello", text=True, capture_output=True)
    print(repr(done.stdout), done.returncode, flush=True)
    subprocess.run([sys.executable, "shout.py", "Direct:"], input="again", text=True)
    print("Done")
  files:
    shout.py: |
      import sys
      print(sys.argv[1], sys.stdin.read().upper())
      sys.exit(2)
