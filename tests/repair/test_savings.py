"""The search skips work only where that cannot lose a fix."""

import pytest

from grader.edits.catalogue import edits_of
from grader.edits.code import Code
from grader.edits.draft import Draft
from grader.edits.edit import Facts
from grader.edits.screen import Effect, Screen, effects
from grader.judge.grading import grade, verdicts_in
from grader.judge.work import Memory
from grader.repair import search
from grader.repair.counterexamples import Counterexamples
from grader.repair.suspects import Unreached
from grader.run.backends.choice import backend_for
from grader.run.kept_worker import KeptWorker
from grader.run.program import Program
from grader.run.request import Request
from grader.run.session import Session
from grader.submission.model import Submission
from grader.syntax.source import Source
from tests.repair.programs import GUESSER, HOST, planted, rubric_for


@pytest.fixture
def kept():
    yield (kept := KeptWorker())
    kept.close()


@pytest.fixture
def workers(monkeypatch):
    """The workers that have been started."""
    started, backend = [], backend_for()
    start = backend.start
    monkeypatch.setattr(backend, "start", lambda *args, **named: started.append(start(*args, **named)) or started[-1])
    return started


def program_of(text, **files):
    return Program(Source("part1.py", text), files=files)


def test_programs_follow_one_another_in_one_worker_and_leave_no_trace(kept, workers):
    def shown(text, **files):
        with Session(program_of(text, **files), kept=kept) as session:
            run = session.run(Request())
        return run.ending.error or run.text

    assert shown("total = 3\nopen('notes', 'w').write('old')\nprint(open('data').read())", data=b"one") == "one\n"
    assert shown("open('data').close()\nprint(total)", data=b"") == "NameError"
    assert shown("print(open('notes').read())") == "FileNotFoundError"
    assert shown("print(open('data').read())", data=b"two") == "two\n"
    assert len(workers) == 1
    assert shown("import math\nmath.pi = 3\nprint(math.pi)") == "3\n"
    assert shown("import math\nopen('data').close()\nprint(math.pi > 3)", data=b"") == "True\n"
    assert len(workers) == 2


def test_no_edit_that_counts_as_unreached_changes_the_game(kept):
    text = """\
def half(number):
    return number // 2
def later():
    '''To do.'''
size = int(input())
if size > 9:
    print(half(size))
    size = 0
elif size > 1:
    print(later())
elif size:
    print("one")
    if size < 0:
        size += 1
print(size)
"""
    program = program_of(text)
    screen, code = Screen(program, Request(("5",)), kept), Code(program.source, Facts())
    unreached, draft = Unreached(code, screen.lines_run), Draft.of(Submission("sample", {}), program.source)
    skipped = [edit for edit in edits_of(code) if unreached.holds(edit)]
    assert {edit.line for edit in skipped} >= {2, 7, 8, 12, 13, 14}
    edited = [Program(source) for edit in skipped if not (source := draft.edited(edit).source).problem]
    assert {effects([screen], each, kept)[0] for each in edited} == {Effect.NONE}


def rules_out(rejected, candidate, kept):
    counterexamples, submission = Counterexamples(), Submission("sample", {"part1.py": rejected.encode()})
    with Session(program_of(rejected), kept=kept) as session:
        verdicts = verdicts_in(session, Memory(), rubric_for("project1", "part1.py"), submission)
        counterexamples.learn(session, next(verdict for verdict in verdicts if verdict.status == "fail"))
    with Session(program_of(candidate), kept=kept) as session:
        return counterexamples.rule_out(session)


def test_a_candidate_that_goes_wrong_like_a_rejected_one_is_ruled_out(kept):
    rejected = planted(HOST, "distance > 5", "distance >= 5")
    assert rules_out(rejected, planted(HOST, "distance > 5", "distance > 4"), kept)
    assert not rules_out(rejected, HOST, kept)


@pytest.mark.parametrize(
    "changes",
    [
        ("10) + 1", "9) + 1"),  # no one game shows that a secret is missing
        ("10) + 1", "10) + 2", "distance > 5", "distance >= 5"),
        ("guess == secret", "guess == secret or tries == 5"),  # the right words for a win, and for a loss too
    ],
)
def test_a_right_program_is_not_ruled_out(changes, kept):
    assert not rules_out(planted(HOST, *changes), HOST, kept)


def test_a_search_that_finds_nothing_starts_few_workers(workers):
    text = planted(GUESSER, "low = 1\nhigh = 10", "guess = 5", "    guess = (low + high) // 2\n", "")
    text = planted(text, "high = guess - 1", "guess -= 1", "low = guess + 1", "guess += 1")
    rubric, submission = rubric_for("project1", "part2.py"), Submission("sample", {"part2.py": text.encode()})
    result = grade(rubric, submission)
    workers.clear()
    verdicts = search.with_repairs(rubric, submission, result).checks
    assert next(each for each in verdicts if each.id == "part2.bisects").repair is None
    assert len(workers) < 30
