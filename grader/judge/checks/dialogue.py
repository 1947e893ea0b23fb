"""Scripted dialogues: lines to type, and what must appear."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from grader.judge.accidents import accident
from grader.judge.check import check
from grader.judge.compare.conversation import converse
from grader.judge.compare.matching import Matcher, listed
from grader.judge.compare.programs import Fact
from grader.judge.compare.shown import Number, numbers_in
from grader.judge.finding import Finding, failed, passed
from grader.judge.work import Work
from grader.play.text import plain, quoted
from grader.run.transcript import Transcript

Strictness = Literal["case", "spacing", "punctuation", "numbers"]
Token = str | Number

_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_SIGNS = re.compile(r"[^\W\d_]+|(?:(?<!\w)-)?\d+(?:[.,]\d+)*|\s+|.", re.DOTALL)


class Exchange(Struct, frozen=True, forbid_unknown_fields=True):
    """Lines to type, and what must and must not appear before the next lines are typed."""

    type: tuple[str, ...] = ()
    expect: tuple[str, ...] = ()
    forbid: tuple[str, ...] = ()


@check("The program follows the dialogue")
def script(
    work: Work,
    *,
    type: tuple[str, ...] = (),
    expect: tuple[str, ...] = (),
    forbid: tuple[str, ...] = (),
    then: tuple[Exchange, ...] = (),
    ends: bool = False,
    strict: tuple[Strictness, ...] = (),
) -> Finding:
    """Type lines and look for texts, in order. `then` holds further exchanges."""
    exchanges = [Exchange(type, expect, forbid), *then]
    lines = [line for exchange in exchanges for line in exchange.type]
    run = converse(work, lines)
    positions = _positions(lines, run.request.lines)
    done = 0
    for exchange in exchanges:
        start = positions[done] + 1 if exchange.type else 0 if done == 0 else positions[done - 1] + 1
        done += len(exchange.type)
        stop = positions[done] + 1 if done < len(lines) else len(run.request.lines) + 1
        when = (
            f"after the input {listed([line or '(an empty line)' for line in lines[:done]])}"
            if done
            else "at the start"
        )
        if run.ending.broke and len(run.turns) <= stop:
            return accident(run, when)
        if done and len(run.turns) <= positions[done - 1] + 1:
            message = f"Your program ended before it had read the input {listed(lines[:done])}."
            return failed(message, game=run, mistake="end before reading all the input")
        if finding := _judge(exchange, run, range(start, min(stop, len(run.turns))), when, strict):
            return finding
    if ends and not _has_ended(work, run):
        line = run.turns[-1].ask.line if run.turns[-1].ask else None
        return failed("Your program should end here, but asks for more.", game=run, line=line, mistake="do not end")
    return passed()


def _positions(lines: Sequence[str], typed: Sequence[str]) -> list[int]:
    """Where the script's lines stand among the answers to the student's own questions."""
    positions: list[int] = []
    for line in lines:
        positions.append(typed.index(line, positions[-1] + 1 if positions else 0))
    return positions


def _has_ended(work: Work, run: Transcript) -> bool:
    """Declining an offer to go again counts as the end."""
    from grader.play.questions import way_out

    ask = run.turns[-1].ask
    if ask is None:
        return True
    is_new = all(turn.ask is None or turn.ask.stack != ask.stack for turn in run.turns[:-1])
    return is_new and way_out(work.playable, run) is not None


def _judge(exchange: Exchange, run: Transcript, turns: range, when: str, strict: Sequence[str]) -> Finding | None:
    text = "\n".join(run.turns[number].text for number in turns)
    readings = [_tokens(text, strict, grouped) for grouped in (True, False)]
    unmet = [_first_unmet(exchange.expect, tokens, strict) for tokens in readings]
    if None not in unmet:
        wanted = unmet[0] or ""
        elsewhere = _find(_tokens(wanted, strict), readings[0], 0) is not None
        order = f" The order must be {listed([quoted(each) for each in exchange.expect])}." if elsewhere else ""
        exact = f" The {listed(list(strict))} must be just as shown." if strict else ""
        message = f"{when[0].upper()}{when[1:]}, your program should show {quoted(wanted)}.{order}{exact}"
        return failed(message, game=run, mistake=f"do not show {quoted(wanted)} {when}")
    for number in turns:
        turn = run.turns[number]
        for piece in turn.output[:-1] if turn.ask and turn.ask.prompt else turn.output:
            for unwanted in exchange.forbid:
                if _find(_tokens(unwanted, strict), _tokens(piece.text, strict), 0) is not None:
                    message = f"{when[0].upper()}{when[1:]}, your program shows {quoted(unwanted)}, but should not."
                    return failed(message, game=run, line=piece.line, mistake=f"show {quoted(unwanted)} {when}")
    return None


def _first_unmet(expected: Sequence[str], tokens: list[Token], strict: Sequence[str]) -> str | None:
    position: int | None = 0
    for wanted in expected:
        position = _find(_tokens(wanted, strict), tokens, position or 0)
        if position is None:
            return wanted
    return None


def _tokens(text: str, strict: Sequence[str], grouped: bool = True) -> list[Token]:
    """Words, numbers, signs and spaces, with the differences that do not count taken out."""
    text = unicodedata.normalize("NFKC", _COLOUR.sub("", text)) if "case" in strict else plain(text)
    tokens: list[Token] = []
    position = 0
    for number in () if "numbers" in strict or len(plain(text)) != len(text) else numbers_in(text, grouped):
        tokens += [*_SIGNS.findall(text[position : number.start]), number]
        position = number.start + len(number.text)
    tokens += _SIGNS.findall(text[position:])
    tokens = [token for token in tokens if "spacing" in strict or not (isinstance(token, str) and token.isspace())]
    return [_Sign(token) if "punctuation" not in strict and _is_sign(token) else token for token in tokens]


class _Sign(str):
    """Punctuation, which counts only in an expected text that holds nothing else, such as a row of stars."""


def _is_sign(token: Token) -> bool:
    return isinstance(token, str) and not any(map(str.isalnum, token)) and not token.isspace()


def _find(wanted: list[Token], tokens: list[Token], start: int) -> int | None:
    """The position after the first match."""
    drawing = all(isinstance(token, _Sign) for token in wanted)
    needle = [token for token in wanted if drawing or not isinstance(token, _Sign)]
    places = [n for n in range(start, len(tokens)) if drawing or not isinstance(tokens[n], _Sign)]
    if not needle:
        return start
    for first in range(len(places) - len(needle) + 1):
        if all(_same(token, tokens[places[first + offset]]) for offset, token in enumerate(needle)):
            return places[first + len(needle) - 1] + 1
    return None


def _same(wanted: Token, found: Token) -> bool:
    if isinstance(wanted, str) or isinstance(found, str):
        return wanted == found
    written_places = len(wanted.text.partition(".")[2])
    return Matcher().is_near(found.value, found.places, Fact(wanted.value, written_places))


CHECKS = {"script": script}
