"""Letting in only the browser tab of the person who started the desk.

The token is the first part of every path. A cookie would also be sent to every other port of this machine.
"""

from collections.abc import Callable, Iterable
from hmac import compare_digest
from typing import Any

from werkzeug.wrappers import Request, Response

HOST = "127.0.0.1"
_HEADERS = [
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("Referrer-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
]

Application = Callable[[dict[str, Any], Any], Iterable[bytes]]


def guarded(application: Application, token: str) -> Application:
    def guard(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]], *rest: Any) -> Any:
            return start_response(status, [*headers, *_HEADERS], *rest)

        given, _, path = environ.get("PATH_INFO", "").removeprefix("/").partition("/")
        if not compare_digest(given.encode(), token.encode()) or _is_foreign(Request(environ)):
            refusal = "Open the desk by the address that `playgrade review` printed. It is new at each start.\n"
            return Response(refusal, 403)(environ, start)
        return application({**environ, "SCRIPT_NAME": f"/{token}", "PATH_INFO": f"/{path}"}, start)

    return guard


def _is_foreign(request: Request) -> bool:
    host = request.headers.get("Host", "")
    return (
        host.partition(":")[0] not in (HOST, "localhost")  # another site's name that was pointed at this machine
        or request.headers.get("Origin", f"http://{host}") != f"http://{host}"
        or request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
    )
