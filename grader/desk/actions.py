"""What the desk's forms send. Each answer says where to go next, and is sent only once the decision is on disk."""

from flask import Blueprint, abort, request, url_for

from grader.desk.addresses import current_queue, desk, find_member, find_queue, find_verdict, item_url
from grader.desk.queues import QueueItem
from grader.desk.reviewer import Typed
from grader.errors import UserError
from grader.text.phrasing import counted

NextPage = dict[str, str]
actions = Blueprint("actions", __name__)


@actions.post("/check/<handle>/<path:check_id>")
def decide(handle: str, check_id: str) -> NextPage:
    reviewer, member, queue = desk().reviewer, find_member(handle), current_queue()
    verdict, item = find_verdict(member, check_id), QueueItem(member.id, check_id)
    if request.form["digest"] != member.digest:
        raise UserError("This student's files have changed since the page was shown. Reload it and look again.")
    action = {
        "save": reviewer.give_credit if queue and queue.kind == "blocked" else reviewer.decide,
        "accept": reviewer.accept_offer,
        "restore": reviewer.restore,
    }.get(request.form["action"]) or abort(400)
    outcome = action(member, verdict, _typed())
    here = item_url(item, queue)
    _saved(f"Saved {outcome} for {desk().name_of(member)}, {check_id}.", here)
    if desk().book.conflicted(member, verdict):
        desk().notice += " Somebody else decided this meanwhile, with other points."
        return {"next": here}
    if queue is None:
        return {"next": url_for("pages.student", handle=handle, _anchor=check_id)}
    if action == reviewer.restore:
        return {"next": here}
    if following := desk().place(queue, item).next_waiting:
        return {"next": item_url(following, queue)}
    if desk().book.queues[queue].get(item):
        desk().notice += " It still waits for points."
        return {"next": here}
    desk().notice += " That was the last one on this list."
    return {"next": url_for("pages.overview")}


@actions.post("/group/<key>")
def decide_group(key: str) -> NextPage:
    if request.form.get("regrades", type=int) != desk().book.regrades:
        raise UserError("The class was graded again since the page was shown. Reload it to see who is in this group.")
    outcome = desk().reviewer.decide_group(find_queue(key), _typed(), everyone="everyone" in request.form)
    here = url_for("pages.group", key=key)
    _saved(f"Saved for {outcome}.", here)
    return {"next": here}


@actions.post("/undo")
def undo() -> NextPage:
    entry = desk().reviewer.undo()
    desk().publisher.ask()
    first = entry.rulings[0]
    member = desk().book.members.get(first.student)
    whom = desk().name_of(member) if member and not entry.group else counted(len(entry.rulings), "student")
    desk().notice = f"Undid your decision for {whom}, {first.check}."
    elsewhere = url_for("pages.student", handle=member.handle) if member else url_for("pages.overview")
    return {"next": desk().trail.get(entry.id, elsewhere)}


@actions.post("/names")
def toggle_names() -> NextPage:
    desk().hide_names = not desk().hide_names
    return {}


def _typed() -> Typed:
    comment = request.form.get("comment", "").replace("\r\n", "\n").strip()
    return Typed(request.form.get("points", "").strip(), comment, request.form.get("seen", 0, type=int))


def _saved(notice: str, page: str) -> None:
    desk().publisher.ask()
    desk().notice = notice
    desk().trail[desk().reviewer.latest_entry] = page
