"""A side question that refuses the handout's lines, or every answer that the grader can think of, costs nothing."""

import pytest

from tests.conftest import ROOT

ANSWERABLE = {
    "a refusal, then a crash on cents": "while input('Sure? (y/n) ') != 'y':\n    pass\nint(input('Age? '))\n",
    "letters only": "name = input('Waiter: ')\nwhile not name.isalpha():\n    name = input('Letters only: ')\n",
}
UNANSWERABLE = {
    "a date": "day, month, year = input('Date (d/m/y): ').split('/')\n",
    "an address": "mail = input('Email: ')\nwhile mail.count('@') != 1:\n    mail = input('Again: ')\n",
    "a long line": "while len(input('Say something: ')) < 25:\n    print('More!')\n",
}


@pytest.mark.parametrize("question", ANSWERABLE | UNANSWERABLE)
@pytest.mark.parametrize("assignment", ["project1", "highlow", "bill", "dice"])
def test_a_right_program_behind_a_hard_question_fails_nothing(graded, assignment, question):
    start = (ANSWERABLE | UNANSWERABLE)[question]
    files = {path.name: start + path.read_text() for path in (ROOT / "reference" / assignment).glob("*.py")}
    statuses = {verdict.status for verdict in graded(assignment, files).values()}
    assert statuses == {"pass"} if question in ANSWERABLE else statuses <= {"pass", "review"}


def test_a_crash_is_not_missed_because_the_handouts_line_would_leave_the_program(graded):
    program = """
        if input("Keep going? (yes/no) ") != "yes":
            raise SystemExit
        bet = input("Bet: ")
        print("Thanks for the", int(input("Please rate my program from 1 to 5: ")), "stars")
        print(random.randint(1, 6))
    """
    assert graded("dice", {"dice.py": program})["dice.runs"].status in {"fail", "review"}
