"""The checks that one figure is for: mostly one, but several for partial credit or an accepted fix."""

from collections.abc import Collection
from dataclasses import dataclass

from grader.classroom.decided import Side, joined
from grader.desk.member import Member
from grader.judge.result import Verdict


@dataclass(frozen=True)
class Scope:
    member: Member
    lead: Verdict  # the check on whose page the figure is given
    checks: tuple[Verdict, ...]  # automatic verdicts, in the rubric's order

    @classmethod
    def of(cls, member: Member, lead: Verdict, others: Collection[str] = ()) -> "Scope":
        return cls(member, lead, tuple(c for c in member.automatic.checks if c.id == lead.id or c.id in others))

    @property
    def ids(self) -> list[str]:
        return [check.id for check in self.checks]

    @property
    def out_of(self) -> float:
        return round(sum(check.max_score for check in self.checks), 6)

    @property
    def automatic(self) -> float:
        return round(sum(check.score or 0 for check in self.checks), 6)

    @property
    def score(self) -> float | None:
        """What these checks count for now, or None while one of them waits."""
        scores = [check.score for check in self.member.decided.checks if check.id in self.ids]
        return None if None in scores else round(sum(filter(None, scores)), 6)

    @property
    def in_conflict(self) -> bool:
        return any(map(self.member.decisions.in_conflict, self.checks))

    @property
    def is_stale(self) -> bool:
        return any(map(self.member.decisions.is_stale, self.ids))

    @property
    def sides(self) -> list[Side]:
        """The decisions to show. A return to the automatic verdict is one only where it is disputed."""
        sides = self.member.decisions.sides(self.ids)
        return sides if self.in_conflict else [side for side in sides if side.first.says_something]

    @property
    def is_overtaken(self) -> bool:
        return any(map(self.member.decisions.is_overtaken, self.checks))

    @property
    def given(self) -> float | None:
        """The figure that people have agreed on for just these checks, even for earlier files."""
        sides = [side for side in self.sides if side.first.has_points]
        parts = [part.ruling.check for side in sides for part in side.parts]
        is_share = any(check.id in parts and check not in self.checks for check in self.member.automatic.checks)
        is_figure = any(len(side.parts) > 1 for side in sides) if len(self.checks) > 1 else bool(sides)
        return (
            round(sum(map(self._given_for, self.checks)), 6)
            if is_figure and not (is_share or self.in_conflict)
            else None
        )

    @property
    def is_outgrown(self) -> bool:
        """Whether the automatic score has risen since the figure was given, so that keeping it could cost points."""
        if self.given is None or not (self.is_stale or self.is_overtaken):
            return False
        pending = sum(check.max_score for check in self.checks if check.score is None) if len(self.checks) > 1 else 0
        standing = self.member.decisions.standing
        has_risen = any(d.has_points and d.is_overtaken_by(check) for check in self.checks for d in standing(check.id))
        return self.given < self.automatic + pending and (has_risen or pending > 0)

    @property
    def comment(self) -> str:
        """The comment that the form starts with: none that goes with points which are in doubt or out of date."""
        decisions, doubtful = self.member.decisions, self.in_conflict or self.is_outgrown
        said = decisions.standing(self.lead.id) if self.is_stale else decisions.current(self.lead.id)
        return joined(decision.comment for decision in said if not (doubtful and decision.has_points))

    def _given_for(self, check: Verdict) -> float:
        decisions = self.member.decisions
        scores = [d.points(check.max_score) for d in (*decisions.standing(check.id), *decisions.current(check.id))]
        return next((score for score in (*reversed(scores), check.score) if score is not None), 0)


def shared_scopes(member: Member) -> dict[str, Scope]:
    """The scope of each check that has a share of a larger figure. Figures that overlap have one scope."""
    found: dict[str, tuple[str, set[str]]] = {}
    checks = {check.id: check for check in member.automatic.checks} if member.decisions.by_check else {}
    for side in member.decisions.sides(checks):
        ids = [part.ruling.check for part in side.parts if part.ruling.check in checks]
        if len(ids) > 1:
            earlier = [found[id] for id in ids if id in found]
            together = {*ids, *(id for _, others in earlier for id in others)}
            found |= dict.fromkeys(together, (earlier[0][0] if earlier else ids[0], together))
    scopes = {lead: Scope.of(member, checks[lead], ids) for lead, ids in dict(found.values()).items()}
    return {id: scopes[lead] for id, (lead, _) in found.items()}


def scope_of(member: Member, verdict: Verdict, *, partial_credit: bool = False) -> Scope:
    """What the Points field of this check's page is for."""
    shared = shared_scopes(member).get(verdict.id)
    ids = shared.ids if shared and (partial_credit or shared.lead.id == verdict.id) else []
    if partial_credit:
        ids += [check.id for check in held_back(member, verdict) if not member.has_own_points(check.id)]
    return Scope.of(member, verdict, ids)


def held_back(member: Member, verdict: Verdict) -> list[Verdict]:
    """The checks that were skipped with a blocking one."""
    skipped = [check for check in member.automatic.checks if check.status == "skipped" and check.max_score]
    return [check for check in skipped if check.file == verdict.file] or skipped
