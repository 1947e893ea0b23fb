"""Accidents that come back in many games are paid for once, and blamed on no sound game."""

import pytest

from grader.errors import Undecided
from grader.run import workers
from grader.run.request import Limits, Request
from grader.run.session import Session
from tests.run.running import LIMITS, program

GAMES = [Request((str(n),)) for n in range(60)]


@pytest.fixture
def forks(monkeypatch):
    started, connect = [], workers.Workers._connect
    monkeypatch.setattr(
        workers.Workers, "_connect", lambda *given, **named: started.append(1) or connect(*given, **named)
    )
    return started


@pytest.mark.parametrize(
    ("statement", "error"),
    [
        ("11 ** 10**7", "cpu"),
        ("sum(range(5 * 10**8))", "cpu"),
        ("[bytes(10**6) + b'x' for _ in range(900)]", "memory"),
        ("for _ in range(10**8): pass", "steps"),
        ("for _ in range(10**7): print('again')", "output"),
    ],
)
def test_an_accident_in_every_other_game(statement, error, forks):
    code = f"if int(input()) % 2:\n    print('odd')\n    {statement}\nprint('done')"
    with Session(program(code), LIMITS) as session:
        runs = session.run_many(GAMES)
        assert {each.text for each in runs[::2]} == {"done\n"}
        assert {(each.ending.error, each.ending.line, each.text[:4]) for each in runs[1::2]} == {(error, 3, "odd\n")}
        assert session.confirms(runs[-1])
    assert len(forks) < 12


@pytest.mark.parametrize("fatal", ["sum(range(5 * 10**8 * odd))", "11 ** (10**7 * odd)"])
def test_a_line_that_is_only_sometimes_fatal_spares_the_sound_games(fatal):
    with Session(program(f"odd = int(input()) % 2\n{fatal}\nprint('done')"), LIMITS) as session:
        assert [each.ending.error for each in session.run_many(GAMES[:16])] == ["", "cpu"] * 8


def test_a_trap_that_is_wrong_is_not_confirmed_and_a_careful_session_sets_none():
    built = program("n = int(input())\n11 ** (10**7 * (n < 4))")
    with Session(built, LIMITS) as session:
        runs = session.run_many(GAMES[:5])
        assert [session.confirms(each) for each in runs[3:]] == [True, False]
    with Session(built, LIMITS, reuse=False) as careful:
        assert careful.run_many(GAMES[:5])[4].ending.kind == "exited"


def test_a_hazard_that_also_reads_the_input_is_paid_for_once(monkeypatch):
    monkeypatch.setattr(workers, "BUDGET", 4)
    with Session(program("11 ** (10**7 * (int(input()) % 2))"), LIMITS) as session:
        assert [each.ending.error for each in session.run_many(GAMES[:16])] == ["", "cpu"] * 8


def test_a_death_keeps_the_turns_before_it():
    code = "import posix\nfor n in range(9):\n    if input(f'{n}? ') == 'x':\n        posix._exit(1)"
    with Session(program(code), LIMITS) as session:
        transcript = session.run(Request(tuple("abxdefgh")))
    assert (transcript.text, transcript.typed, transcript.ending.error) == ("0? 1? 2? ", ("a", "b", "x"), "died")


def test_a_program_that_is_slow_in_every_game_is_left_to_a_person(monkeypatch):
    monkeypatch.setattr(workers, "BUDGET", 0.2)
    with Session(program("sum(range(3 * 10**6))"), Limits()) as session, pytest.raises(Undecided, match="computes"):
        session.run_many([Request((str(n),)) for n in range(300)])
