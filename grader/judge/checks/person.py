"""Checks that only a person can judge."""

from grader.judge.check import check
from grader.judge.finding import Finding, fault, review
from grader.judge.work import Work
from grader.play.evidence import Evidence


@check("Judged by a person", needs_code=False, manual=True)
def judged(work: Work, *, ask: str = "A person will read your code.") -> Finding:
    """Wait for a person, who is shown the question `ask`. A file that is missing or empty fails."""
    if problem := work.source.unreadable:
        return fault(Evidence(), problem.message, problem.mistake)
    return review(ask)


CHECKS = {"review": judged}
