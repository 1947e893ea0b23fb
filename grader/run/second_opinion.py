"""Comparing a run with the same run in a plain interpreter: confined and with the same draws, but with no hooks."""

from msgspec.structs import replace

from grader.run.request import Call, Enter, Limits, Request, RunCell, Script
from grader.run.transcript import Transcript
from grader.run.worker.channel import STEP_ENDED
from grader.run.worker.recorder import without_addresses

# Of a run's CPU time, for a loop that seems endless. That is enough for about ten times the limit on steps.
SHARE_FOR_A_LOOP = 1 / 3
_COUNTED_LIMITS = ("steps", "output")  # plain Python has neither


def is_worth_asking(run: Transcript, *, is_simple: bool) -> bool:
    """Whether plain Python could do otherwise. A simple program has only `print` and `input` to lose output by."""
    steps, endings = run.request.steps, [outcome.ending for outcome in run.outcomes]
    if not all(isinstance(step, Script | RunCell | Call | Enter) for step in steps):
        return False
    # Only a hook can end one step early and go on with the next.
    if any(ending.kind in ("waiting", "limit") or ending.error == "died" for ending in endings[:-1]):
        return False
    if run.ending.kind == "limit":
        return run.ending.error in _COUNTED_LIMITS
    if run.ending.kind == "waiting" and not steps[len(endings) - 1].dialogue:
        return False
    return not is_simple or any(ending.broke for ending in endings)


def plain_request(run: Transcript) -> Request:
    return replace(run.request, lines=tuple(run.all_lines), asides=())


def seconds_for(run: Transcript, limits: Limits) -> float:
    return limits.cpu_seconds * (SHARE_FOR_A_LOOP if run.ending.kind == "limit" else len(run.outcomes))


def differs(run: Transcript, output: bytes) -> bool:
    """Whether the output of the plain run shows that it did otherwise."""
    pieces = [piece.decode(errors="replace") for piece in output.split(STEP_ENDED)]
    texts, endings = pieces[::2], pieces[1::2]
    recorded = [outcome.ending.error or outcome.ending.kind for outcome in run.outcomes]
    if run.ending.kind == "limit" or run.ending.error == "died":
        return endings[len(recorded) - 1 : len(recorded)] in (["exited"], ["waiting"])
    # What follows the last step was printed as Python ended.
    in_dialogue = [step.dialogue for step in run.request.steps[: len(endings)]]
    in_dialogue += in_dialogue[-1:] or [True]
    plain = _letters("".join(text for text, is_kept in zip(texts, in_dialogue, strict=False) if is_kept))
    if len(endings) < len(recorded) and endings == recorded[: len(endings)] and len(plain) <= len(_letters(run.text)):
        return False  # it did not get as far in its time, which says nothing
    return endings != recorded or plain != _letters(run.text)


def _letters(text: str) -> list[str]:
    """The text, in a form that buffering and line ends cannot change."""
    return sorted("".join(without_addresses(text).split()))
