"""The ways of sharing a handout's lines out among a program's questions, some of which are the student's own.

A side question is told by behaviour: its answer reaches nothing but its own reply.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from grader.basis import SEEN, Basis
from grader.play.evidence import Evidence
from grader.play.playable import Playable
from grader.play.questions import (
    MADE_UP,
    Reach,
    Site,
    answered_until,
    aside_at,
    basis_of_crash,
    is_new_question,
    listed_keys,
    question_of,
    reach_of,
    site_of,
    sought_answers,
    without_crash,
)
from grader.run.request import Aside, Draws
from grader.run.transcript import Transcript
from grader.syntax.query import is_call_of

MAX_ASIDES = 8
MAX_PLACEMENTS = 60
_RUNS_MEASURED = 4
_TO_THE_END = re.compile(r"stdin|fileinput|EOFError|(open|read)\( *0\b")


class Placement(NamedTuple):
    run: Transcript  # with every answer among its lines
    positions: list[int]  # of the handout's lines there
    asides: tuple[Aside, ...]
    basis: Basis

    @property
    def evidence(self) -> Evidence:
        return Evidence(self.run, basis=self.basis)

    @property
    def is_plain(self) -> bool:
        """Whether the program reads just the handout's lines, and ends."""
        return not self.asides and self.run.typed == self.run.request.lines and self.run.ending.kind == "exited"


def placement_of(playable: Playable, run: Transcript, basis: Basis = SEEN) -> Placement:
    asides = [len(turn.asides) for turn in run.turns]
    positions = [number + sum(asides[: number + 1]) for number in range(len(run.request.lines))]
    return Placement(playable.spelled_out(run), positions, run.request.asides, basis & basis_of_crash(run, 0))


def placements(playable: Playable, lines: Sequence[str], draws: Draws, *, whole: bool) -> list[Placement]:
    """Each plausible placement, the likeliest first. With `whole`, the lines are all that the handout asks for."""
    playable.run(lines, draws)  # a loop that is endless on the handout's own lines is remembered
    with playable.session.trying_out():
        found = _among_questions(playable, lines, draws, whole)
    if not whole or not _may_read_to_the_end(playable) or playable.run(lines, draws).ending.kind != "waiting":
        return found
    ended = playable.ended().run(lines, draws)
    if ended.typed != ended.request.lines or ended.ending.error == "EOFError":
        return found
    at_end = placement_of(playable, ended)
    return [*found, at_end] if found[0].run.ending.kind == "exited" and ended.ending.broke else [at_end, *found]


def _may_read_to_the_end(playable: Playable) -> bool:
    """Whether it may take all its input before it answers, as `for line in sys.stdin` does."""
    return any(_TO_THE_END.search(source.text) for source in playable.session.program.sources)


def _among_questions(playable: Playable, lines: Sequence[str], draws: Draws, whole: bool) -> list[Placement]:
    runs = [playable.run(lines, draws)]
    tried: set[frozenset[object]] = set()
    for run in runs:
        for other in _with_one_more_aside(playable, run, whole) if len(runs) < MAX_PLACEMENTS else ():
            questions = frozenset((aside.site, aside.letters) for aside in other.request.asides)
            is_further = _answers_read(other) > _answers_read(run) or _passes_a_refusal(playable, run, other)
            if questions not in tried and is_further:
                tried.add(questions)
                runs.append(other)
    found = [placement_of(playable, run) for run in runs]
    reach = _reach(playable, [each.run for each in found], lines) if len(found) > 1 else {}
    ranks = [_rank(playable, each, reach, whole) for each in found]
    # Side questions that neither words nor behaviour single out are a guess, if other questions would serve as well.
    for at, rank in enumerate(ranks):
        rivals = [
            other.unused for other, each in zip(ranks, found, strict=True) if each.positions != found[at].positions
        ]
        is_own_crash = found[at].run.ending.broke and rank.made_up and not rank.unnamed
        is_guess = rank.unnamed and rank.unused and min(rivals, default=inf) <= rank.unused
        if is_guess or (min(rivals, default=inf) < rank.unused and not is_own_crash):
            ranks[at] = rank._replace(is_doubtful=True)
    ranked = sorted(zip(ranks, found, strict=True), key=lambda pair: pair[0])
    # A program must not pass because a line is lost on a question that throws it away.
    # But a question that no words show to be a side one may be the handout's, though these lines make no use of it.
    best = ranked[0][0]
    return [
        each._replace(basis=MADE_UP) if rank.is_doubtful else each
        for rank, each in ranked
        if rank.lost <= best.lost or (best.unnamed and each.is_plain)
    ]


def _answers_read(run: Transcript) -> int:
    return len(run.typed) + sum(len(turn.asides) for turn in run.turns)


def _passes_a_refusal(playable: Playable, run: Transcript, other: Transcript) -> bool:
    """Whether one question of `run` refuses line after line, and `other` gets to a question beyond it."""
    if run.ask is None or is_new_question(run):
        return False
    known, met = ({site_of(turn) for turn in playable.spelled_out(each).turns if turn.ask} for each in (run, other))
    return met > known


def _with_one_more_aside(playable: Playable, run: Transcript, whole: bool) -> list[Transcript]:
    """For each question that got a line or is still waiting, the run with that question answered on the side."""
    lines, asides = run.request.lines, run.request.asides
    firsts = {aside_at(turn, ""): count for count, turn in reversed(list(enumerate(run.turns))) if turn.ask}
    found = []
    for count in sorted(firsts.values()) if len(asides) < MAX_ASIDES else ():
        waiting = run.after(count)
        if run.typed == lines and count < len(lines) and _knows_the_last_line(playable, waiting, lines):
            continue
        if (answer := _side_answer(playable, waiting, is_last=count == len(lines), whole=whole)) is not None:
            answering = replace(playable, asides=(*asides, aside_at(waiting.turns[-1], answer)))
            found.append(without_crash(answering, answering.run(lines, run.request.draws), 0))
    return found


def _knows_the_last_line(playable: Playable, waiting: Transcript, lines: Sequence[str]) -> bool:
    """Whether the question takes the last line for the end of a list, as only one of the handout's does."""
    first, last = playable.then(waiting, [lines[0], lines[-1]])
    return first.ask is not None and not last.ending.broke and site_of(first.turns[-1]) != site_of(last.turns[-1])


def _side_answer(playable: Playable, waiting: Transcript, *, is_last: bool, whole: bool) -> str | None:
    """An answer that lets the program go on: to the next question, or after the last line towards its end."""
    turn = waiting.turns[-1]
    asked = {(each.ask.line, each.ask.prompt) for each in playable.spelled_out(waiting).turns if each.ask}

    def can_end(run: Transcript) -> bool:
        ended = answered_until(
            playable, run, lambda each: each.ask is None and basis_of_crash(each, len(each.typed)).is_seen
        )
        return ended is not None or not whole

    def goes_on(run: Transcript) -> bool:
        if site_of(run.turns[-1]) == site_of(turn):  # a refusal, unless it is one of several pauses in a loop
            return run.typed[-1] == "" and playable.words.occurs("ask_pause", question_of(turn))
        if run.ask is None:
            return is_last and basis_of_crash(run, len(run.typed)).is_seen
        return not is_last or ((run.ask.line, run.ask.prompt) not in asked and can_end(run))

    run = answered_until(playable, waiting, goes_on, depth=1)
    # Where the lines may stop short of the end, a question after them may well be the handout's.
    return run.typed[-1] if run and (whole or not is_last or _is_courtesy(playable, run, len(waiting.typed))) else None


def _is_courtesy(playable: Playable, run: Transcript, at: int) -> bool:
    """Whether words show that a line of the run answers a pause, a "Ready?" or a question for a name."""
    words, question = playable.words, question_of(run.turns[at])
    return (
        words.is_a("agree", run.typed[at]) or words.occurs("ask_pause", question) or words.occurs("ask_name", question)
    )


def _reach(playable: Playable, runs: list[Transcript], lines: Sequence[str]) -> dict[Site, Reach]:
    """How far the answer to each question reaches, in the runs that get furthest without breaking."""
    sound = sorted(
        (run for run in runs if not run.ending.broke), key=lambda run: (run.ask is not None, -len(run.turns))
    )
    reach: dict[Site, Reach] = {}
    for run in sound[:_RUNS_MEASURED]:
        for site, at in {site_of(turn): at for at, turn in reversed(list(enumerate(run.turns[:-1])))}.items():
            if lines and _knows_the_last_line(playable, run.after(at), lines):
                reach[site] = Reach.LATER
            elif reach.get(site) is not Reach.LATER:
                reach[site] = max(reach.get(site, Reach.NOTHING), reach_of(playable, run, at))
    return reach


class _Rank(NamedTuple):
    is_doubtful: bool  # a made-up answer matters, a question gets none, or a line goes to a yes-or-no question
    unused: int  # lines that are not read, or that change nothing but their echo
    lost: int  # those of them that change nothing at all, and twice those that go to a yes-or-no question
    unfinished: int  # 1 if it breaks by itself, and 2 if it gets no answer that lets it go on
    unnamed: int  # side questions whose words do not show them to be such
    made_up: int  # how far the answers to the side questions reach, and at least 1 for each


def _rank(playable: Playable, placed: Placement, reach: dict[Site, Reach], whole: bool) -> _Rank:
    run, last = placed.run, max(placed.positions, default=-1)
    side = [at for at in range(len(run.typed)) if at not in placed.positions]
    named = [at for at in side if _is_courtesy(playable, run, at)]
    reaches = [
        reach.get(site_of(turn), Reach.NOTHING if at in named else Reach.LATER)
        for at, turn in enumerate(run.turns[:-1])
    ]
    # A question after the last line cannot matter if the results came before it, as that line's own reply.
    are_shown = 0 <= last < len(reaches) and reaches[last] == Reach.ITS_REPLY
    asked = [at for at in side if at < last or not are_shown]
    matters = any(reaches[at] >= (Reach.LATER if at in named and at < last else Reach.ITS_REPLY) for at in asked)
    is_unanswered = (whole and is_new_question(run)) or _is_stuck(playable, placed)
    read = [at for at in placed.positions if at < len(reaches) - run.ending.broke]
    misplaced = [at for at in read if _wants_yes_or_no(playable, run, at)]
    taken = [Reach.NOTHING if at in misplaced else reaches[at] for at in read]
    unused = len(placed.positions) - sum(each > Reach.ECHO for each in taken)
    lost, unnamed = taken.count(Reach.NOTHING) + len(misplaced), len(side) - len(named)
    unfinished = 2 if run.ask or is_unanswered else int(run.ending.broke)
    made_up = len(side) + sum(reaches[at] for at in asked)
    return _Rank(matters or is_unanswered or bool(misplaced), unused, lost, unfinished, unnamed, made_up)


def _wants_yes_or_no(playable: Playable, run: Transcript, at: int) -> bool:
    """Whether a line that is neither goes to a question which offers or looks for only yes and no."""
    keys = sought_answers(playable, run.after(at)) or listed_keys(question_of(run.turns[at]))
    return bool(keys) and all(map(playable.words.is_yes_or_no, keys)) and not playable.words.is_yes_or_no(run.typed[at])


def _is_stuck(playable: Playable, placed: Placement) -> bool:
    """Whether what may be a side question refuses, or crashes over, every answer that the grader can think of."""
    run = placed.run
    calls = sum(is_call_of(node, "input") for node in playable.session.program.nodes)
    is_refused = run.ask is not None and not is_new_question(run)
    if calls <= len(placed.positions) + len(placed.asides) or (
        not is_refused and basis_of_crash(run, len(run.typed)).is_seen
    ):
        return False
    waiting = run if is_refused else run.after(len(run.typed) - 1)

    def gets_past(each: Transcript) -> bool:
        return not each.ending.broke and site_of(each.turns[-1]) != site_of(waiting.turns[-1])

    return not answered_until(playable, waiting, gets_past, depth=1)
