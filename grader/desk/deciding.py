"""Deciding for one student. Each action is one entry on disk, and gives the words that confirm it."""

from collections.abc import Mapping

from msgspec.structs import replace

from grader.classroom.decided import joined
from grader.classroom.decision_entries import FIX_REASON, Ruling, share_reason
from grader.desk.author import Author, ruling_on
from grader.desk.credit import offer_for, spread
from grader.desk.member import verdict_of
from grader.desk.scope import Scope
from grader.desk.typed import Typed
from grader.errors import UserError
from grader.judge.result import Verdict
from grader.text.phrasing import points, series


def decide(author: Author, scope: Scope, typed: Typed) -> str:
    if scope.is_outgrown and not typed.points and not typed.comment:
        return restore(author, scope, typed)
    typed.require_something()
    if not typed.points:
        author.record([_remark(author, scope, typed)], typed)
        return "a comment"
    has_missed = any(author.has_missed(scope.member, id, typed) for id in scope.ids)
    if typed.is_change and has_missed:
        raise UserError("Not saved: these points have changed since the page was shown. Reload it and look again.")
    score, known = typed.score(scope.out_of, scope.score), author.known(scope.member, scope.lead.id, typed)
    keeps_fix = score == scope.given and any(d.ruling.reason and d.ruling.lead == scope.lead.id for d in known)
    if keeps_fix and typed.comment and not (scope.is_stale or scope.is_overtaken or has_missed):
        rulings = [_remark(author, scope, typed)]  # the shares, and the reason for them, stay as they are
    elif keeps_fix or len(scope.checks) > 1:
        reason = FIX_REASON if keeps_fix else ""
        rulings = _shares(author, scope, scope.lead, spread(score, scope.checks), typed, reason)
    else:
        rulings = [ruling_on(scope.member, scope.lead, score, typed.comment, known)]
    author.record(rulings, typed)
    return f"{points(score)}/{points(scope.out_of)}"


def accept_offer(author: Author, scope: Scope, typed: Typed) -> str:
    member = scope.member
    offer = offer_for(member.automatic, scope.lead, author.book.penalty)
    if offer is None:
        raise UserError("No fix is on offer for this check.")
    seen = (c for c in offer.given_by_hand(member) if any(d.has_points for d in author.known(member, c.id, typed)))
    kept = [] if typed.overrides else list(seen)
    scores = offer.scores(member, kept)
    if not scores:
        raise UserError(f"Points were given by hand for {series(c.id for c in kept)}. Tick the box to replace them.")
    lead = verdict_of(member.automatic, scope.lead.id if scope.lead.id in scores else next(iter(scores))) or scope.lead
    rulings = _shares(author, scope, lead, scores, typed, offer.reason(scores))
    if lead is not scope.lead and typed.comment and typed.comment != scope.comment:
        rulings.append(_remark(author, scope, typed))
    author.record(rulings, typed)
    return f"a total of {points(member.decided.score)}"


def restore(author: Author, scope: Scope, typed: Typed) -> str:
    """Go back to the automatic verdict. Comments that were made on the other checks of the scope stay."""
    member, rulings, drops = scope.member, [], False
    for check in scope.checks:
        known = [d for d in author.known(member, check.id, typed) if check is scope.lead or not d.ruling.is_remark]
        rulings.append(ruling_on(member, check, None, "", known))
        drops |= any(decision.says_something for decision in member.decisions.standing(check.id))
    if not drops:
        raise UserError("This check already has its automatic verdict.")
    author.record(rulings, typed)
    return "the automatic verdict" + (f" of {len(rulings)} checks" if len(rulings) > 1 else "")


def _remark(author: Author, scope: Scope, typed: Typed) -> Ruling:
    """A comment in place of those that the form started with. Points, and a conflict about them, stay."""
    known = author.known(scope.member, scope.lead.id, typed)
    replacing = [d for d in known if d.ruling.is_remark or not (scope.in_conflict or scope.is_outgrown)]
    return ruling_on(scope.member, scope.lead, None, typed.comment, replacing)


def _shares(
    author: Author, scope: Scope, lead: Verdict, scores: Mapping[str, float], typed: Typed, reason: str
) -> list[Ruling]:
    member, rulings = scope.member, []
    for check in (check for check in member.automatic.checks if check.id in scores):
        known, comment = author.known(member, check.id, typed), typed.comment
        if check.id != scope.lead.id:  # its comments were not on the page, so they stay
            known = [decision for decision in known if not decision.ruling.is_remark]
            comment = joined(decision.comment for decision in known)
        why = reason if check.id == lead.id else share_reason(lead.id)
        rulings.append(replace(ruling_on(member, check, scores[check.id], comment, known), lead=lead.id, reason=why))
    return rulings
