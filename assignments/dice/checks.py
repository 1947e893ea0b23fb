"""The rules of the dice game, judged against the dice that each run shows."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations_with_replacement

from grader.api import Draws, Finding, Transcript, Work, accident, check, failed, passed, review, shown, skipped, talk

ROUNDS = 60
FACES = [(face + 0.5) / 6 for face in range(6)]
# Every pair of faces for a program that draws in two places, and chance for one that draws in a loop.
# A constant seed costs the check on the rolls, so it is set aside here.
ROLLS = [Draws((one, other), obey_seed=False) for one in FACES for other in FACES]
ROLLS += [Draws(seed=seed, obey_seed=False) for seed in range(ROUNDS)]
VERDICTS = (("win", "won", "winner"), ("lose", "lost", "loser"))


@dataclass(frozen=True)
class Round:
    run: Transcript
    numbers: list[float]
    verdicts: dict[str, int]  # with the line that printed each

    @property
    def sums(self) -> set[float]:
        """The numbers shown that are the sum of two others."""
        counts = Counter(number for number in self.numbers[-200:] if number >= 0)
        pairs = combinations_with_replacement(counts, 2)
        return {a + b for a, b in pairs if a + b in counts and Counter((a, b, a + b)) <= counts}


def play(work: Work, bet: str) -> list[Round]:
    runs = []
    for draws in ROLLS:
        runs.append(talk(work, [bet], draws, whole=True))
        if runs[-1].ending.kind == "limit":
            break
    outputs = shown(runs, VERDICTS, work=work)
    # In "You lose, but may win next time", only "lose" tells this round from others.
    always = [name for name in outputs[0].phrases if all(name in each.phrases for each in outputs)]
    telling = [{name: line for name, line in each.phrases.items() if name not in always} for each in outputs]
    return [
        Round(run, each.numbers, own or each.phrases) for run, each, own in zip(runs, outputs, telling, strict=True)
    ]


@check("Takes a bet and plays a round")
def runs(work: Work) -> Finding:
    rounds = [each for bet in ("under", "seven", "over") for each in work.learn(play, bet)]
    first = rounds[0].run
    if all(each.run.ending.broke for each in rounds):
        return accident(first, "in every round")
    if not any(each.run.typed for each in rounds):
        return failed("Your program ends without asking for a bet.", game=first, mistake="never ask for a bet")
    return passed()


@check("Shows the total of the dice")
def total(work: Work) -> Finding:
    rounds = [each for each in work.learn(play, "under") if not each.run.ending.broke]
    if not any(each.numbers for each in rounds):
        return skipped("This waits until your program shows random dice.")
    for each in rounds:
        if not each.sums:
            message = "Your program should show both dice and their total, but no number here is the sum of two others."
            return failed(message, game=each.run, mistake="do not show the total of the dice")
    return passed()


@check("The bet is settled rightly")
def bet(work: Work, *, name: str, wins: tuple[int, int]) -> Finding:
    rounds = work.learn(play, name)
    if broken := next((each.run for each in rounds if each.run.ending.broke), None):
        return accident(broken, f"after the bet {name}")
    if not any(each.numbers for each in rounds):
        return skipped("This waits until your program shows random dice.")
    adds_up = all(each.sums for each in rounds)
    for each in rounds:
        # A wrong or missing total costs its own check, so then any reading of the numbers will do.
        totals = each.sums if adds_up else {*each.numbers, sum(each.numbers[:2])}
        fair = {"win" if wins[0] <= total <= wins[1] else "lose" for total in totals}
        if len(each.verdicts) > 1:
            return review("Your program says both win and lose, so a person will read this.", game=each.run)
        # Impossible dice also cost their own check.
        if not fair & each.verdicts.keys() and 2 <= max(totals) <= 12:
            return _wrong_verdict(each, name, fair.pop(), max(totals) if adds_up else None)
    return passed()


def _wrong_verdict(played: Round, bet: str, fair: str, total: float | None) -> Finding:
    roll = "these dice" if total is None else f"a total of {total}"
    said, line = next(iter(played.verdicts.items()), ("neither win nor lose", None))
    message = f'With the bet {bet} and {roll}, your program should say "{fair}". It says {said}.'
    return failed(message, game=played.run, line=line, mistake=f"say {said} for the bet {bet} on {roll}")
