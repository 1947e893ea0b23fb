"""What one person can do at the desk. Each action is one entry on disk, and gives the words that confirm it."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.classroom.decisions import Decision
from grader.classroom.decisions_journal import Entry, Ruling
from grader.desk.book import Book, Member, verdict_of
from grader.desk.credit import held_back, number, offer_for, spread
from grader.desk.queues import Queue
from grader.errors import UserError
from grader.judge.result import Verdict
from grader.text.phrasing import counted, points

MAX_COMMENT = 5000


@dataclass(frozen=True)
class Typed:
    """The form as it was sent."""

    points: str
    comment: str
    seen: int  # `Decisions.count` when the page was shown

    def __post_init__(self) -> None:
        if len(self.comment) > MAX_COMMENT:
            raise UserError(f"A comment holds at most {MAX_COMMENT:,} characters, and this has {len(self.comment):,}.")

    def score(self, out_of: float) -> float | None:
        if not self.points:
            return None
        score = number(self.points)
        if score is None or not 0 <= score <= out_of:
            raise UserError(f'Give points from 0 to {points(out_of)}, not "{self.points[:20]}".')
        return score

    def require_something(self) -> None:
        if not self.points and not self.comment:
            raise UserError("Give points, a comment or both.")


class Reviewer:
    def __init__(self, book: Book, name: str) -> None:
        self.book = book
        self.name = name
        self.latest_entry = ""

    def decide(self, member: Member, verdict: Verdict, typed: Typed) -> str:
        typed.require_something()
        score = typed.score(verdict.max_score)
        self._record([self._ruling(member, verdict, score, typed.comment, typed.seen)])
        return "a comment" if score is None else f"{points(score)}/{points(verdict.max_score)}"

    def give_credit(self, member: Member, verdict: Verdict, typed: Typed) -> str:
        """Points for a blocking check and those that it held back, as one figure."""
        checks = held_back(member.automatic, verdict)
        out_of = sum(check.max_score for check in checks)
        score = typed.score(out_of)
        if score is None:
            return self.decide(member, verdict, typed)
        self._record_shares(member, verdict, spread(score, checks), typed.comment, typed.seen)
        return f"{points(score)}/{points(out_of)}"

    def accept_offer(self, member: Member, verdict: Verdict, typed: Typed) -> str:
        offer = offer_for(member.automatic, verdict, self.book.penalty)
        if offer is None:
            raise UserError("No fix is on offer for this check.")
        reason = (
            f"With a small fix your work earns {points(offer.fixed_score)}. "
            f"You get that, less {counted(offer.penalty, 'point')}."
        )
        comment = typed.comment if reason in typed.comment else f"{typed.comment}\n{reason}".strip()
        self._record_shares(member, verdict, offer.scores, comment, typed.seen)
        return f"a total of {points(member.decided.score)}"

    def restore(self, member: Member, verdict: Verdict, typed: Typed) -> str:
        """Go back to the automatic verdict, on this check and on those that were decided together with it."""
        entries = {decision.entry.id for decision in self._standing(member, verdict) if decision.says_something}
        if not entries:
            raise UserError("This check already has its automatic verdict.")
        checks = [c for c in member.automatic.checks if any(d.entry.id in entries for d in self._standing(member, c))]
        self._record([self._ruling(member, check, None, "", typed.seen) for check in checks])
        return "the automatic verdict"

    def decide_group(self, group: Queue, typed: Typed, *, everyone: bool) -> str:
        """Decide for all who made one mistake. Signed points adjust each score, and no points keep it."""
        typed.require_something()
        items = self.book.queues.get(group, {})
        rulings = []
        for item in items:
            member = self.book.members[item.student]
            verdict = verdict_of(member.decided, item.check)
            if verdict and (everyone or not self.decided_alone(member, verdict)):
                score = self._group_score(member, verdict, typed)
                rulings.append(self._ruling(member, verdict, score, typed.comment or verdict.comment, typed.seen))
        if not rulings:
            raise UserError("Everyone in this group has a decision of their own. Tick the box to replace those.")
        left = len(items) - len(rulings)
        self._record(rulings, group=True)
        return counted(len(rulings), "student") + (f"; {left} kept a decision of their own" if left else "")

    def undo(self) -> Entry:
        entry = self.book.decisions.undo(self.name)
        if entry is None:
            raise UserError(f"There is no decision by {self.name} to undo.")
        self.book.update({ruling.student for ruling in entry.rulings})
        return entry

    def decided_alone(self, member: Member, verdict: Verdict) -> bool:
        return any(decision.says_something and not decision.entry.group for decision in self._standing(member, verdict))

    def _group_score(self, member: Member, decided: Verdict, typed: Typed) -> float | None:
        if not typed.points:
            return decided.score if self.book.scored(member, decided) else None
        if typed.points[0] in "+-−" and (change := number(typed.points)) is not None:
            return max(0, min(decided.max_score, round((decided.score or 0) + change, 6)))
        return typed.score(decided.max_score)

    def _record_shares(self, member: Member, lead: Verdict, scores: dict[str, float], comment: str, seen: int) -> None:
        shared = [check for check in member.decided.checks if check.id in scores]
        aside = f"Partial credit: see {lead.id}."
        comments = {check.id: check.comment or aside for check in shared} | {lead.id: comment}
        self._record([self._ruling(member, check, scores[check.id], comments[check.id], seen) for check in shared])

    def _ruling(self, member: Member, verdict: Verdict, score: float | None, comment: str, seen: int) -> Ruling:
        # What another desk decided while this page was open is not replaced unseen: it shows as a conflict.
        known = [d.entry.id for d in self._standing(member, verdict) if d.arrival <= seen or d.entry.by == self.name]
        return Ruling(member.id, verdict.id, member.digest, score, verdict.max_score, comment, tuple(known))

    def _standing(self, member: Member, verdict: Verdict) -> list[Decision]:
        return self.book.decisions.standing(member.id, verdict.id)

    def _record(self, rulings: Sequence[Ruling], *, group: bool = False) -> None:
        self.latest_entry = self.book.decisions.record(self.name, rulings, group=group).id
        self.book.update({ruling.student for ruling in rulings})
