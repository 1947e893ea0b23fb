"""The grader's end of one worker. All that comes back is untrusted, size-capped JSON."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any

import msgspec

from grader.run import scratch
from grader.run.backends.backend import Look, Worker
from grader.run.request import Limits, Request
from grader.run.transcript import Answered, Ask, Comparison, Draw, Ending, Outcome, Piece, Transcript, Turn
from grader.run.watchdog import Watchdog, WorkerLost
from grader.run.worker.channel import HEADER_BYTES, PLAIN_RUN, PROGRAM, REQUESTS, framed

MAX_REPLY_BYTES = 32_000_000
MAX_LAST_WORDS = 20_000
_LAST_WORDS = (b"Fata", b"Stac", b"Curr", b"Wind", b"Time")  # how faulthandler's reports begin
_SLACK_SECONDS = 0.7  # over the worker's own timers, which name the line and so should come first

MAX_PLAIN_BYTES = 2_000_000
FOLDER_NAME = b"/submission"  # stands for the scratch folder, whose real path differs from worker to worker

_Index = Annotated[int, msgspec.Meta(ge=0, le=2**31)]
_WireTurn = tuple[tuple[Piece, ...], Ask | None, tuple[Draw, ...], tuple[Comparison, ...], Answered]
_WireOutcome = tuple[Ending, _Index | None, str | None, str | None, tuple[_Index, ...], _Index, str | None, str, bool]
_WireRun = tuple[list[_Index], list[_Index]]
_decode = msgspec.json.Decoder(tuple[list[_WireTurn], list[_WireOutcome], list[_WireRun], list[_Index]]).decode
_encode = msgspec.json.Encoder().encode


class Connection:
    def __init__(
        self,
        worker: Worker,
        program: bytes,
        limits: Limits,
        known_turns: dict[_WireTurn, Turn],
        import_seconds: float = 0.0,
    ) -> None:
        """`program` is the marshalled pair that `Executor.load` takes."""
        self.worker = worker
        self._known_turns = known_turns
        self._limits = limits
        self._import_seconds = import_seconds
        self._turns: list[Turn] = []
        self._outcomes: list[Outcome] = []
        self._unsent = framed(PROGRAM + program)
        # The worker holds a program to the real quota, and can name the line.
        self._quota = scratch.quota(worker.folder.files or {}, 2)
        self._watchdog: Watchdog | None = None

    def run(
        self, requests: Sequence[Request], shortcuts: list[Any], stuck_lines: set[int], asleep_seconds: float
    ) -> list[Transcript]:
        """Run the first requests: one at least, and all unless that takes long.

        The lines of any loop found endless are added to `stuck_lines`.
        """
        cpu_seconds = self._limits.cpu_seconds * max([len(request.steps) for request in requests]) + _SLACK_SECONDS
        look = self._send(framed(REQUESTS + _encode((requests, shortcuts))), cpu_seconds, asleep_seconds)
        reply = self._without_folder(self._receive(look))
        if self.worker.folder.is_over(self._quota):
            raise WorkerLost("disk")
        try:
            new_turns, new_outcomes, runs, stuck = _decode(reply)
            transcripts = self._unpack(requests, new_turns, new_outcomes, runs)
        except (msgspec.DecodeError, IndexError, ValueError, RecursionError):
            raise WorkerLost from None
        stuck_lines.update(stuck[:1000])
        return transcripts

    def run_plainly(self, request: Request, cpu_seconds: float, asleep_seconds: float) -> bytes:
        """All that the program writes, until it ends or meets a limit. The worker's pipes are its standard streams."""
        output = bytearray()
        typed = "".join(f"{line}\n" for line in request.lines).encode(errors="replace")
        with suppress(WorkerLost):
            look = self._send(
                framed(PLAIN_RUN + _encode((request, cpu_seconds))) + typed,
                cpu_seconds + _SLACK_SECONDS,
                asleep_seconds,
            )
            self.worker.end_input()
            while len(output) < MAX_PLAIN_BYTES and (chunk := self.worker.read(look)):
                output += chunk
                look()
        return self._without_folder(bytes(output))

    def _send(self, message: bytes, cpu_seconds: float, asleep_seconds: float) -> Look:
        cpu_seconds += self._import_seconds
        self._watchdog = Watchdog(self.worker, self._quota, self._limits.memory_mb, cpu_seconds, asleep_seconds)
        with suppress(BrokenPipeError):
            self.worker.write(self._unsent + message, self._watchdog.look)
        self._unsent = b""
        return self._watchdog.look

    def _without_folder(self, data: bytes) -> bytes:
        path = self.worker.folder.path.encode(errors="replace")
        # A repr doubles each backslash of a Windows path, and so does JSON.
        for spelling in {path.replace(b"\\", b"\\" * count) for count in (1, 2, 4)}:
            data = data.replace(spelling, FOLDER_NAME)
        return data

    @property
    def cpu_seconds(self) -> float:
        """What the last batch took, if it took long enough to be looked at."""
        return self._watchdog.cpu_seen if self._watchdog else 0.0

    def _receive(self, look: Look) -> bytes:
        data = bytearray()
        while chunk := self.worker.read(look):
            data += chunk
            if len(data) < HEADER_BYTES:
                continue
            size = HEADER_BYTES + int.from_bytes(data[:HEADER_BYTES], "big")
            if data.startswith(_LAST_WORDS) and len(data) < MAX_LAST_WORDS:
                self.worker.end_input()  # on Windows a worker may outlive its last words, and would wait for more
                continue
            if size > MAX_REPLY_BYTES or len(data) > size:
                break
            if len(data) == size:
                return bytes(data[HEADER_BYTES:])
        last_words = bytes(data[:MAX_LAST_WORDS])
        raise WorkerLost(self._watchdog.cause_of(last_words) if self._watchdog else "died", last_words)

    def _unpack(
        self,
        requests: Sequence[Request],
        new_turns: list[_WireTurn],
        new_outcomes: list[_WireOutcome],
        runs: list[_WireRun],
    ) -> list[Transcript]:
        turns, outcomes = self._turns, self._outcomes
        turns += map(self._turn, new_turns)
        for ending, aside, *rest in new_outcomes:
            outcomes.append(Outcome(ending, None if aside is None else turns[aside], *rest))  # type: ignore[arg-type]
        if not 0 < len(runs) <= len(requests):
            raise ValueError("not an answer to these requests")
        return [
            _plausible(Transcript(request, tuple([turns[n] for n in played]), tuple([outcomes[n] for n in steps])))
            for request, (played, steps) in zip(requests, runs, strict=False)
        ]

    def _turn(self, wire: _WireTurn) -> Turn:
        turn = self._known_turns.get(wire)
        if turn is None:
            turn = self._known_turns[wire] = Turn(*wire[:4], "".join([piece.text for piece in wire[0]]), wire[4])
        return turn


def _plausible(transcript: Transcript) -> Transcript:
    """Later steps rely on a transcript's shape, so one that no run can have is refused here."""
    request, turns, outcomes = transcript.request, transcript.turns, transcript.outcomes
    if not (0 < len(turns) <= len(request.lines) + 1 and 0 < len(outcomes) <= len(request.steps)):
        raise ValueError("too many or too few turns or steps")
    is_waiting = outcomes[-1].ending.kind == "waiting" and outcomes[-1].aside is None
    for turn in turns if is_waiting else turns[:-1]:
        if turn.ask is None:
            raise ValueError("a turn that should end in a question")
    return transcript
