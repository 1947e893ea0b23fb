"""One decision for everyone who made one mistake."""

from collections import Counter
from collections.abc import Iterable

from grader.classroom.decided import joined
from grader.classroom.decision_entries import Ruling
from grader.desk.author import Author, ruling_on
from grader.desk.member import Member, verdict_of
from grader.desk.queues import Queue
from grader.desk.typed import Typed
from grader.errors import UserError
from grader.judge.result import Verdict
from grader.text.phrasing import counted

_OWN = "kept a decision of their own"
_DISPUTED = "had no points to change, since theirs are in conflict"


def decide_group(author: Author, group: Queue, typed: Typed) -> str:
    """Signed points change each score, and no points keep it. Gives the words that confirm it."""
    typed.require_something()
    rulings, spared = [], Counter[str]()
    for item in author.book.queues.get(group, {}):
        member = author.book.members[item.student]
        automatic, decided = verdict_of(member.automatic, item.check), verdict_of(member.decided, item.check)
        assert automatic and decided
        if decided_alone(member, item.check) and not typed.overrides:
            spared[_OWN] += 1
        elif typed.points and author.has_missed(member, item.check, typed):
            raise UserError("Not saved: this group has new decisions since the page was shown. Reload it to see them.")
        elif typed.is_change and decided.score is None:
            spared[_DISPUTED] += 1
        else:
            rulings.append(_ruling(author, member, automatic, decided.score, typed))
    if not rulings and _DISPUTED in spared:
        raise UserError("This group's points are in conflict, so there are none to change. Give them without a sign.")
    if not rulings:
        raise UserError("Everyone in this group has a decision of their own. Tick the box to replace those.")
    author.record(rulings, typed, group=True)
    return "; ".join([counted(len(rulings), "student"), *(f"{count} {why}" for why, count in spared.items())])


def group_comment(members: Iterable[Member], check_id: str) -> str:
    """What the group has been told, which its form starts with so that nobody replaces it unawares."""
    return joined(d.comment for member in members for d in member.decisions.current(check_id) if d.entry.group)


def decided_alone(member: Member, check_id: str) -> bool:
    return any(decision.has_points and not decision.entry.group for decision in member.decisions.standing(check_id))


def _ruling(author: Author, member: Member, automatic: Verdict, now: float | None, typed: Typed) -> Ruling:
    known = author.known(member, automatic.id, typed)
    if not (typed.overrides and typed.comment):  # what was said to this student alone stays
        known = [decision for decision in known if decision.entry.group or not decision.ruling.is_remark]
    if not typed.points:
        return ruling_on(member, automatic, None, typed.comment, known)
    current = member.decisions.current(automatic.id) if now is not None else []
    comment = typed.comment or joined(d.comment for d in known if d.ruling.is_remark or d in current)
    return ruling_on(member, automatic, typed.score(automatic.max_score, now), comment, known)
