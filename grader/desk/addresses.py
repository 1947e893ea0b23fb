"""From a request's address to the things of the class, and back. No address holds a student's name or id."""

from flask import abort, current_app, request, url_for

from grader.desk.desk import Desk
from grader.desk.member import Member, verdict_of
from grader.desk.queues import Queue, QueueItem
from grader.desk.scope import Scope, scope_of
from grader.judge.result import Verdict


def desk() -> Desk:
    current: Desk = current_app.config["DESK"]
    return current


def find_member(handle: str) -> Member:
    return desk().book.by_handle.get(handle) or abort(404, "This student is no longer in the class.")


def find_verdict(member: Member, check_id: str) -> Verdict:
    return verdict_of(member.automatic, check_id) or abort(404, "This check is no longer in the rubric.")


def find_queue(key: str) -> Queue:
    return next((queue for queue in desk().book.queues if queue.key == key), None) or abort(404, "This list is gone.")


def find_wording(key: str) -> Queue:
    queue = find_queue(key)
    return (
        queue if queue.kind == "wording" and desk().book.queues[queue] else abort(404, "Nobody waits on this wording.")
    )


def current_queue() -> Queue | None:
    """The queue that is being worked through. With none, the pages go through one student's checks."""
    return find_queue(key) if (key := request.args.get("queue")) else None


def page_scope(member: Member, verdict: Verdict) -> Scope:
    queue = current_queue()
    return scope_of(member, verdict, partial_credit=queue is not None and queue.kind == "blocked")


def item_url(item: QueueItem, queue: Queue | None = None) -> str:
    handle = desk().book.members[item.student].handle
    return url_for("pages.check", handle=handle, check_id=item.check, queue=queue.key if queue else None)
