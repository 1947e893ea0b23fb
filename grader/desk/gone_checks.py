"""Moving or dropping the decisions on a check that was renamed or taken out of the rubric."""

from grader.classroom.decided import Decision, joined
from grader.classroom.decision_entries import Ruling
from grader.desk.author import Author
from grader.desk.member import Member, verdict_of
from grader.desk.queues import Queue
from grader.errors import UserError
from grader.text.phrasing import counted


def move(author: Author, gone: Queue, check_id: str, seen: int | None) -> str:
    """Put each decision on another check, under its author's name. Gives the words that confirm it."""
    rulings, left = [], 0
    for member, known in _known(author, gone, seen):
        if verdict_of(member.automatic, check_id) is None:
            raise UserError("Choose the check that these decisions are for.")
        chosen = [decision for decision in known if decision.has_points or decision.restores]
        if len({(decision.ruling.digest, decision.points(1)) for decision in chosen}) > 1:
            left += 1
            continue
        said = [decision for decision in known if decision.says_something]
        model = next((decision for decision in said if decision.has_points), said[-1]).ruling
        comment, people = joined(d.comment for d in said), ", ".join(dict.fromkeys(d.by for d in said))
        returns = tuple(d.entry.id for d in member.decisions.standing(check_id) if not d.says_something)
        moved = Ruling(member.id, check_id, model.digest, model.score, model.max_score, comment, returns, by=people)
        rulings += [moved, _dropping(member, known)]
    if not rulings:
        raise UserError(
            "These decisions differ, so none can be moved. Give the points on the new check, then drop them."
        )
    author.record(rulings)
    return f"Moved the decisions of {counted(len(rulings) // 2, 'student')} to {check_id}." + (
        f" Those of {left} differ: give their points on that check, then drop them here." if left else ""
    )


def drop(author: Author, gone: Queue, seen: int | None) -> str:
    rulings = [_dropping(member, known) for member, known in _known(author, gone, seen)]
    author.record(rulings)
    return f"Dropped the decisions of {counted(len(rulings), 'student')} on {gone.check}."


def _known(author: Author, gone: Queue, seen: int | None) -> list[tuple[Member, list[Decision]]]:
    members = [author.book.members[item.student] for item in author.book.queues.get(gone, {})]
    if not members or any(author.has_missed(member, gone.check, seen) for member in members):
        raise UserError("Not saved: these decisions have changed since the page was shown. Reload it to see them.")
    return [(member, list(member.decisions.standing(gone.check))) for member in members]


def _dropping(member: Member, known: list[Decision]) -> Ruling:
    first, replaces = known[0].ruling, tuple(decision.entry.id for decision in known)
    return Ruling(member.id, first.check, member.digest, None, first.max_score, replaces=replaces)
