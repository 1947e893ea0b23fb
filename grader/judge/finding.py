"""What a check function returns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from grader.basis import SEEN, Basis, Unread
from grader.judge.result import Difference, Exhibit, Status
from grader.play.evidence import Evidence
from grader.run.transcript import Transcript

Credit = Literal["all", "share"]


@dataclass(frozen=True)
class Finding:
    status: Status
    message: str = ""
    game: Transcript | None = None  # the shortest run that proves it; a failure is confirmed by running it again
    line: int | None = None  # as a transcript or the syntax tree numbers it
    # What the program does wrong, free of its wording, to follow "41 students": "call a distance of 5 'close'".
    # Submissions with the same text here are grouped as having made the same mistake.
    mistake: str = ""
    caption: str = ""  # stands above the game, such as "The secret is 7."
    exhibits: tuple[Exhibit, ...] = ()
    basis: Basis = SEEN
    share: float = 0  # of the points, that a failure still earns
    differences: tuple[Difference, ...] = ()  # the input that the message tells of, then others that everybody meets

    def settled(self, of_runs: Basis = SEEN) -> "Finding":
        """The finding as it counts. This is the one place that lets only what was seen cost points."""
        basis = self.basis & of_runs
        is_unproven = self.status in ("fail", "skipped") and not basis.is_seen
        if not is_unproven and not (self.status == "pass" and basis.kind == "unknown"):
            return self
        message = f"{self.message} {'But the grader is not sure. ' * is_unproven}{basis.why}"
        return replace(self, status="review", message=message.strip(), mistake="", basis=basis)


def passed(message: str = "", *, exhibits: Sequence[Exhibit] = ()) -> Finding:
    return Finding("pass", message, exhibits=tuple(exhibits))


def failed(
    message: str,
    *,
    game: Transcript | None = None,
    line: int | None = None,
    mistake: str = "",
    caption: str = "",
    exhibits: Sequence[Exhibit] = (),
) -> Finding:
    """Say what was typed, what the program did and what the handout wants."""
    return Finding("fail", message, game, line, mistake, caption, tuple(exhibits))


def fault(evidence: Evidence, message: str, mistake: str, exhibits: Sequence[Exhibit] = ()) -> Finding:
    """A built-in check's failure, which is as sure as its evidence."""
    run, line, caption, basis = evidence
    return Finding("fail", message, run, line, mistake, caption, tuple(exhibits), basis)


def with_share(finding: Finding, right: int, kinds: int) -> Finding:
    """A failure that earns a share of the points, for being right in so many of the kinds of case."""
    if finding.status != "fail" or not 0 < right < kinds:
        return finding
    message = f"{finding.message} It is right in {right} of the {kinds} kinds of case."
    return replace(finding, message=message, share=right / kinds)


def no_fault(evidence: Evidence, message: str = "") -> Finding:
    """A built-in check's pass. The evidence and the message are shown if it rests on something unknown."""
    run, line, caption, basis = evidence
    return Finding("pass", message, run, line, caption=caption, basis=basis) if basis.kind == "unknown" else passed()


def review(
    message: str,
    *,
    game: Transcript | None = None,
    line: int | None = None,
    caption: str = "",
    exhibits: Sequence[Exhibit] = (),
) -> Finding:
    """Leave the check to a person, and say why."""
    return Finding("review", message, game, line, "", caption, tuple(exhibits))


def waits_on(unread: Unread | None, finding: Finding) -> Finding:
    """A finding under review, with the words that somebody could explain to settle it."""
    return replace(finding, basis=Basis("unknown", unread=unread))


def skipped(message: str) -> Finding:
    """There is nothing to judge, because of a mistake that another check reports."""
    return Finding("skipped", message)
