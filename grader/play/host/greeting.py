"""Whether a host says anything before it asks for the first guess."""

from grader.basis import SEEN, inferred
from grader.play.evidence import Evidence
from grader.play.host.observations import Host
from grader.play.playable import Playable
from grader.text.normal import has_letters
from grader.text.phrases import sentences
from grader.text.unread import unread

_IN_THE_PROMPT = inferred("The prompt itself may hold a welcome.")
_MAY_FOLLOW = inferred("It found no way past this question, and a greeting may follow.")


def missing_greeting(playable: Playable, host: Host | None) -> Evidence | None:
    """The start of a program that greets nobody, or None if it does."""
    run = host.first_turns if host else playable.run(())
    prompt, repeated = run.ask.prompt if run.ask else "", host.midgame_sentences if host else ()
    before, everything = sentences(run.text.removesuffix(prompt)), sentences(run.text)
    # A line that comes back before every guess is the prompt, though `print` wrote it.
    if before and not (len(before) == 1 and not has_letters(prompt) and before[0] in repeated):
        return None
    if len(everything) > 1 and (playable.words.occurs("greeting", prompt) or "\n" in prompt.strip()):
        return None
    may_greet = len(everything) > 1 and everything[0] not in repeated
    basis = _MAY_FOLLOW if run.ask and not host else _IN_THE_PROMPT if may_greet else SEEN
    if basis is _IN_THE_PROMPT:
        basis = basis.about(unread("greeting", everything[:-1], ["says this in its first prompt"]))
    return Evidence(run, run.ask.line if run.ask else None, basis=basis)
