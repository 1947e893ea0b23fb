"""Canned replies for `urllib` and `requests`. They stand in for the connection, and the libraries do the rest."""

import errno
import io
import json
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from grader.run.worker.names import CONNECTION_FAILS
from grader.run.worker.recorder import Recorder


class Web:
    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self.replies: Sequence[Any] = ()  # see request.Reply

    def answer_urllib(self) -> None:
        library = import_module("urllib.request")
        real_open, reply_to = library.AbstractHTTPHandler.do_open, self._reply_to

        def do_open(handler: Any, _: object, request: Any, **__: object) -> Any:
            class Connection(library.http.client.HTTPConnection):  # type: ignore[misc,name-defined]
                def connect(self) -> None:
                    self.sock = reply_to(request.full_url)

            return real_open(handler, Connection, request)

        def ftp_open(handler: object, request: Any) -> NoReturn:
            raise library.URLError(self._unanswered())

        library.AbstractHTTPHandler.do_open, library.FTPHandler.ftp_open = do_open, ftp_open
        # Some systems look a host up to choose its proxy.
        vars(library).update(getproxies=dict, proxy_bypass=lambda host: True)

    def answer_requests(self) -> None:
        library = import_module("requests.adapters")

        def send(adapter: Any, request: Any, *_: object, **__: object) -> Any:
            try:
                wire = self._reply_to(request.url)
            except OSError as error:
                raise library.ConnectionError(error, request=request) from None
            reply = import_module("http.client").HTTPResponse(wire, method=request.method)
            reply.begin()
            head = {"headers": reply.getheaders(), "status": reply.status, "reason": reply.reason}
            raw = import_module("urllib3").HTTPResponse(
                reply, **head, preload_content=False, decode_content=False, request_method=request.method
            )
            return adapter.build_response(request, raw)

        library.HTTPAdapter.send = send

    def _reply_to(self, url: str) -> "_Wire":
        """The connection to this address. Raises OSError if there is none."""
        spellings = url, import_module("urllib.parse").unquote_plus(url)
        for address, status, body in self.replies:
            if any(address in spelling for spelling in spellings):
                if not status:
                    raise ConnectionRefusedError(errno.ECONNREFUSED, CONNECTION_FAILS)
                return _Wire(status, body)
        raise self._unanswered()

    def _unanswered(self) -> OSError:
        self._recorder.withheld = "uses the network for an address to which the assignment gives no reply"
        return OSError(errno.ENETUNREACH, "Network is unreachable")


class _Wire:
    """As much of a socket as `http.client` uses."""

    def __init__(self, status: int, body: str) -> None:
        content, reason = body.encode(errors="replace"), import_module("http.client").responses.get(status, "")
        head = f"Content-Type: {_kind_of(body)}; charset=utf-8\r\nContent-Length: {len(content)}"
        self._reply = f"HTTP/1.1 {status} {reason}\r\n{head}\r\n\r\n".encode() + content

    def makefile(self, mode: str) -> io.BufferedReader:
        return io.BufferedReader(io.BytesIO(self._reply))

    def sendall(self, data: bytes) -> None:
        return None

    def close(self) -> None:
        return None


def _kind_of(body: str) -> str:
    try:
        json.loads(body)
    except ValueError:
        return "text/html" if body.lstrip().startswith("<") else "text/plain"
    return "application/json"
