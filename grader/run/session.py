"""Running one program many times. `Session.run` is a pure function of its request, so results are cached."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from grader.run.deadline import waits_for_program
from grader.run.kept_worker import KeptWorker
from grader.run.program import Program
from grader.run.request import Limits, Request
from grader.run.second_opinion import differs, is_worth_asking, plain_request, seconds_for
from grader.run.shortcuts import WITNESSES_FOR_A_TRAP, Hazard, Shortcuts
from grader.run.transcript import Ending, Outcome, Transcript, Turn
from grader.run.workers import Died, Workers

_SILENCE = Turn((), None, (), (), "")
_SOUND_RUNS_TO_TRY = 30  # before a line becomes a trap


class Session:
    def __init__(
        self,
        program: Program,
        limits: Limits = Limits(),  # noqa: B008
        *,
        reuse: bool = True,
        kept: KeptWorker | None = None,
        is_tentative: bool = False,
    ) -> None:
        """With `reuse=False` every run gets a fresh process, whatever the program looks like."""
        self.program = program
        self.limits = limits
        self.is_tentative = is_tentative  # its verdicts only steer a search, so a failure needs no doubting
        self._one_by_one = False  # after a death, to see whose it is
        self._shortcuts = Shortcuts(careful=not reuse, hasty=is_tentative)
        self._workers = Workers(program, limits, self._shortcuts.stuck_lines, kept)
        self._reuse = reuse and self._workers.can_share
        self._transcripts: dict[Request, Transcript] = {}
        self._confirmed: dict[Request, Transcript] = {}
        self._plain_differs: dict[object, bool] = {}

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @waits_for_program
    def close(self) -> None:
        self._workers.close()

    @property
    def runs(self) -> int:
        return len(self._transcripts)

    @property
    def requests(self) -> list[Request]:
        """All that it has run, in order."""
        return list(self._transcripts)

    @property
    def transcripts(self) -> list[Transcript]:
        return list(self._transcripts.values())

    def run(self, request: Request) -> Transcript:
        return self._transcripts.get(request) or self.run_many([request])[0]

    def run_many(self, requests: Sequence[Request]) -> list[Transcript]:
        """The transcripts of these requests, in order. One batch costs far less than its requests one by one."""
        known = self._transcripts
        missing = list(dict.fromkeys(requests))
        while missing := [request for request in missing if request not in known]:
            self._add_some(missing)
        return [known[request] for request in requests]

    @contextmanager
    def trying_out(self) -> Iterator[None]:
        """For made-up input, on which a sound loop may run very long. It is not cut short for that in later runs."""
        known = set(self._shortcuts.stuck_lines)
        try:
            yield
        finally:
            self._shortcuts.stuck_lines.intersection_update(known)

    @waits_for_program
    def confirms(self, transcript: Transcript) -> bool:
        """Whether another process, with no traps and with far more patience, does the same."""
        request = transcript.request
        if request not in self._confirmed:
            self._confirmed[request] = self._run_alone(request, self._shortcuts.to_confirm(), fresh=not self._reuse)
        again = self._confirmed[request]
        if again.ending.kind == transcript.ending.kind == "limit":  # the last turn was cut off at some other point
            return [turn.text for turn in again.turns[:-1]] == [turn.text for turn in transcript.turns[:-1]]
        return again.same_as(transcript)

    @waits_for_program
    def plain_python_differs(self, transcript: Transcript) -> bool:
        """Whether the program does otherwise with real pipes and no hooks, so that the fault is the grader's."""
        is_simple = self._workers.is_isolated and not self.program.imports & {"sys", "os", "subprocess"}
        is_proven = self._confirmed.get(transcript.request, transcript).outcomes[-1].repeats
        if is_proven or not is_worth_asking(transcript, is_simple=is_simple):
            return False
        # A loop that seems endless is waited for once.
        key = transcript.ending.line if transcript.ending.kind == "limit" else transcript.request
        if key not in self._plain_differs:
            output = self._workers.run_plainly(plain_request(transcript), seconds_for(transcript, self.limits))
            self._plain_differs[key] = differs(transcript, output)
        return self._plain_differs[key]

    @waits_for_program
    def _add_some(self, requests: list[Request]) -> None:
        self._workers.check_budget()
        for transcript in self._run_some(requests):
            self._transcripts[transcript.request] = transcript
            # A run that is cut short might not show what was withheld from it.
            if transcript.ending.broke and not any(outcome.withheld for outcome in transcript.outcomes):
                self._learn_from(transcript)

    def _run_some(self, requests: list[Request]) -> list[Transcript]:
        """Transcripts of the first requests, or none if a worker was lost and the caller should try again."""
        if not self._reuse:
            return [self._run_alone(requests[0], self._shortcuts.usual())]
        batch = requests[:1] if self._one_by_one else requests
        try:
            return self._workers.run_shared(batch, self._shortcuts.usual())
        except TimeoutError:
            self._reuse = False
        except Died as death:
            if death.was_killed:
                self._reuse = False
                return []
            if len(batch) == 1:
                return [self._after_death(batch[0], death.ending)]
            if not self._shortcuts.hazards:
                self._shortcuts.learn(death.ending)
            self._one_by_one = True
        return []

    def _run_alone(self, request: Request, shortcuts: list[Any], *, fresh: bool = True) -> Transcript:
        try:
            return self._workers.run_alone(request, shortcuts, fresh=fresh)
        except Died as death:
            return self._after_death(request, death.ending)

    def _after_death(self, request: Request, ending: Ending) -> Transcript:
        hazards = self._shortcuts.hazards
        if ending.error == "cpu" and ending.line in hazards:
            ending = replace(hazards[ending.line].ending, stack=ending.stack)
        elif ending.error == "cpu" and hazards:  # a hazard's short time ran out in some other line
            try:
                return self._workers.run_alone(request, self._shortcuts.unhurried())
            except Died as death:
                ending = death.ending
        self._shortcuts.learn(ending)
        # A dead worker takes its record with it. A run that stops just short of the fatal line has it all.
        trapped = self._with_trap([request], ending) if ending.line else []
        if trapped and _ended_at(trapped[0], ending):
            read = replace(request, lines=trapped[0].typed)
            if read == request or self.run(read).ending.broke:
                return trapped[0]
        # Otherwise a run with one line fewer shows all but the last turn.
        before: tuple[Turn, ...] = ()
        if request.lines:
            shorter = self._longest_survivor(request)
            before = shorter.turns if shorter else ()
        return Transcript(request, (*before, _SILENCE), (Outcome(ending),))

    def _longest_survivor(self, request: Request) -> Transcript | None:
        """The run with most of these lines that lives to ask for another, found by bisection."""
        survivor, low, high = None, 0, len(request.lines) - 1
        count = high  # the likeliest
        while low <= high:
            shorter = replace(request, lines=request.lines[:count])
            try:
                found = self._transcripts.get(shorter) or self._workers.run_alone(shorter, self._shortcuts.usual())
            except Died:
                found = None
            if found and found.ending.kind == "waiting":
                survivor, low = found, count + 1
            else:
                high = count - 1
            count = (low + high) // 2
        return survivor

    def _learn_from(self, transcript: Transcript) -> None:
        hazard = self._shortcuts.learn(transcript.ending)
        if hazard is None or self._shortcuts.careful or len(hazard.witnesses) >= WITNESSES_FOR_A_TRAP:
            return
        hazard.witnesses.append(transcript)
        if len(hazard.witnesses) == WITNESSES_FOR_A_TRAP and self._is_always_fatal(hazard):
            hazard.is_trap, self._one_by_one = True, False

    def _is_always_fatal(self, hazard: Hazard) -> bool:
        """Whether a trap in its line changes none of the runs so far, as far as a sample shows."""
        sound = [transcript for transcript in self._transcripts.values() if not transcript.ending.broke]
        sample = [*hazard.witnesses, *sound[:: len(sound) // _SOUND_RUNS_TO_TRY + 1]]
        trapped = self._with_trap([transcript.request for transcript in sample], hazard.ending)
        return list(map(_outline, trapped)) == list(map(_outline, sample))

    def _with_trap(self, requests: list[Request], ending: Ending) -> list[Transcript]:
        """The transcripts with a trap in the ending's line. There are fewer if a worker is lost even so."""
        shortcuts, done = self._shortcuts.with_trap(ending), list[Transcript]()
        try:
            while rest := requests[len(done) :]:
                if self._reuse:
                    done += self._workers.run_shared(rest, shortcuts)
                else:
                    done.append(self._workers.run_alone(rest[0], shortcuts))
        except (Died, TimeoutError):
            pass
        return done


def _ended_at(transcript: Transcript, ending: Ending) -> bool:
    return any(
        (outcome.ending.error, outcome.ending.line) == (ending.error, ending.line) for outcome in transcript.outcomes
    )


def _outline(transcript: Transcript) -> object:
    return len(transcript.turns), [(outcome.ending.kind, outcome.ending.error) for outcome in transcript.outcomes]
