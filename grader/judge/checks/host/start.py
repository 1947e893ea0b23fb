"""The start of a game: it runs, and it greets the player."""

import ast

from grader.judge.accidents import breakdown
from grader.judge.check import check
from grader.judge.checks.host.common import NO_GAME_FOUND, found_host
from grader.judge.finding import Finding, fault, passed, review, skipped
from grader.judge.unread_cells import blamed_on, unread_cells
from grader.judge.work import Work
from grader.play.evidence import Evidence
from grader.play.host.greeting import missing_greeting
from grader.play.host.unwinnable import unwinnable
from grader.play.notebook.run import cells_passed_over
from grader.play.openings import no_game
from grader.run.request import RunCell
from grader.syntax.query import called_name


@check("The game starts and takes a guess", needs_game=True)
def runs(work: Work) -> Finding:
    host = found_host(work)
    steps = host.start.playable.steps if host else ()
    for note in cells_passed_over(work.playable, [s.index for s in steps if isinstance(s, RunCell) and s.dialogue]):
        work.note(note)
    if host is None:
        finding = _why_no_game(work)
        # Where other cells ask for input and go wrong by themselves, an unread one may be only a draft.
        is_elsewhere = finding.line and "input" in map(called_name, work.source.nodes)
        if finding.status == "fail" and not is_elsewhere and (cells := unread_cells(work.source, r"\binput *\(")):
            return blamed_on(finding, work.source, cells[0][0], "the game could not be played.")
        return finding
    if host.longest is None and (broken := [game for game in host.first_misses if game.run.ending.broke]):
        return breakdown(host.evidence(broken[0]), "after the first guess")
    return passed()


def _why_no_game(work: Work) -> Finding:
    kind, evidence, ending = work.observe(no_game)
    if kind == "breaks at once":
        return breakdown(evidence, "before it asked for a guess", ending)
    if kind == "never asks":
        return _never_asks(work, evidence)
    if kind == "breaks on an answer":
        is_first = evidence.run is not None and len(evidence.run.typed) == 1 and evidence.basis.is_seen
        if work.rules.levels:
            return breakdown(evidence, "before the first guess was judged")
        return breakdown(evidence, "after the first guess" if is_first else "after an ordinary answer")
    if not work.program.compares:
        message = "Your program asks a question, but never compares the answer with a secret number."
        return fault(evidence, message, "never compare the guess with a secret")
    return passed() if work.observe(unwinnable) else review(NO_GAME_FOUND, game=evidence.run)


def _never_asks(work: Work, evidence: Evidence) -> Finding:
    called = set(map(called_name, work.program.nodes))
    for node in work.source.tree.body:
        if isinstance(node, ast.FunctionDef) and node.name not in called:
            message = f"Your program ended without asking for a guess. It defines {node.name}(), but never calls it."
            return fault(evidence.at(node.lineno), message, "never call the function that plays the game")
    message = "Your program ended without asking for a guess. Read the player's guess with input()."
    return fault(evidence, message, "never ask for a guess")


@check("Greets the player")
def welcome(work: Work) -> Finding:
    evidence = missing_greeting(work.playable, found_host(work))
    if evidence is None:
        return passed()
    if evidence.run and evidence.run.ending.broke:
        return skipped("The program stopped before it printed anything.")
    message = "Nothing is printed before the first guess. The handout wants a greeting that explains the game."
    return fault(evidence, message, "print no welcome")
