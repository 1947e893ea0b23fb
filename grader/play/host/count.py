"""Whether a win tells the number of guesses. Many other numbers compete with it."""

from typing import Literal

from msgspec import Struct

from grader.basis import SEEN, Basis, inferred, unknown
from grader.play.evidence import Evidence
from grader.play.host import plans
from grader.play.host.games import Game, Plan
from grader.play.host.invalid import is_turned_down, reactions
from grader.play.host.observations import Host
from grader.play.host.winning import Wins, win_text
from grader.play.questions import way_out
from grader.text.numbers import masked, values
from grader.text.phrases import follows_value, phrases_in

_MIXED_GAMES = 40
_SPELT = inferred("Some of those words change with the number of guesses, and may spell it out.")
_OWN_WORDS = unknown("The grader cannot tell whether that gives the count.")


class Count(Struct, frozen=True):
    told: Literal["right", "wrong", "none", "unknown"]
    example: Game | None = None  # the shortest win that does not tell it
    basis: Basis = SEEN
    line: int | None = None  # that tells another number in its place
    offset: float | None = None  # by how much every win is out


def count_told(host: Host) -> Count:
    """What the wins tell, before or after a closing question such as one for a name on the scoreboard."""
    wins = [game for game in Wins(host).noticed if game.last.guess not in host.refused]
    found = _count_in(host, {game: win_text(game) for game in wins})
    if found.told == "none" and found.example and host.player.farewell(found.example).strip():
        return _count_in(host, {game: f"{win_text(game)}\n{host.player.farewell(game)}" for game in wins})
    return found


def _count_in(host: Host, wins: dict[Game, str]) -> Count:
    """`wins` are sorted, shortest first. A silent win is another mistake, so it is not counted against this."""
    spoken = {game: text for game, text in wins.items() if text.strip()}
    if not spoken:
        return Count("none", next(iter(wins))) if wins else Count("unknown")
    said = {(text, len(game.replies)) for game, text in spoken.items()}
    missed = _untold(host, said)
    untold = [game for game, text in spoken.items() if (text, len(game.replies)) in missed]
    if not untold:
        return Count("right")
    for slot, told in _slots(host, spoken).items():
        if (wrong := _miscount(host, slot, told, untold)) is not None:
            return wrong
    later = {(text, count) for text, count in said if count > 1}
    for offset in (1, -1) if len({count for _, count in later}) > 1 else ():
        if not _untold(host, {(text, count + offset) for text, count in later}):
            return Count("wrong", untold[0], offset=offset)  # in words
    if len(untold) < len(spoken) and {count for _, count in missed} == {1} and max(count for _, count in said) > 2:
        return Count("right", untold[0], _OWN_WORDS)  # a first-try win often has words of its own
    return Count("none", untold[0], _SPELT if follows_value((count, text) for text, count in said) else SEEN)


def _untold(host: Host, said: set[tuple[str, int]]) -> set[tuple[str, int]]:
    """The texts that do not tell their count, in the style of numbers and the language that leave fewest."""
    styles = host.start.playable.styles
    untold = min(({(text, n) for text, n in said if n not in values(text, style)} for style in styles), key=len)
    words = host.words.for_text(" ".join(sorted(text for text, _ in untold)))

    def spellings(count: int) -> tuple[str, ...]:
        forms = (each for kind in ("cardinals", "ordinals") for each in words.phrases[kind][count - 1 : count])
        return tuple(form for each in forms for form in each.split("/"))

    return {(text, count) for text, count in untold if not phrases_in(text, spellings(count))}


_Slot = tuple[str, int]  # a line of a message, and which of its numbers


def _slots(host: Host, wins: dict[Game, str]) -> dict[_Slot, list[tuple[Game, float]]]:
    slots: dict[_Slot, list[tuple[Game, float]]] = {}
    for game, text in wins.items():
        for line in text.splitlines():
            for index, value in enumerate(values(line, host.start.playable.styles[0])):
                slots.setdefault((masked(line), index), []).append((game, value))
    return slots


def _miscount(host: Host, slot: _Slot, told: list[tuple[Game, float]], untold: list[Game]) -> Count | None:
    """The finding for a number that is meant as the count, if this one is. A constant or the tries left are not."""
    pairs = {(len(game.replies), value) for game, value in told}
    is_constant, counts_down = (len({value + step * count for count, value in pairs}) == 1 for step in (0, 1))
    if is_constant or counts_down or all(value == game.last.secret for game, value in told):
        return None
    offsets = {value - count for count, value in pairs}
    later_offsets = {value - count for count, value in pairs if count > 1}
    is_named = host.words.occurs("guesses", slot[0]) and all(0 <= value <= 2 * count + 1 for count, value in pairs)
    if len({count for count, _ in pairs}) < 2 or not (len(offsets) == 1 or is_named or later_offsets == {0}):
        return None
    for game, value in told:
        if game in untold:
            line = next((piece.line for piece in game.last.turn.output if f"{value:g}" in piece.text), None)
            return Count("wrong", game, line=line, offset=offsets.pop() if len(offsets) == 1 else None)
    return None


def counted_invalid(host: Host, invalid: tuple[str, ...]) -> tuple[Evidence, int] | None:
    """The shortest win whose count takes in invalid lines, with its valid guesses. Only refused lines are mixed in."""
    refused = [line for line in invalid if all(is_turned_down(host, each) for each in reactions(host, (line,)))]
    if not refused or host.player.redraw:  # no win can be planned against a moving secret
        return None
    secret, draws = host.deals[len(host.deals) // 2]
    alone = [Plan(draws, secret, (secret,))] * len(refused) if isinstance(secret, int) else []
    generated = plans.generated_plans(host.deals, host.pool, host.length)
    wins = [plan for plan in (*alone, *generated) if plan.guesses[-1:] == (plan.secret,) and plan.secret in host.pool]
    games = []
    for number, plan in enumerate(wins[: len(alone) + _MIXED_GAMES]):
        typed: list[object] = list(host.player.sensible(plan).guesses)
        for index in range(number, number + (1 if number < len(alone) else 1 + number % 3)):
            typed.insert(index // 2 % len(plan.guesses), refused[index % len(refused)])
        games.append((typed, plan))
    games.sort(key=lambda game: len(game[0]))
    said: dict[tuple[str, int], tuple[list[object], Plan]] = {}
    for (typed, plan), run in zip(games, host.player.run_many((typed, p.draws) for typed, p in games), strict=True):
        if run.typed == run.request.lines and not run.ending.broke:
            ended = way_out(host.player.purposes.playable, run) if run.ask else None
            text = "".join(turn.text for turn in (ended or run).turns[len(run.typed) :])
            said.setdefault((text, len(plan.guesses)), (typed, plan))
    untold = _untold(host, set(said))
    for key, (typed, plan) in said.items():
        if key in untold:
            return host.evidence_of(typed, plan.draws)._replace(caption=f"The secret is {plan.secret}."), key[1]
    return None
