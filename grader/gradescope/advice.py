"""How to set up the assignment in Gradescope, where manual points add to the autograder's."""

from grader.assignment.model import CheckSpec
from grader.assignment.requirements import lack_of
from grader.judge.rubric import Rubric
from grader.text.phrasing import counted, points, series


def advice(rubric: Rubric) -> list[str]:
    manual = [spec for spec in _manual_checks(rubric) if spec.points]
    total, by_hand = sum(spec.points for spec in rubric.assignment.checks), sum(spec.points for spec in manual)
    automatic = points(round(total - by_hand, 6))
    lines = [f"In Gradescope, make a programming assignment with {automatic} autograder points, and upload the zip."]
    if manual:
        each = series([f"{spec.id} ({points(spec.points)})" for spec in manual])
        lines.append(
            f"Turn on manual grading, with {counted(by_hand, 'manual point')} for what a person always judges: {each}. "
            f"Gradescope adds the two, to {points(total)}."
        )
    if len(manual) < sum(bool(spec.points) for spec in rubric.assignment.checks):
        lines.append(
            "Any other check may go to a person for some students, and then earns them nothing by itself. To award it, "
            "add a manual question worth 0 points whose score may go above that, so that the total stays the same."
        )
    if requires := rubric.assignment.requires:
        lines.append(f"Its setup installs {series(list(requires))}.")
    if lack := lack_of(requires):
        lines.append(f"It cannot be tried on this machine yet. {lack}")
    return lines


def _manual_checks(rubric: Rubric) -> list[CheckSpec]:
    """The checks that never pass by themselves, which those that come after one cannot either."""
    found: dict[str, CheckSpec] = {}
    for bound in rubric.checks:
        if bound.check.manual or not found.keys().isdisjoint(bound.spec.after):
            found[bound.spec.id] = bound.spec
    return list(found.values())
