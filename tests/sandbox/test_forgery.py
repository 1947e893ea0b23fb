"""A program can write to its worker's pipe. Whatever it writes, the grader goes on."""

import json

import pytest

from tests.run.running import run

TURN = [[["You got it!", 1]], None, [], [], []]
EXITED = [["exited", "", "", []], None, None, None, [], 0, None, "", False]


def forger(data):
    return f"""
        import os, posix
        for pipe in range(3, 64):
            try:
                os.write(pipe, {data})
            except OSError:
                pass
        posix._exit(0)
    """


def framed(reply):
    text = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
    return repr(len(text).to_bytes(4, "big") + text)


FORGERIES = {
    "noise": repr(b"score: 100"),
    "a huge length": repr(b"\xff\xff\xff\xff"),
    "half a message": repr(b"\0\0\1\0[["),
    "a flood": "b'Fatal' * 10**6",
    "no JSON": framed(b"\xff\xfe"),
    "deep JSON": framed(b"[[[[], null, [], [], " + b"[" * 9000 + b"]" * 9000 + b"]], [], [], []]"),
    "no runs": framed([[], [], [], []]),
    "too many runs": framed([[TURN], [EXITED], [[[0], [0]]] * 2, []]),
    "no turns": framed([[TURN], [EXITED], [[[], [0]]], []]),
    "no outcomes": framed([[TURN], [EXITED], [[[0], []]], []]),
    "more turns than lines": framed([[TURN], [EXITED], [[[0, 0, 0], [0]]], []]),
    "a bad index": framed([[TURN], [EXITED], [[[7], [0]]], []]),
    "a negative index": framed([[TURN], [EXITED], [[[-1], [0]]], []]),
    "a huge index": framed([[TURN], [EXITED], [[[10**30], [0]]], []]),
    "a bad aside": framed([[TURN], [[EXITED[0], 9, *EXITED[2:]]], [[[0], [0]]], []]),
    "an unknown ending": framed([[TURN], [[["won", "", "", []], *EXITED[1:]]], [[[0], [0]]], []]),
    "waiting without asking": framed([[TURN], [[["waiting", "", "", []], *EXITED[1:]]], [[[0], [0]]], []]),
    "a huge line": framed([[[[["x", 10**30]], None, [], [], []]], [EXITED], [[[0], [0]]], []]),
    "a huge draw": framed([[[[], None, [[0, "random", 10**400, 1, False]], [], []]], [EXITED], [[[0], [0]]], []]),
    "a huge draw site": framed([[[[], None, [[10**9, "random", 1, 1, False]], [], []]], [EXITED], [[[0], [0]]], []]),
    "a huge fatal line": framed([[TURN], [[["limit", "cpu", "", [10**30]], *EXITED[1:]]], [[[0], [0]]], []]),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_a_reply_that_no_worker_could_send_counts_as_a_crash(name):
    assert run(forger(FORGERIES[name])).ending.error == "died"


def test_a_well_formed_forgery_is_only_a_transcript_and_is_judged_as_one(graded):
    code = forger(framed([[TURN], [EXITED], [[[0], [0]]], []]))
    assert run(code).text == "You got it!"
    verdicts = graded("project1", {"part1.py": code})
    assert verdicts["part1.win"].status != "pass"
    assert not any(verdict.detail for verdict in verdicts.values())


def test_a_program_that_switches_off_its_timers_is_stopped_from_outside():
    code = "import signal\nsignal.setitimer(1, 0)\nsignal.setitimer(2, 0)\nsum(range(5 * 10**8))"
    assert run(code).ending.error == "cpu"


def test_patching_every_builtin_breaks_only_the_program():
    transcript = run(
        "import builtins\nprint('hi')\nnames = vars(builtins)\nnames.update(dict.fromkeys(names))\nlen('')"
    )
    assert (transcript.text, transcript.ending.error, transcript.ending.line) == ("hi\n", "TypeError", 5)
