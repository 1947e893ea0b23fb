"""The grader's end of one worker. All that comes back is untrusted, size-capped JSON."""

import marshal
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from grader.run.processes import start_worker
from grader.run.request import Limits, Request
from grader.run.transcript import Ask, Comparison, Draw, Ending, Outcome, Piece, Transcript, Turn

_WireTurn = tuple[tuple[Piece, ...], Ask | None, tuple[Draw, ...], tuple[Comparison, ...]]
_WireOutcome = tuple[Ending, int | None, str | None, str | None, tuple[int, ...]]
_WireRun = tuple[list[int], list[int]]
_decode = msgspec.json.Decoder(tuple[list[_WireTurn], list[_WireOutcome], list[_WireRun], list[int]]).decode
_encode = msgspec.json.Encoder().encode


class WorkerLost(Exception):
    """The worker died, or sent something that is no reply."""


class Connection:
    def __init__(
        self,
        compiled: dict[str, Any],
        files: dict[str, bytes],
        limits: Limits,
        preloaded: tuple[str, ...],
        known_turns: dict[_WireTurn, Turn],
    ) -> None:
        self._known_turns = known_turns
        self._turns: list[Turn] = []
        self._outcomes: list[Outcome] = []
        self._scratch = tempfile.mkdtemp(prefix="playgrade-")
        for name, content in files.items():
            Path(self._scratch, name).write_bytes(content)
        self._worker = start_worker(preloaded)
        self._worker.send(marshal.dumps((self._scratch, compiled, msgspec.to_builtins(limits))))

    def run(self, requests: Sequence[Request], stuck_lines: set[int]) -> list[Transcript]:
        """Run the requests, and add the lines of any loop found endless to `stuck_lines`."""
        turns, outcomes = self._turns, self._outcomes
        try:
            self._worker.send(_encode((requests, sorted(stuck_lines))))
            new_turns, new_outcomes, runs, stuck = _decode(self._worker.receive())
            turns += map(self._turn, new_turns)
            for ending, aside, *rest in new_outcomes:
                outcomes.append(Outcome(ending, None if aside is None else turns[aside], *rest))  # type: ignore[arg-type]
            stuck_lines.update(stuck)
            return [
                Transcript(request, tuple([turns[n] for n in turn_numbers]), tuple([outcomes[n] for n in steps]))
                for request, (turn_numbers, steps) in zip(requests, runs, strict=True)
            ]
        except (EOFError, BrokenPipeError, msgspec.DecodeError, IndexError, ValueError) as error:
            raise WorkerLost from error

    def _turn(self, wire: _WireTurn) -> Turn:
        turn = self._known_turns.get(wire)
        if turn is None:
            turn = self._known_turns[wire] = Turn(*wire, "".join([piece.text for piece in wire[0]]))
        return turn

    def close(self) -> int:
        """End the worker, and give its exit code."""
        code = self._worker.end()
        shutil.rmtree(self._scratch, ignore_errors=True)
        return code
