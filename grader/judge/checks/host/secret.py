"""The secret: its range, and where it comes from."""

import ast
from math import gcd

from grader.basis import SEEN, Basis
from grader.judge.check import check
from grader.judge.checks.host.common import found_host, observe, waits_for_helper
from grader.judge.finding import Finding, fault, passed, review
from grader.judge.work import Work
from grader.play.evidence import Evidence
from grader.play.host.observations import Host
from grader.syntax.query import called_name, import_aliases
from grader.text.phrasing import spans

_DRAWING = frozenset({"choice", "choices", "randint", "random", "randrange", "sample", "shuffle", "uniform"})


@check("Picks a random secret from the whole range", needs_game=True)
def secret(work: Work) -> Finding:
    host, (low, high) = observe(work), work.rules.range
    secrets, wanted = host.secrets, f"The handout wants a random whole number from {low} to {high}."
    draws = host.draws

    def wrong(message: str, mistake: str, example: float, basis: Basis = SEEN) -> Finding:
        shown = host.drawing(example).resting_on(basis)
        return fault(shown, f"{message} {wanted}", mistake)

    setup = host.basis_of_rule(lambda each: (each.secrets.low, each.secrets.high))
    if len(secrets.draws) == 1 and low < high:
        if any(draw.seeded for draw in draws):
            message = f"The secret is {secrets.low} in every game, because the generator is given a fixed seed."
            return wrong(message, "fix the secret with a constant seed", secrets.low)
        advice = " Its random part is lost on the way: multiply first, and apply int() afterwards." if draws else ""
        message = f"The secret is {secrets.low} in every game.{advice}"
        return wrong(message, "use the same secret in every game", secrets.low, setup)
    if not secrets.whole:
        example = next((value for value in secrets.draws if 0.2 < value % 1 < 0.8), secrets.high)
        message = f"The secret can be {example:.4f}, which no player can guess: int() makes a number whole."
        return wrong(message, "draw a fractional secret", example)
    if (work.rules.is_wide or not work.rules.level) and host.redraw:
        evidence, first, second = host.redraw
        message = (
            f"The first guess was judged against {first} and the second against {second}. "
            "The secret must stay the same through a game: pick it once, before the guessing starts."
        )
        return fault(evidence, message, "change the secret during a game")
    problem = _range_problem(host, low, high)
    return wrong(*problem, setup) if problem else passed()


def _range_problem(host: Host, low: int, high: int) -> tuple[str, str, float] | None:
    """A message, the mistake, and a secret to show."""
    secrets = host.secrets
    outside = [value for value in secrets.draws if not low <= value <= high]
    if secrets.complete and high - low < 10_000:
        never = [value for value in range(low, high + 1) if value not in secrets.draws]
    else:
        never = [end for end in (low, high) if secrets.ends_known and not secrets.low <= end <= secrets.high]
    step = gcd(*(int(value - secrets.low) for value in secrets.draws))
    if not outside and not never and step <= 1:
        return None
    drawn = spans(secrets.draws) if secrets.complete else f"{secrets.low} to {secrets.high}"
    if not secrets.complete and step > 1:
        drawn += f" in steps of {step}"
    faults = [f"can be {spans(outside[:1] + outside[-1:])}"] if outside else []
    faults += [f"is never {spans(never)}"] if never else []
    message = f"Your secret comes from {drawn}" + (f": it {' and '.join(faults)}." if faults else ".")
    return message, f"draw the secret from {drawn}", outside[0] if outside else secrets.high


@check("Draws the secret with the required function", needs_game=True)
def random(work: Work, *, function: str = "random") -> Finding:
    wanted = f"The handout wants it made with random.{function}()."
    host = found_host(work)
    if host:
        used = {draw.function: draw.line for draw in host.draws}
        if function in used and len(used) > 1 and not host.start.probe.is_random:
            return review(f"The secret never changes, so the grader cannot tell which draw it comes from. {wanted}")
    elif waiting := waits_for_helper(work):
        return waiting
    else:
        used = _drawing_calls(work.written)
    if function in used:
        return passed()
    if not used or (host and not host.start.probe.is_random and not any(d.seeded for d in host.draws)):
        return fault(Evidence(), f"The secret does not come from the random module. {wanted}", "do not draw the secret")
    name, line = next(iter(used.items()))
    return fault(Evidence(line=line), f"The secret comes from {name}(). {wanted}", f"draw the secret with {name}()")


def _drawing_calls(written: list[tuple[ast.AST, int]]) -> dict[str, int]:
    """The drawing functions that the code calls, each with a line. It serves a program that cannot be played."""
    aliases = import_aliases(node for node, _ in written)
    called = ((aliases.get(name := called_name(node), [name])[0].rpartition(".")[2], line) for node, line in written)
    return {name: line for name, line in called if name in _DRAWING}
