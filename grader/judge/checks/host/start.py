"""The start of a game: it runs, and it greets the player."""

import ast
from dataclasses import replace

from grader.judge.accidents import accident
from grader.judge.check import check
from grader.judge.checks.host.common import NO_GAME_FOUND, breakdown, found_host, unwinnable_run
from grader.judge.finding import Finding, failed, passed, review, skipped
from grader.judge.work import Work
from grader.play.host.observations import Host
from grader.play.host.search import ways_to_play
from grader.play.notebook.run import passed_over
from grader.play.questions import dead_end
from grader.play.text import sentences
from grader.run.request import RunCell
from grader.run.transcript import Transcript


@check("The game starts and takes a guess", needs_game=True)
def runs(work: Work) -> Finding:
    host = found_host(work)
    _note_cells_passed_over(work, host)
    if host is None:
        return _why_no_game(work)
    if host.longest is None and (broken := [game for game in host.first_misses if game.run.ending.broke]):
        return breakdown(host, broken[0], "after the first guess")
    return passed()


def _note_cells_passed_over(work: Work, host: Host | None) -> None:
    run = _all_cells(work)
    played = (
        {step.index for step in host.start.playable.steps if isinstance(step, RunCell) and step.dialogue}
        if host
        else ()
    )
    asked = False
    for index, outcome in enumerate(run.outcomes if run else ()):
        ending = outcome.ending
        asked = asked or ending.kind == "waiting"
        # A name may be missing only because an earlier cell's question went unanswered in this run.
        if ending.broke and index not in played and not (asked and ending.error == "NameError"):
            work.note(passed_over(work.source, index, ending))


def _why_no_game(work: Work) -> Finding:
    playables = [span[0] for span in ways_to_play(work.playable)]
    if not playables:
        return _never_asks(work, _all_cells(work))
    first = playables[0].run(())
    if first.ending.kind != "waiting":
        return _never_asks(work, first)
    if crash := next(filter(None, map(dead_end, playables)), None):
        return accident(crash, "after the first guess" if len(crash.typed) == 1 else "after an ordinary answer")
    if not work.session.program.compares:
        message = "Your program asks a question, but never compares the answer with a secret number."
        return failed(message, game=first, mistake="never compare the guess with a secret")
    return passed() if unwinnable_run(work) else review(NO_GAME_FOUND, game=first)


def _all_cells(work: Work) -> Transcript | None:
    steps = tuple(RunCell(dialogue=False, index=index) for index, _ in enumerate(work.source.cells or ()))
    return replace(work.playable, steps=steps).run(()) if steps else None


def _never_asks(work: Work, run: Transcript | None) -> Finding:
    broken = [outcome.ending for outcome in run.outcomes if outcome.ending.broke] if run else []
    if run and broken:
        return accident(run, "before it asked for a guess", ending=broken[-1])
    nodes = work.session.program.nodes
    called = {node.func.id for node in nodes if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)}
    for node in work.source.tree.body:
        if isinstance(node, ast.FunctionDef) and node.name not in called:
            message = f"Your program ended without asking for a guess. It defines {node.name}(), but never calls it."
            return failed(message, game=run, line=node.lineno, mistake="never call the function that plays the game")
    message = "Your program ended without asking for a guess. Read the player's guess with input()."
    return failed(message, game=run, mistake="never ask for a guess")


@check("Greets the player")
def welcome(work: Work) -> Finding:
    host = found_host(work)
    run = host.start.playable.run(host.start.opening) if host else work.play()
    ask = run.turns[-1].ask
    prompt = ask.prompt if ask else ""
    before = sentences(run.text.removesuffix(prompt))
    # A line that comes back before every guess is the prompt, though `print` wrote it.
    is_the_prompt = (
        host and len(before) == 1 and not any(map(str.isalpha, prompt)) and before[0] in host.midgame_sentences
    )
    if before and not is_the_prompt:
        return passed()
    in_prompt = sentences(run.text)
    if len(in_prompt) > 1 and (work.playable.words.occurs("greeting", prompt) or "\n" in prompt.strip()):
        return passed()
    if len(in_prompt) > 1 and not (host and in_prompt[0] in host.midgame_sentences):
        return review("Nothing is printed before the first prompt, but the prompt itself may hold a welcome.", game=run)
    if run.ending.broke:
        return skipped("The program stopped before it printed anything.")
    message = "Nothing is printed before the first guess. The handout wants a greeting that explains the game."
    return failed(message, game=run, line=ask.line if ask else None, mistake="print no welcome")
