"""A guesser's question as a wording for a person to explain."""

from grader.basis import Unread
from grader.play.guesser.answers import Answers
from grader.play.guesser.dialogue import Dialogue, Point
from grader.play.guesser.guesses import NO_KEY
from grader.text.normal import has_letters
from grader.text.phrasing import typed_lines
from grader.text.unread import holds, unread

_DOES = {"down": "guesses lower", "up": "guesses higher", "over": "stops"}


def unread_question(dialogue: Dialogue, start: Point, answers: Answers) -> Unread | None:
    """The screen from its first key on, and any further question about the same guess.

    The lines before are its context, since any of them may say whom "higher" describes.
    """
    replies = list(answers.asked.values())
    further = [turn for reply in replies for turn in reply.after.run.turns[len(start.run.turns) : -1]]
    texts = (dialogue.reader.without_values(turn.text) for turn in (*start.run.turns, *further))
    lines = [" ".join(line.replace(NO_KEY, "#").split()) for text in texts for line in text.splitlines()]
    lines = list(filter(has_letters, lines))
    keys = {key for reply in replies for key in reply.lines}
    first = next((at for at, line in enumerate(lines) if any(holds(line, key) for key in keys)), len(lines) - 1)
    # The line above a menu may say whom its words describe.
    first -= first > 0 and not lines[first - 1].endswith((".", "!"))
    seen = (f"{_DOES[reply.effect]} after {typed_lines(reply.lines)}" for reply in replies if reply.effect in _DOES)
    return unread("question", lines[first:], seen, lines[:first])
