"""What the desk's forms send. Each answer says where to go next, and is sent only once the decision is on disk."""

from flask import Blueprint, abort, request, url_for

from grader.desk import deciding, gone_checks, groups, teaching
from grader.desk.addresses import (
    current_queue,
    desk,
    find_member,
    find_queue,
    find_verdict,
    find_wording,
    item_url,
    page_scope,
)
from grader.desk.desk import Notice
from grader.desk.member import Member
from grader.desk.queues import QueueItem, waiting_on
from grader.desk.scope import Scope
from grader.desk.typed import Typed
from grader.errors import UserError
from grader.judge.result import Verdict
from grader.text.phrasing import counted

NextPage = dict[str, str]
actions = Blueprint("actions", __name__)
_ON_A_CHECK = {"save": deciding.decide, "accept": deciding.accept_offer, "restore": deciding.restore}


@actions.post("/check/<handle>/<path:check_id>")
def decide(handle: str, check_id: str) -> NextPage:
    member, queue = find_member(handle), current_queue()
    verdict, item = find_verdict(member, check_id), QueueItem(member.id, check_id)
    if request.form["digest"] not in member.decisions.digests:
        raise UserError("This student's files have changed since the page was shown. Reload it and look again.")
    if request.form.get("grading", member.grading) != member.grading:
        raise UserError("This student was graded again since the page was shown. Reload it and look again.")
    action, scope = _ON_A_CHECK.get(request.form["action"]) or abort(400), _scope_shown(member, verdict)
    outcome = action(desk().author, scope, _typed())
    here, saved = item_url(item, queue), f"Saved {outcome} for {desk().name_of(member)}, {check_id}."
    if told := member.decisions.told(c.id for c in member.automatic.checks if _is_disputed(member, c, scope)):
        return _saved(Notice(f"{saved} It waits, since these decisions differ: {told}.", warns=True), here)
    if queue is None:
        return _saved(Notice(saved), here, url_for("pages.student", handle=handle, _anchor=check_id))
    if action is deciding.restore:
        return _saved(Notice(saved), here)
    if following := desk().place(queue, item).next_waiting:
        return _saved(Notice(saved), here, item_url(following, queue))
    if desk().book.queues[queue].get(item):
        return _saved(Notice(f"{saved} It stays on this list until it has points.", warns=True), here)
    return _saved(Notice(f"{saved} That was the last one on this list."), here, url_for("pages.overview"))


@actions.post("/group/<key>")
def decide_group(key: str) -> NextPage:
    _refuse_if_regraded()
    queue = find_queue(key)
    if queue.kind != "mistake":
        abort(404, "This list is no group.")
    saved = f"Saved for {groups.decide_group(desk().author, queue, _typed())}."
    disputed = desk().disputed(queue)
    waits = f" {counted(disputed, 'student')} must wait, since their points are in conflict." if disputed else ""
    return _saved(Notice(saved + waits, warns=bool(waits)), url_for("pages.group", key=key))


@actions.post("/gone/<key>")
def settle_gone(key: str) -> NextPage:
    _refuse_if_regraded()
    queue = find_queue(key)
    if queue.kind != "gone":
        abort(404, "This check is still in the rubric.")
    if request.form["action"] == "drop":
        saved = gone_checks.drop(desk().author, queue, _typed())
    else:
        saved = gone_checks.move(desk().author, queue, request.form.get("to", ""), _typed())
    here, left = url_for("pages.gone", key=key), bool(desk().book.queues[queue])
    return _saved(Notice(saved, warns=left), here, here if left else url_for("pages.overview"))


@actions.post("/wording/<key>")
def teach(key: str) -> NextPage:
    wording, here = desk().book.wordings[find_wording(key)], url_for("pages.wording", key=key)
    if request.form["action"] == "retry":
        desk().publisher.ask()
        return {"next": here}
    if request.form["action"] == "withdraw":
        teaching.withdraw(desk().author, wording, _typed())
    else:
        teaching.teach(desk(), find_wording(key), request.form, _typed())
    reading = desk().book.decisions.lessons.reading(wording)
    if reading.in_conflict:
        return _saved(Notice("Saved, but somebody has said otherwise since the page was shown.", warns=True), here)
    return _saved(Notice("Saved what this wording means." if reading.meanings else "Withdrew it."), here)


@actions.post("/undo")
def undo() -> NextPage:
    entry = desk().author.undo()
    desk().publisher.ask()
    if entry.lesson:
        queue, desk().notice = waiting_on(entry.lesson.wording), Notice("Undid what you said of this wording.")
        is_listed = desk().book.queues.get(queue)
        return {"next": url_for("pages.wording", key=queue.key) if is_listed else url_for("pages.overview")}
    first, students = entry.rulings[0], {ruling.student for ruling in entry.rulings}
    member = desk().book.members.get(first.student)
    whom = desk().name_of(member) if member and len(students) == 1 else counted(len(students), "student")
    desk().notice = Notice(f"Undid your decision for {whom}, {first.lead or first.check}.")
    elsewhere = url_for("pages.student", handle=member.handle) if member else url_for("pages.overview")
    return {"next": desk().trail.get(entry.id, elsewhere)}


@actions.post("/names")
def toggle_names() -> NextPage:
    desk().hide_names = not desk().hide_names
    return {}


def _typed() -> Typed:
    form = request.form
    comment = form.get("comment", "").replace("\r\n", "\n").strip()
    seen, page = form.get("seen", type=int), form.get("page", "")
    return Typed(form.get("points", "").strip(), comment, seen, page, overrides="everyone" in form)


def _scope_shown(member: Member, verdict: Verdict) -> Scope:
    """The checks that the page said the points were for, whatever another desk has decided since."""
    if "scope" not in request.form:
        return page_scope(member, verdict)
    numbers = request.form["scope"].split("_")
    return Scope.of(member, verdict, [c.id for at, c in enumerate(member.automatic.checks) if str(at) in numbers])


def _is_disputed(member: Member, check: Verdict, scope: Scope) -> bool:
    """Whether the latest action concerned this check, and left it in conflict."""
    is_concerned = any(d.entry.id == desk().author.latest_entry for d in member.decisions.standing(check.id))
    return (is_concerned or check in scope.checks) and member.decisions.in_conflict(check)


def _refuse_if_regraded() -> None:
    if request.form.get("regrades", type=int) != desk().book.regrades:
        raise UserError("The class was graded again since the page was shown. Reload it to see who is on this list.")


def _saved(notice: Notice, here: str, following: str = "") -> NextPage:
    desk().publisher.ask()
    desk().notice = notice
    desk().trail[desk().author.latest_entry] = here
    return {"next": following or here}
