"""Programs that are told the secret before the game, and use it to catch lies or to see a win by themselves."""

from msgspec import Struct

from grader.play.guesser.guesses import Reader
from grader.play.guesser.wording import CORRECT, Meaning
from grader.play.playable import MIDDLING, Playable
from grader.play.questions import Lines, sought_answers
from grader.run.transcript import Transcript
from grader.text.directions import TOO_HIGH, TOO_LOW
from grader.text.numbers import as_number

_KEYS_TRIED = 3


class Peek(Struct, frozen=True):
    lines: Lines  # an opening
    index: int  # of its line that tells the secret
    first_guess: int
    bounds: tuple[int, int]

    def opening(self, secret: int) -> Lines:
        return (*self.lines[: self.index], str(secret), *self.lines[self.index + 1 :])

    def making_true(self, meaning: Meaning) -> int:
        """A secret for which this is the true answer to the first guess."""
        return {TOO_HIGH: self.bounds[0], TOO_LOW: self.bounds[1], CORRECT: self.first_guess}[meaning]


def find_peek(playable: Playable, run: Transcript) -> Peek | None:
    """The line of the opening whose number the program compares with its guess, if there is one."""
    lines, guess = run.request.lines, Reader(playable).guess_in(run.turns[-1])
    if guess is None or not isinstance(guess.value, int):
        return None
    for index, line in enumerate(lines):
        if line.isdigit():
            peek = Peek(lines, index, guess.value, playable.expected or (1, max(int(line), 2 * guess.value - 2)))
            # Two secrets, since one might equal a bound or a count by chance.
            if all(_is_compared(playable, peek, guess.value + offset) for offset in (2, -1)):
                return peek
    return None


def _is_compared(playable: Playable, peek: Peek, secret: int) -> bool:
    opening = peek.opening(secret)
    keys = ["", *sought_answers(playable, playable.run(peek.lines))[:_KEYS_TRIED]]
    runs = playable.run_many((((*opening, key), MIDDLING) for key in keys), probe=True)
    return any(
        {as_number(seen.left), as_number(seen.right)} == {secret, peek.first_guess} and seen.operator != "Sub"
        for run in runs
        for turn in run.turns[peek.index + 1 :]
        for seen in turn.comparisons
    )
