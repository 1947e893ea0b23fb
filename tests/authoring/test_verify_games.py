"""What verify and --replay make of the end of input, arguments, exit statuses and written files."""

import pytest

from grader.authoring.verify.games import Behaviour
from grader.judge.rubric import load_rubric
from grader.run.assemble import program_of
from grader.run.request import Request
from grader.submission.model import Submission
from tests.authoring.making import one_check, write

ADDER = """
import sys
total = int(open(sys.argv[1]).read())
try:
    while True:
        total += int(input("Number: "))
except EOFError:
    print("Done")
open("sum.txt", "w").write(f"{total}\\n")
sys.exit(1 if total > 50 else 0)
"""
REQUEST = Request(("20", "1"), eof=True, args=("start.txt",), files=(("start.txt", "3"),))
CHECKS = f"""
from grader.api import Request, check, failed

@check("Adds")
def adds(work):
    request = Request(("2",), eof=True, args={REQUEST.args}, files={REQUEST.files})
    return failed("Wrong.", game=work.session.run(request))
"""


@pytest.fixture(scope="module")
def compared():
    assignment = load_rubric("lists").assignment

    def program(code):
        return program_of(assignment, Submission("s", {"lists.py": code.encode()}), "lists.py")

    behaviour = Behaviour(program(ADDER), [REQUEST], seed=0)
    return lambda old, new: behaviour.compared_with(program(ADDER.replace(old, new)))


def test_new_games_end_their_input_and_show_another_status(compared):
    difference = compared("> 50", "> 5000")  # the checks' own game never passes 50
    assert difference.example == "With the arguments start.txt: It ends with exit status 0, where the reference has 1."


def test_another_written_file_is_another_behaviour(compared):
    assert 'writes "4" to sum.txt, where the reference writes "3"' in compared("{total}", "{total + 1}").example


def test_a_last_line_break_is_not(compared):
    assert compared("}\\n", "}").change == "wording"


def test_a_replay_shows_the_setting_and_ends_its_input(playgrade, tmp_path):
    one_check(tmp_path / "task", {"use": "checks.adds"}, files={"checks.py": CHECKS})
    write(tmp_path, {"work/main.py": ADDER})
    done = playgrade("check", str(tmp_path / "task"), "--replay", "p.c", cwd=tmp_path / "work", input="60\n")
    assert "start.txt holds:\n3\nWe ran: python main.py start.txt\n" in done.stdout
    assert done.stdout.endswith("Number: 60\nNumber: Done\n\nThe program ended with exit status 1.\n")
