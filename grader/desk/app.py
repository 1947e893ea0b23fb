"""The desk as a web application, and its server."""

import logging
import secrets
import socket
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from flask import Flask, Response, render_template, request
from flask.typing import ResponseReturnValue
from jinja2 import FileSystemLoader
from werkzeug.exceptions import HTTPException
from werkzeug.serving import BaseWSGIServer, make_server

from grader.desk.actions import actions
from grader.desk.addresses import item_url
from grader.desk.desk import Desk
from grader.desk.guard import HOST, guarded
from grader.desk.pages import pages
from grader.desk.queues import Queue, QueueItem
from grader.errors import UserError
from grader.report import html
from grader.report.highlight import highlighted_lines

MAX_REQUEST_BYTES = 200_000
_REFRESH_SECONDS = 1


def create_app(desk: Desk) -> Flask:
    app = Flask("grader.desk")
    app.config.update(DESK=desk, MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES, SEND_FILE_MAX_AGE_DEFAULT=86400)
    _set_up_templates(app, desk)
    app.register_blueprint(pages)
    app.register_blueprint(actions)
    app.register_error_handler(UserError, _refusal)
    app.register_error_handler(HTTPException, _refusal)
    app.before_request(desk.book.refresh)
    app.after_request(_never_stale)
    return app


def open_server(desk: Desk, port: int) -> tuple[BaseWSGIServer, str]:
    """A server that is listening, and the address that lets a browser in."""
    app, token, turn = create_app(desk), secrets.token_urlsafe(18), threading.Lock()

    # Threads keep a browser's idle connections from blocking the server. Requests still take turns.
    def one_at_a_time(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        with turn:
            return app(environ, start_response)

    # A regrade is taken in as it goes, or the first page after it would have to read the whole class.
    def keep_up() -> None:
        while True:
            time.sleep(_REFRESH_SECONDS)
            with turn, suppress(UserError, OSError):  # the next page meets the same error, and shows it
                desk.book.refresh()

    logging.getLogger("werkzeug").setLevel(logging.WARNING)  # its log of requests would hold the token
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        raise UserError(
            f"Cannot listen on port {port}: {error.strerror}. Leave --port out to get a free one."
        ) from None
    with listener:
        port = listener.getsockname()[1]
        server = make_server(HOST, port, guarded(one_at_a_time, token), threaded=True, fd=listener.fileno())
    threading.Thread(target=keep_up, daemon=True).start()
    return server, f"http://{HOST}:{port}/{token}/"


def _set_up_templates(app: Flask, desk: Desk) -> None:
    """The desk's templates extend the reports' own, so that code and games look the same in both."""
    shared = html.environment()
    options = ("finalize", "undefined", "trim_blocks", "lstrip_blocks")
    app.jinja_options = {option: getattr(shared, option) for option in options} | {"extensions": [*shared.extensions]}
    app.jinja_loader = FileSystemLoader([Path(__file__).parent / "templates", html.TEMPLATES])
    app.jinja_env.filters.update(shared.filters)
    app.jinja_env.globals.update(
        shared.globals, desk=desk, item_url=item_url, QueueItem=QueueItem, Queue=Queue, token=secrets.token_hex
    )
    for name in app.jinja_env.list_templates(filter_func=lambda name: name.startswith(("desk/", "macros", "base"))):
        app.jinja_env.get_template(name)  # compiled now, so that no page waits for it
    highlighted_lines("")  # and likewise the lexer


def _refusal(error: Exception) -> ResponseReturnValue:
    message, status = (error.description, error.code or 500) if isinstance(error, HTTPException) else (str(error), 409)
    if request.method == "POST":
        return {"error": message}, status
    return render_template("desk/error.html", message=message), status


def _never_stale(response: Response) -> Response:
    if request.endpoint != "static":
        response.cache_control.no_store = True
    return response
