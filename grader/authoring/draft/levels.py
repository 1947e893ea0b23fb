"""Drafting the rubric of a game whose range is set by a typed level, or of a quiz on arithmetic."""

from collections.abc import Sequence

from grader.authoring.draft.forms import OTHER
from grader.authoring.draft.game import checks_of
from grader.authoring.draft.rubric import Draft, Entry
from grader.authoring.draft.solution import Solution
from grader.play.playable import Playable
from grader.play.questions import Lines
from grader.run.request import Draws, Request
from grader.run.session import Session
from grader.run.transcript import Transcript
from grader.text.sums import Sum, sums_in

MOST_TURNS = 50
_ENDS = (Draws((0.0,) * 4), Draws((1 - 1e-9,) * 4))
_BAD = (OTHER, "0", "-1")


def draft_with_levels(solution: Solution) -> Draft | None:
    session, first = solution.session, solution.session.run(Request())
    if first.draws:
        return _quiz(session, [()], [])
    uses = solution.flow.question(first.ask)
    named = [str(each) for each in uses.met["equals"]] or [str(each) for each in (*range(1, 6), 10, 100)]
    levels = [(level,) for level in named if session.run(Request((level,))).draws]
    beyond = [str(int(levels[-1][0]) + 1)] if levels and levels[-1][0].isdigit() else []
    below = [str(int(levels[0][0]) - 1)] if levels and levels[0][0].isdigit() else []
    refused = [line for line in dict.fromkeys((*_BAD, *below, *beyond)) if _stays(solution, (), line)]
    return (_quiz(session, levels, refused) or _game(solution, levels, refused)) if levels else None


def _stays(solution: Solution, lines: Lines, line: str) -> bool:
    before, after = (solution.session.run(Request(each)) for each in (lines, (*lines, line)))
    if not (before.ask and after.ask) or after.draws != before.draws:
        return False
    return solution.flow.question(after.ask) is solution.flow.question(before.ask)


def _game(solution: Solution, levels: Sequence[Lines], refused: list[str]) -> Draft | None:
    session = solution.session
    described: Entry = {}
    for level in levels:
        low, high = (session.run(Request(level, draws)).draws[0].value for draws in _ENDS)
        if not (isinstance(low, int) and isinstance(high, int)):
            return None
        lost, won = (session.run(Request((*level, *[str(each)] * MOST_TURNS), _ENDS[1])) for each in (low, high))
        if low < high and len(won.typed) >= len(lost.typed) and not lost.ask:
            return None
        tries = {"tries": len(lost.typed) - 1} if low < high and not lost.ask else {}
        described[level[0]] = {"range": [low, high], **tries}
    last = described[levels[-1][0]]
    game: Entry = {"levels": {name: each if "tries" in each else each["range"] for name, each in described.items()}}
    if all(name == str(each["range"][1]) for name, each in described.items()):
        game = {**last, "range": [last["range"][0], "level"], "levels": [int(name) for name in described][-3:]}
    checks = checks_of(
        "host", {"runs": 1, "secret": 2, "hints": 3, "win": 2, **({"limit": 2} if "tries" in last else {})}
    )
    for name, lines in (("level", refused), ("again", [OTHER] * _stays(solution, levels[-1], OTHER))):
        checks |= {name: checks_of("host", {name: 1})[name] | {"lines": lines}} if lines else {}
    rules = ["Ask for a level. Say here which range each level has.", "Pick a random secret, and read guesses."]
    return Draft("a game with levels", checks, game, rules, {"hints": "Say whether a guess is too high or too low."})


def _posed(session: Session, run: Transcript) -> Sum | None:
    found = sums_in(run.turns[-1].text, Playable(session).words) if run.ask else []
    return max(found, key=lambda each: each.place).sum if found else None


def _sitting(session: Session, level: Lines, draws: Draws) -> list[Sum]:
    """The questions of a quiz in which every answer is right."""
    lines, asked = level, list[Sum]()
    while len(asked) <= MOST_TURNS and (question := _posed(session, session.run(Request(lines, draws)))):
        lines += (str(question.answer),)
        asked.append(question)
    return asked


def _quiz(session: Session, levels: Sequence[Lines], refused: list[str]) -> Draft | None:
    asked = {level: _sitting(session, level, Draws()) for level in levels}
    if not all(1 < len(each) <= MOST_TURNS for each in asked.values()):
        return None
    quiz: Entry = {"questions": len(asked[levels[0]])}
    first, ranges = asked[levels[0]][0], {}
    for level in levels:
        asked[level] += [each for draws in (*_ENDS, Draws(seed=1)) for each in _sitting(session, level, draws)]
        numbers = [
            n for each in asked[level] for n in (each.answer or 0 if each.sign == "/" else each.left, each.right)
        ]
        ranges["".join(level)] = [min(numbers), max(numbers)]
    quiz |= {"range": ranges[""]} if "" in ranges else {"levels": ranges}
    quiz["ask"] = sorted({f"a {each.sign} b" for questions in asked.values() for each in questions})

    def after(*lines: str) -> Transcript:
        return session.run(Request((*levels[0], *lines)))

    wrong = str((first.answer or 0) + 1)
    moved_on = (n for n in range(1, 10) if _posed(session, after(*[wrong] * n)) == asked[levels[0]][1])
    quiz |= {"tries": tries} if (tries := next(moved_on, 1)) > 1 else {}
    weights = {"runs": 1, "questions": 1, "range": 2, "answers": 2, "tries": 1, "reveal": 1, "score": 2}
    checks = checks_of("quiz", weights | ({"level": 1} if refused else {}))
    checks["tries"] |= {"lines": [OTHER]} if after(OTHER).text == after(wrong).text else {}
    answers = [str(each.answer) for each in asked[levels[0]][: quiz["questions"]]]
    if tries > 1 and after(wrong, *answers).turns[-1].text != after(*answers).turns[-1].text:
        checks["score"]["first_try"] = True
    checks.get("level", {})["lines"] = refused
    rules = [
        f"Ask {quiz['questions']} random questions, with {tries} tries for each. Say here which numbers they have."
    ]
    further = {"reveal": "Show the right answer after the last try.", "score": "Tell the number of right answers."}
    return Draft("a quiz", checks, rules=rules, further_rules=further, quiz=quiz)
