"""What a question that follows a guess is for: another guess, something on the side, or the end of the game."""

from collections.abc import Hashable, Iterator
from functools import cached_property
from typing import Literal

from msgspec import structs

from grader.basis import SEEN, inferred
from grader.play.host.games import Next
from grader.play.host.probe import opposite
from grader.play.host.secrets import secret_draws
from grader.play.host.start import GameStart, with_confirmation
from grader.play.playable import Playable, draws_at
from grader.play.questions import (
    answered_until,
    question_id,
    question_of,
    site_of,
    sought_answers,
    way_out,
    with_asides,
)
from grader.run.transcript import Draw, Transcript, Turn
from grader.text.numbers import Value, as_number, masked

_MOST_ASIDES = 40
OTHER_DRAWS = (draws_at(0.2137, 31), draws_at(0.8419, 32))
_MAY_BE_NO_GUESS = inferred("One question reads a number and never judges it, and it may not be meant as a guess.")


class Purposes:
    """Finds each question's purpose once, by answering it."""

    def __init__(self, start: GameStart) -> None:
        self.start = start
        self.playable = start.playable  # gains an aside for each side question that is met
        self.basis = SEEN
        self.ways_out: set[str] = set()  # the prompts of the side questions at which the player may also leave
        self._guess_turns = [start.playable.run(start.opening).turns[-1]]
        self._known: dict[Hashable, Next] = {}

    def of(self, waiting: Transcript, secret: Value, *, may_move: bool) -> Next | None:
        """What the last question is for, or None for a side question, which `playable` answers from now on.

        With `may_move`, another secret is no sign of a new game.
        """
        turn, has_won = waiting.turns[-1], waiting.typed[-1] == str(secret)
        # A draw just before a familiar question may mean that a new game has begun.
        key = (question_id(turn), tuple(draw.line for draw in turn.draws), has_won, may_move)
        if key not in self._known:
            if (purpose := self._try(waiting, secret, has_won, may_move)) is None:
                return None
            self._known[key] = purpose
        return self._known[key]

    def _try(self, waiting: Transcript, secret: Value, has_won: bool, may_move: bool) -> Next | None:
        turn = waiting.turns[-1]
        misses = self._as_misses(waiting, secret) if has_won else [(waiting, secret)]
        if not self._is_known(turn) and any(self._learn_holdup(*miss) for miss in misses):
            return None
        if judged := self._judged(waiting, secret):
            if not may_move and (
                judged == "another secret" or self._draws_anew(waiting, len(waiting.turns) - 1, secret)
            ):
                return Next.NEW_GAME
            self._guess_turns.append(turn)
            return Next.GUESS
        if self._learn_confirmation(waiting, secret):
            return None
        if self._takes_a_guess(waiting, has_won):
            return Next.GUESS
        can_leave = way_out(self.playable, waiting) is not None
        if not (can_leave and (has_won or self._closes(turn))) and self._learn_aside(waiting, secret, can_leave):
            return None
        return Next.END if can_leave else Next.UNKNOWN

    def _judged(self, waiting: Transcript, secret: Value) -> Literal["this secret", "another secret"] | None:
        """What the next line is judged against, if it is judged as a guess."""
        # A game may refuse the miss as ruled out, but never the secret itself.
        guesses = [self._miss(waiting, secret)] + [int(secret)] * (
            str(secret) not in waiting.typed[len(self.start.opening) :]
        )
        for guess in guesses if waiting.ask else ():
            reply = self.playable.then(waiting, [str(guess)], probe=True)[0].turns[-1]
            held = self.start.probe.secret_in(reply, guess)
            if held == secret or (held is not None and guess != secret):
                return "this secret" if held == secret else "another secret"
            met = {each.site: opposite(each, guess) for each in reply.comparisons}
            if any(draw.value is not None and draw.value in met.values() for draw in waiting.turns[-1].draws):
                return "another secret"
            if any(value == secret and self._follows_secret(waiting, site, secret) for site, value in met.items()):
                return "this secret"
        return None

    def _miss(self, waiting: Transcript, secret: Value) -> int:
        near = (self.start.probe.guess + step for step in (0, 1, -1, 2, -2))
        return next((guess for guess in near if guess != secret and str(guess) not in waiting.typed), int(secret) + 1)

    def _learn_confirmation(self, waiting: Transcript, secret: Value) -> bool:
        """Whether the next line is a guess that is judged after a further question, which is answered from now on."""
        guess = self._miss(waiting, secret)
        playable = with_confirmation(self.playable, waiting, len(self.start.opening) + 1, guess)
        run = playable.run((*waiting.typed, str(guess)), waiting.request.draws) if playable else None
        return bool(playable and run and self._is_judged(run, len(waiting.typed), secret) and self._adopt(playable))

    def _learn_holdup(self, waiting: Transcript, secret: Value) -> bool:
        """Whether the last guess is judged only after this question, which is answered from now on."""
        last, opening = len(waiting.typed) - 1, len(self.start.opening)
        if self._is_judged(waiting, last, secret):
            return False

        def judges_it(run: Transcript) -> bool:
            return self._is_judged(run, last, secret) and not self._is_judged(run, last + 1, secret)

        passed = answered_until(self.playable, waiting, judges_it, since=opening)
        return passed is not None and self._adopt(with_asides(self.playable, passed, last + 1, opening + 1))

    def _as_misses(self, won: Transcript, secret: Value) -> Iterator[tuple[Transcript, Value]]:
        """The same lines against other secrets, where they still lead to the same question."""
        for draws, other in zip(OTHER_DRAWS, self.start.secrets(OTHER_DRAWS), strict=True):
            run = self.playable.run(won.typed, draws)
            if other is not None and other != secret and run.typed == won.typed and run.ask == won.ask:
                yield run, other

    def _is_known(self, turn: Turn) -> bool:
        """Whether the question has been seen to ask for a guess."""
        return any(question_id(turn) == question_id(known) for known in self._guess_turns)

    def _is_judged(self, run: Transcript, first: int, secret: Value) -> bool:
        """Whether one of the run's lines, from number `first` on, is compared with the secret."""
        probed = self.playable.session.run(structs.replace(run.request, probe=True))
        typed = {as_number(line) for line in run.typed[first:]} - {None, secret}
        pairs = (
            {as_number(each.left), as_number(each.right)}
            for turn in probed.turns[first + 1 :]
            for each in turn.comparisons
        )
        return any(secret in pair and pair & typed for pair in pairs)

    def _adopt(self, playable: Playable) -> bool:
        is_new = len(self.playable.asides) < len(playable.asides) <= _MOST_ASIDES
        self.playable = playable if is_new else self.playable
        return is_new

    def _follows_secret(self, waiting: Transcript, site: int, secret: Value) -> bool:
        """Whether a comparison meets the secret of other games too. A constant or a new draw may meet it by chance."""
        typed, guess = waiting.typed, self.start.probe.guess
        for draws, other in zip(OTHER_DRAWS, self.start.secrets(OTHER_DRAWS), strict=True):
            last = str(other) if typed[-1] == str(secret) else typed[-1]
            reply = self.playable.run((*typed[:-1], last, str(guess)), draws, probe=True).turns[-1]
            met = {opposite(each, guess) for each in reply.comparisons if each.site == site} - {None}
            if other != secret and met and other not in met:
                return False
        return True

    @cached_property
    def _deciding_draws(self) -> list[Draw]:
        before_first_guess = {draw.line for draw in self.start.playable.run(self.start.opening).draws}
        deciding = secret_draws(self.start) if self.start.probe.is_random else []
        return [draw for draw in deciding if draw.line in before_first_guess]

    def _draws_anew(self, run: Transcript, since: int, secret: Value) -> bool:
        """Whether the secret was drawn again from that turn on, which may by chance give the same one."""
        lines, sites = {draw.line for draw in self._deciding_draws}, {draw.site for draw in self._deciding_draws}
        again = [draw for turn in run.turns[since:] for draw in turn.draws if draw.line in lines]
        if not again or any(draw.site in sites for draw in again):
            return bool(again)
        # One helper may draw the secret for one caller and a remark for another. Then the secret stays as it is.
        own = run.request.draws
        for other in OTHER_DRAWS:
            points = (point if site in sites else other.points[site] for site, point in enumerate(own.points))
            moved = self.playable.run(run.typed, structs.replace(own, points=tuple(points)))
            if self._judged(moved, secret) != "this secret":
                return True
        return False

    def _takes_a_guess(self, waiting: Transcript, has_won: bool) -> bool:
        """Whether the question is for a guess that is never judged, as a last one may be."""
        turn, playable = waiting.turns[-1], self.playable
        if self._is_known(turn):
            return True
        if sought_answers(playable, waiting) or playable.then(waiting, ["abc"])[0].ending.error != "ValueError":
            return False
        if any(site_of(turn) == site_of(known) or _prompt(turn) == _prompt(known) != "" for known in self._guess_turns):
            return True
        if has_won or not playable.words.occurs("ask_guess", question_of(turn)) or self._follows_a_win(waiting):
            return False
        self.basis = _MAY_BE_NO_GUESS
        return True

    def _follows_a_win(self, waiting: Transcript) -> bool:
        draws = waiting.request.draws
        won = self.playable.run((*self.start.opening, str(self.start.secrets([draws])[0])), draws)
        return site_of(won.turns[-1]) == site_of(waiting.turns[-1])

    def _closes(self, turn: Turn) -> bool:
        """Whether its words end the game. An offer to play again may keep the old secret."""
        words = self.playable.words
        return words.occurs("lost", turn.text) or words.occurs("game_over", turn.text)

    def _learn_aside(self, waiting: Transcript, secret: Value, can_leave: bool) -> bool:
        """Whether some answer lets the same game go on. If so, it is given from now on."""

        def goes_on(run: Transcript) -> bool:
            if self._is_judged(run, len(waiting.typed), secret):
                return False  # one of the answers was a guess
            judged = self._judged(run, secret)
            is_same_game = judged == "this secret" and not self._draws_anew(run, len(waiting.turns), secret)
            return is_same_game or (judged is not None and not can_leave) or self._learn_confirmation(run, secret)

        opening = len(self.start.opening)
        passed = answered_until(self.playable, waiting, goes_on, since=opening)
        if passed is None or (can_leave and self._restarts(waiting)):
            return False
        self.ways_out.update([_prompt(waiting.turns[-1])] * can_leave)
        return self._adopt(with_asides(self.playable, passed, len(waiting.typed), opening + 1))

    def _restarts(self, waiting: Transcript) -> bool:
        """Whether the question offers another game with the same secret, and so comes after a win too."""
        is_first_miss = len(waiting.typed) == len(self.start.opening) + 1
        return self._follows_a_win(waiting) and not is_first_miss


def _prompt(turn: Turn) -> str:
    return masked(turn.ask.prompt) if turn.ask else ""
