"""What a host does with a line that is no valid guess."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from grader.basis import inferred
from grader.play.evidence import Evidence
from grader.play.host.observations import Host
from grader.play.host.purposes import OTHER_DRAWS
from grader.play.levels import in_pairs
from grader.play.questions import answered_until, question_id, site_of
from grader.run.request import Draws
from grader.run.transcript import Transcript, Turn
from grader.text.numbers import Value
from grader.text.phrases import sentences

_UNREAD = inferred("It cannot tell what the question after it is for.")


class Reaction(Struct, frozen=True):
    kind: Literal["crash", "warns", "ignored"]  # a warning is anything said that an ordinary wrong guess does not get
    line: str
    misses: int  # before it
    turn: Turn
    evidence: Evidence
    run: Transcript  # with side questions answered on the side
    earlier: "Reaction | None" = None  # to a bad line just before it

    @property
    def is_refusal(self) -> bool:
        return self.kind == "warns" and self.turn.ask is not None


def reactions(host: Host, lines: tuple[str, ...]) -> list[Reaction]:
    """To each line as the first guess, then after a miss, since some programs check only one of the two."""
    game = host.longest or host.first_misses[0]
    draws, guesses = game.plan.draws, game.plan.guesses
    tries = [(*guesses[:misses], line) for misses in range(min(len(game.replies), 2) or 1) for line in lines]
    host.player.run_many((typed, draws) for typed in [(), *tries])  # one batch costs less than each run alone
    return [_reaction(host, typed, draws) for typed in tries]


def second_reactions(host: Host, lines: tuple[str, ...]) -> Iterator[Reaction]:
    """To a line right after another, where the game then waited for a guess, and for no other answer."""
    draws, secret, guesses = (host.longest or host.first_misses[0]).plan
    firsts = {line: _reaction(host, (line,), draws) for line in lines}
    for earlier, line in in_pairs([line for line in lines if host.player.is_judged([line, guesses[0]], draws, secret)]):
        yield replace(_reaction(host, (earlier, line), draws), misses=0, earlier=firsts[earlier])


def _reaction(host: Host, typed: tuple[object, ...], draws: Draws) -> Reaction:
    run = host.player.run(typed, draws)
    ordinary = {*host.midgame_sentences, *sentences(host.player.run((), draws).text)}
    if not host.midgame_sentences:
        ordinary.update(sentence for miss in host.misses for sentence in sentences(miss.reply.turn.text))
    warns = not ordinary.issuperset(sentences(run.turns[-1].text)) or _prints_from_a_new_line(host, run)
    kind: Literal["crash", "warns", "ignored"] = "crash" if run.ending.broke else "warns" if warns else "ignored"
    return Reaction(kind, str(typed[-1]), len(typed) - 1, run.turns[-1], host.evidence_of(typed, draws), run)


def _prints_from_a_new_line(host: Host, run: Transcript) -> bool:
    """Whether a line prints that no ordinary turn runs. A warning may use the very words of the opening."""
    usual = {piece.line for miss in host.misses for piece in miss.reply.turn.output}
    usual.update(piece.line for turn in run.turns[:-1] for piece in turn.output)
    return any(piece.line not in usual for piece in run.turns[-1].printed)


def is_hinted(host: Host, seen: Reaction) -> bool:
    """Whether the line gets just the reply that a wrong guess gets."""
    return bool(seen.turn.printed) and _is_like_a_miss(host, seen)


def is_turned_down(host: Host, seen: Reaction) -> bool:
    """Whether the line is not taken for a guess: it gets a warning, or the game goes on with no hint."""
    is_passed_over = seen.kind == "ignored" and not _is_like_a_miss(host, seen)
    return seen.is_refusal or (is_passed_over and game_left(host, seen) is None)


def _is_like_a_miss(host: Host, seen: Reaction) -> bool:
    said = sentences(seen.turn.text)
    return any(said == sentences(miss.reply.turn.text) for miss in host.misses)


def game_left(host: Host, seen: Reaction) -> Evidence | None:
    """None, if the same game goes on after the line: the next guess meets the same secret."""
    runs = [seen.run]
    if seen.turn.draws and not seen.misses:  # a secret that is drawn again may be the same by chance
        runs += host.player.run_many(([seen.line], draws) for draws in OTHER_DRAWS)
    return next(filter(None, (_game_left(host, run) for run in runs)), None)


def _game_left(host: Host, run: Transcript) -> Evidence | None:
    playable, opening = host.player.purposes.playable, host.first_turns.turns
    evidence = host.evidence_of(run.typed[len(opening) - 1 :], run.request.draws)
    secret = host.start.secrets([run.request.draws])[0]
    if not isinstance(secret, int) or host.player.redraw:
        return None if run.ask else evidence
    miss = host.player.misses_for(secret)[-1]

    def held(waiting: Transcript) -> set[Value | None]:
        """What a guess is compared with next. A game may refuse a miss as ruled out, but never the secret."""
        runs = playable.then(waiting, map(str, (miss, secret)), probe=True) if waiting.ask else []
        pairs = zip(runs, (miss, secret), strict=False)
        return {host.start.probe.secret_in(each.turns[-1], guess) for each, guess in pairs} - {None}

    if run.ask is None or any(question_id(run.turns[-1]) == question_id(turn) for turn in opening[:-1]):
        return evidence
    if found := held(run):
        return None if found == {secret} else evidence
    if host.player.is_judged([*run.typed[len(opening) - 1 :], miss], run.request.draws, secret):
        return None  # by a comparison of its own
    is_side_question = site_of(run.turns[-1]) != site_of(opening[-1])
    if is_side_question and answered_until(playable, run, lambda each: held(each) == {secret}, depth=1):
        return None
    return evidence.resting_on(_UNREAD)
