"""A small class of sample games, and ways to work a running desk."""

import csv
import json
import subprocess
from dataclasses import dataclass

RIGHT = """\
import random
print("Guess my number, from 0 to 100.")
secret = random.randint(0, 100)
for count in range(1, 8):
    guess = int(input("Guess: "))
    if guess == secret:
        print("Right! Guesses:", count)
        break
    print("Too high" if guess > secret else "Too low")
else:
    print("You lost. It was", secret)
"""
SWAPPED = RIGHT.replace("guess > secret", "guess < secret")
GAMES = {
    "sample_colon": RIGHT.replace("== secret:", "== secret"),
    "sample_right": "# by Sample Right <script>document.title = 'ran'</script>\n" + RIGHT,
    "sample_swap1": SWAPPED,
    "sample_swap2": SWAPPED.replace("Guess: ", "Your guess? "),
    "sample_swap3": SWAPPED.replace("Right!", "Yes!"),
}


@dataclass
class RunningDesk:
    process: subprocess.Popen
    url: str

    def stop(self):
        self.process.terminate()
        _, errors = self.process.communicate()
        return self.process.returncode, errors


def press(page, key, typing=""):
    """Type, then press a key that leads to another page."""
    page.keyboard.type(typing)
    with page.expect_navigation():
        page.keyboard.press(key)


def follow(page, text):
    with page.expect_navigation():
        page.get_by_role("link", name=text).first.click()


def open_check(page, desk, student, check):
    page.goto(f"{desk.url}students?find={student}")
    press(page, "Enter")
    page.locator(f'[id="{check}"]').focus()
    press(page, "Enter")


def results(out):
    return {record["id"]: record for record in json.loads((out / "results.json").read_text())["submissions"]}


def check_of(out, student, check):
    return next(verdict for verdict in results(out)[student]["checks"] if verdict["id"] == check)


def uploaded(out):
    with (out / "upload.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["id"]: float(row["grade"]) for row in csv.DictReader(file) if row["grade"]}


def hosting(too_high="Liian iso!", too_low="Liian pieni!"):
    """A game from 1 to 5 with three tries, in Finnish, which the grader has no words for."""
    return f"""\
import random
print("Tervetuloa!")
secret = random.randint(1, 5)
for turn in range(3):
    guess = int(input("Arvaus: "))
    if guess == secret:
        print("Oikein!")
        break
    print({too_high!r} if guess > secret else {too_low!r})
else:
    print("Hävisit.")
"""
