"""The desk's pages."""

import re
from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import Any, TypeVar

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.desk import teaching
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
from grader.desk.credit import offer_for
from grader.desk.desk import Place
from grader.desk.groups import decided_alone, group_comment
from grader.desk.member import Member, verdict_of
from grader.desk.queues import QueueItem, group_of, waiting_on
from grader.desk.scope import held_back, shared_scopes
from grader.text.accents import without_accents
from grader.text.unread import SAYS

PAGE_SIZE = 50

T = TypeVar("T")
pages = Blueprint("pages", __name__)


@pages.get("/")
def overview() -> str:
    progress = desk().progress()
    held = desk().book.store.held()
    unfinished = sum(member.waits or member.id in held for member in desk().book.members.values())
    return render_template(
        "desk/overview.html", progress=progress, unfinished=unfinished, **_paged(progress["mistake"])
    )


@pages.get("/queue/<key>")
def start(key: str) -> ResponseReturnValue:
    queue = find_queue(key)
    items, waits = desk().items(queue), desk().book.queues[queue]
    if not items:
        return redirect(url_for(".overview"))
    if queue.kind == "gone":
        return redirect(url_for(".gone", key=key))
    if queue.kind == "wording" and "each" not in request.args:
        return redirect(url_for(".wording", key=key))
    return redirect(item_url(next((item for item in items if waits[item]), items[0]), queue))


@pages.get("/students")
def students() -> str:
    query = request.args.get("find", "").strip()
    members = desk().members()
    if words := _folded(query).split():
        names = ((member, _folded(_searchable(member))) for member in members)
        members = [member for member, name in names if all(word in name for word in words)]
    return render_template("desk/students.html", query=query, **_paged(members))


@pages.get("/student/<handle>")
def student(handle: str) -> str:
    member = find_member(handle)
    return render_template("desk/student.html", member=member, result=desk().full_result(member))


@pages.get("/check/<handle>/<path:check_id>")
def check(handle: str, check_id: str) -> str:
    book, member, queue = desk().book, find_member(handle), current_queue()
    outline, item = find_verdict(member, check_id), QueueItem(member.id, check_id)
    result = desk().full_result(member)
    scope, group = page_scope(member, outline), group_of(outline)
    whole = shared_scopes(member).get(check_id)
    others = held_back(member, outline) if outline.blocks else []
    return render_template(
        "desk/check.html",
        member=member,
        result=result,
        verdict=verdict_of(result, check_id),
        scope=scope,
        scope_key="_".join(str(at) for at, one in enumerate(member.automatic.checks) if one in scope.checks),
        whole=whole if len(scope.checks) == 1 else None,
        outside=[check for check in others if check not in scope.checks],
        offer=offer_for(member.automatic, outline, book.penalty),
        queue=queue,
        place=desk().place(queue, item) if queue else _place_in_rubric(member, item),
        group=group if item in book.queues.get(group, {}) else None,
        earlier=desk().earlier_comments(check_id),
        wordings=[waiting_on(each.unread) for each in member.waited if each.id == check_id and each.unread],
    )


@pages.get("/group/<key>")
def group(key: str) -> str:
    queue = find_queue(key)
    members = desk().members_on(queue)
    if queue.kind != "mistake" or not members:
        abort(404, "Nobody makes this mistake any more.")
    verdict = verdict_of(desk().full_result(members[0]), queue.check)
    rows = [(member, verdict_of(member.decided, queue.check)) for member in members]
    return render_template(
        "desk/group.html",
        queue=queue,
        verdict=verdict,
        alone=sum(decided_alone(member, queue.check) for member in members),
        comment=group_comment(members, queue.check),
        earlier=desk().earlier_comments(queue.check),
        **_paged(rows),
    )


@pages.get("/gone/<key>")
def gone(key: str) -> str:
    queue = find_queue(key)
    members = desk().members_on(queue)
    if queue.kind != "gone" or not members:
        abort(404, "No decision on this check is left.")
    return render_template("desk/gone.html", queue=queue, **_paged(members))


@pages.get("/wording/<key>")
def wording(key: str) -> str:
    queue, publisher = find_wording(key), desk().publisher
    unread, rows = desk().book.wordings[queue], teaching.rows_of(desk(), queue)
    reading = desk().book.decisions.lessons.reading(unread)
    due = {problem for row in rows if reading.meanings and row.automatic.unread for problem in row.member.due}
    if "" in due and not (publisher.busy or publisher.problem):
        publisher.ask()  # the desk at which it was taught may have stopped
    examples = teaching.examples_of(desk(), queue, rows)
    return render_template(
        "desk/wording.html",
        queue=queue,
        unread=unread,
        shown=desk().shown(queue, unread.phrases),
        context=desk().shown(queue, unread.context),
        says=SAYS[unread.kind],
        reading=reading,
        sides=teaching.sides_of(desk(), queue, reading),
        students=len({row.member.id for row in rows}),
        examples=examples,
        shown_openings=teaching.shown_openings(examples),
        failure_of=partial(teaching.failure_of, desk()),
        effect=teaching.effect_of(rows),
        is_regrading=bool(due) and publisher.busy,
        problems=sorted(due - {""}),
        paste=teaching.to_paste(desk()),
        **_paged(rows),
    )


@pages.get("/status")
def status() -> ResponseReturnValue:
    publisher = desk().publisher
    return {"busy": publisher.busy, "problem": publisher.problem, "notices": publisher.notices}


def _place_in_rubric(member: Member, item: QueueItem) -> Place:
    items = [None, *(QueueItem(member.id, check.id) for check in member.automatic.checks), None]
    number = items.index(item)
    return Place(number, len(items) - 2, 0, items[number - 1], items[number + 1], None)


def _searchable(member: Member) -> str:
    return desk().name_of(member) if desk().hide_names else f"{member.name} {member.id}"


def _folded(text: str) -> str:
    return re.sub("['’ʼ]", "", without_accents(text.casefold()))


def _paged(rows: Sequence[T]) -> dict[str, Any]:
    count = max(1, ceil(len(rows) / PAGE_SIZE))
    number = max(1, min(count, request.args.get("page", 1, type=int)))
    shown = rows[(number - 1) * PAGE_SIZE : number * PAGE_SIZE]
    return {"rows": shown, "row_count": len(rows), "page": number, "page_count": count}
