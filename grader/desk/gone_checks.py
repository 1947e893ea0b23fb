"""Moving or dropping the decisions on a check that was renamed or taken out of the rubric."""

from msgspec.structs import replace

from grader.classroom.decided import Decision, joined
from grader.classroom.decision_entries import FIX_REASON, Ruling, share_reason
from grader.desk.author import Author
from grader.desk.member import Member, verdict_of
from grader.desk.queues import Queue
from grader.desk.typed import Typed
from grader.errors import UserError
from grader.text.phrasing import counted


def move(author: Author, gone: Queue, check_id: str, form: Typed) -> str:
    """Put each decision on another check, under its author's name. Gives the words that confirm it."""
    members = _members(author, gone, form)
    if any(verdict_of(member.automatic, check_id) is None for member in members):
        raise UserError("Choose the check that these decisions are for.")
    agreed = [member for member in members if _is_agreed(member, gone.check)]
    if not agreed:
        raise UserError(
            "These decisions differ, so none can be moved. Give the points on the new check, then drop them."
        )
    author.record([ruling for member in agreed for ruling in _moving(member, gone.check, check_id)], form)
    left = len(members) - len(agreed)
    return f"Moved the decisions of {counted(len(agreed), 'student')} to {check_id}." + (
        f" Those of {left} differ: give their points on that check, then drop them here." if left else ""
    )


def drop(author: Author, gone: Queue, form: Typed) -> str:
    """Drop each decision, and so the whole of any figure that it is a share of."""
    members = _members(author, gone, form)
    rulings = []
    for member in members:
        parts = [part for side in member.decisions.sides([gone.check]) for part in side.parts]
        for check_id in dict.fromkeys(part.ruling.check for part in parts):
            rulings.append(_dropping(member, [part for part in parts if part.ruling.check == check_id]))
    author.record(rulings, form)
    return f"Dropped the decisions of {counted(len(members), 'student')} on {gone.check}."


def _members(author: Author, gone: Queue, form: Typed) -> list[Member]:
    members = [author.book.members[item.student] for item in author.book.queues.get(gone, {})]
    if not members or any(author.has_missed(member, gone.check, form) for member in members):
        raise UserError("Not saved: these decisions have changed since the page was shown. Reload it to see them.")
    return members


def _is_agreed(member: Member, check_id: str) -> bool:
    chosen = [d for d in member.decisions.standing(check_id) if d.has_points or d.restores]
    return len({(decision.ruling.digest, decision.points(1)) for decision in chosen}) <= 1


def _moving(member: Member, old: str, new: str) -> list[Ruling]:
    """The decision on the new check, with the other shares of its figure so that this stays one."""
    standing = list(member.decisions.standing(old))
    said = [decision for decision in standing if decision.says_something]
    model = next((decision for decision in said if decision.has_points), said[-1])
    shares = member.decisions.shares(model.entry) if model.ruling.lead else []
    lead = new if model.ruling.lead == old else model.ruling.lead

    def again(decision: Decision) -> Ruling:
        ruling, check = decision.ruling, new if decision is model else decision.ruling.check
        reason = ruling.reason and (ruling.reason if len(shares) == model.shares else FIX_REASON)
        reason = share_reason(lead) if lead and check != lead else reason
        replaces = (decision.entry.id,)
        return replace(
            ruling,
            check=check,
            comment=decision.comment,
            replaces=replaces,
            rewords=(),
            lead=lead,
            reason=reason,
            by=decision.by,
        )

    returns = tuple(d.entry.id for d in member.decisions.standing(new) if not d.says_something)
    comment, people = joined(d.comment for d in said), ", ".join(dict.fromkeys(d.by for d in said))
    moved = replace(again(model), comment=comment, replaces=returns, by=people)
    others = [again(share) for share in shares if share.ruling.check not in (old, new)]
    return [moved, *others, _dropping(member, standing)]


def _dropping(member: Member, decisions: list[Decision]) -> Ruling:
    first, replaces = decisions[0].ruling, tuple(decision.entry.id for decision in decisions)
    return Ruling(member.id, first.check, member.digest, None, first.max_score, replaces=replaces)
