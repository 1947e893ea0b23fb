"""Grading one submission against a rubric."""

import traceback
from collections.abc import Iterator
from contextlib import ExitStack, closing
from functools import partial
from math import floor

from msgspec import Struct, field
from msgspec.structs import replace

from grader.basis import SEEN
from grader.errors import Undecided, Unlucky
from grader.judge.accidents import FOR_A_PERSON
from grader.judge.attempts import lacks_attempt
from grader.judge.doubts import Doubt, doubt_of_code, doubt_of_files, doubt_of_outcomes, doubt_of_reading
from grader.judge.events import events_of
from grader.judge.finding import Finding, failed, review, skipped, waits_on
from grader.judge.missing_modules import missing_module
from grader.judge.oversight import Attempt
from grader.judge.own_code import NEVER_ENDED, CheckFault, call_check
from grader.judge.prelude import doubt_of_prelude
from grader.judge.result import FORMAT, Listing, Result, Verdict, tally
from grader.judge.rubric import BoundCheck, Rubric
from grader.judge.unread_cells import traced
from grader.judge.well_formed import require_finding, require_storable, storable_text
from grader.judge.work import Memory, Work
from grader.run.assemble import program_of
from grader.run.kept_worker import KeptWorker
from grader.run.program import Program
from grader.run.request import Draws
from grader.run.session import Session
from grader.submission.model import Submission
from grader.syntax.source import Source

GRADER_FAULT = "The grader met a fault of its own here, so a person will look at this check. You lose nothing by it."
_READ_AND_NOT_RUN = ("source", "notebook")  # the families of checks that judge what is written


class _Unconfirmed(Exception):
    """A failure seen in a reused worker did not happen again in a fresh process."""


class _File(Struct):
    """One file of the submission while it is being graded."""

    session: Session
    memory: Memory = field(default_factory=Memory)
    problem_reported: bool = False


def grade(rubric: Rubric, submission: Submission, *, confirm: bool = True) -> Result:
    """Without `confirm`, failures are not run again in a fresh process: enough for a search, not for a grade."""
    try:
        return _Grading(rubric, submission, reuse=True, confirm=confirm).result()
    except _Unconfirmed:
        return _Grading(rubric, submission, reuse=False, confirm=confirm).result()


def verdicts_in(session: Session, memory: Memory, rubric: Rubric, submission: Submission) -> Iterator[Verdict]:
    """Unconfirmed verdicts of checks that are all on the session's file. Each is judged when it is asked for."""
    grading = _Grading(rubric, submission, reuse=True, confirm=False)
    grading.files[rubric.checks[0].part.file] = _File(session, memory)
    return (grading.verdicts.setdefault(bound.spec.id, grading._judge(bound)) for bound in rubric.checks)


class _Grading:
    def __init__(self, rubric: Rubric, submission: Submission, *, reuse: bool, confirm: bool) -> None:
        self.rubric = rubric
        self.submission = submission
        self.reuse = reuse
        self.confirm = confirm
        self.files: dict[str, _File] = {}
        self.verdicts: dict[str, Verdict] = {}

    def result(self) -> Result:
        assignment = self.rubric.assignment
        last_checks = {bound.part.file: bound for bound in self.rubric.checks}
        with closing(KeptWorker()) as kept, ExitStack() as sessions:
            for name in last_checks:
                program = program_of(assignment, self.submission, name)
                self.files[name] = _File(sessions.enter_context(Session(program, reuse=self.reuse, kept=kept)))
            for bound in self.rubric.checks:
                verdict = self.verdicts[bound.spec.id] = self._judge(bound)
                program = self.files[bound.part.file].session.program
                if self.confirm and verdict.status != "pass" and lacks_attempt(assignment, bound, program):
                    self.verdicts[verdict.id] = replace(verdict, no_attempt=True)
                if bound is last_checks[bound.part.file]:
                    self.files[bound.part.file].session.close()  # its worker goes on to the next file
        checks = tuple(self.verdicts.values())
        programs = [file.session.program for file in self.files.values()]
        notes = [*self.submission.notes, *(note for program in programs for note in program.source.notes)]
        notes += [note for file in self.files.values() for note in file.memory.notes]
        listings = [listing for program in programs for source in program.sources for listing in listings_of(source)]
        return Result(
            format=FORMAT,
            assignment=assignment.id,
            games=sum(file.session.runs + file.memory.other_games for file in self.files.values()),
            checks=checks,
            notes=tuple(dict.fromkeys(notes)),
            listings=tuple(dict.fromkeys(listings)),
            **tally(checks),
        )

    def _judge(self, bound: BoundCheck) -> Verdict:
        file = self.files[bound.part.file]
        program, unread = file.session.program, None
        try:
            verdict = _verdict(bound, self._held_back(bound, file) or self._find(bound, file), program)
            if bound.is_own:
                require_storable(replace(verdict, replay=None))
            return verdict
        except _Unconfirmed:
            raise
        except Undecided as doubt:
            why, detail, unread = str(doubt), str(doubt) if isinstance(doubt, Unlucky) else "", doubt.unread
        except CheckFault as fault:
            why, detail = NEVER_ENDED if fault.hung else GRADER_FAULT, str(fault)
        except Exception:
            why, detail = GRADER_FAULT, traceback.format_exc()
        return replace(
            _verdict(bound, review(storable_text(why)), program), detail=storable_text(detail), unread=unread
        )

    def _held_back(self, bound: BoundCheck, file: _File) -> Finding | None:
        """The finding of a check that cannot be tried."""
        needed = [self.verdicts[id] for id in bound.spec.after if id in self.verdicts]
        for verdict in needed:
            if verdict.status in ("fail", "skipped"):
                self.verdicts[verdict.id] = replace(verdict, blocks=verdict.status == "fail")
                return skipped(f"This waits for {verdict.id} to pass.")
        for verdict in needed:
            if verdict.status == "review":
                return waits_on(verdict.unread, review(f"This depends on {verdict.id}, which a person has to judge."))
        source = file.session.program.source
        if source.problem and bound.check.needs_code:
            if (self.confirm or source.problem.waits) and (doubt := doubt_of_reading(file.session.program)):
                return review(f"{doubt.why} {FOR_A_PERSON}", line=doubt.line)
            if file.problem_reported:
                return skipped(f"This waits until Python can read {source.name}.")
            file.problem_reported = not bound.spec.hidden  # a student's kit lacks the hidden checks
            return failed(source.problem.message, line=source.problem.line, mistake=source.problem.mistake)
        return None

    def _find(self, bound: BoundCheck, file: _File) -> Finding:
        work = Work(self.rubric.assignment, bound.part, bound.spec, self.submission, file.session, file.memory)
        finding = _called(bound, work).settled(file.memory.basis if bound.is_own else SEEN)
        # A module that is missing may be one of a newer Python's, which only the whole program shows.
        lacks_module = finding.status == "review" and finding.game and missing_module(finding.game.ending)
        if finding.status not in ("fail", "skipped") and not lacks_module:
            return finding
        is_about_text = bound.spec.use.partition(".")[0] in _READ_AND_NOT_RUN
        is_worth_reading = (self.confirm and bound.check.needs_code) or work.source.unreadable
        doubt = (work.learn(_of_reading) if is_worth_reading else None) or doubt_of_files(work.program)
        if doubt := doubt or (None if is_about_text else _of_running(work, finding, file.memory)):
            game, line = finding.game, doubt.line or finding.line
            return review(f"{doubt.why} {FOR_A_PERSON}", game=game, line=line, caption=finding.caption)
        return self._confirmed(finding, file.session, is_about_text) if self.confirm and not lacks_module else finding

    def _confirmed(self, finding: Finding, session: Session, is_about_text: bool) -> Finding:
        """The finding, unless a fresh process or plain Python does otherwise."""
        game = finding.game if finding.status == "fail" else None
        shown = game or (None if is_about_text else next(iter(session.transcripts), None))
        if game and not session.confirms(game):
            if self.reuse:
                raise _Unconfirmed
            why = "The program did not do the same when this game was played again. The first time: "
        elif shown and session.plain_python_differs(shown):
            why = "The program does something else under plain Python, so the fault may be the grader's. Here: "
        else:
            return finding
        return review(why + finding.message, game=finding.game, line=finding.line, caption=finding.caption)


def _called(bound: BoundCheck, work: Work) -> Finding:
    call = partial(bound.check.function, work, **bound.options)
    if not bound.is_own:
        return traced(call(), work.source)
    attempt = Attempt((str(work.assignment.folder), bound.spec.id), work.submission.id, bound.check.seconds)
    finding = call_check(call, attempt)
    require_finding(finding)
    return finding


def _of_reading(work: Work) -> Doubt | None:
    return doubt_of_reading(work.program)


def _of_code(work: Work) -> Doubt | None:
    return doubt_of_code(work.program)


def _of_running(work: Work, finding: Finding, memory: Memory) -> Doubt | None:
    """A finding that shows no game may rest on any run so far."""
    runs = [finding.game] if finding.game else [*work.session.transcripts, *memory.other_runs]
    if work.assignment.prelude and (why := doubt_of_prelude(work, runs[-1].request.draws if runs else Draws())):
        return Doubt(why)
    outcomes = dict.fromkeys(outcome for run in runs for outcome in run.outcomes)
    return doubt_of_outcomes(outcomes, work.program) or work.learn(_of_code)


def _verdict(bound: BoundCheck, finding: Finding, program: Program) -> Verdict:
    spec, game = bound.spec, finding.game
    place = program.locate(finding.line) if finding.line else None
    return Verdict(
        id=spec.id,
        title=bound.title,
        status=finding.status,
        score={"pass": spec.points, "review": None}.get(finding.status, _earned(spec.points, finding)),
        max_score=spec.points,
        message=finding.message,
        line=place.line if place else None,
        transcript=events_of(game, program, finding.line, finding.caption) if game else (),
        file=place.file if place else program.source.name,
        cell=place.cell if place else None,
        code=program.code_at(finding.line) if finding.line else "",
        hint=spec.hint_for(finding.mistake) if finding.status == "fail" else "",
        mistake=finding.mistake,
        hidden=spec.hidden,
        exhibits=finding.exhibits,
        replay=game.request if game else None,
        differences=finding.differences if finding.status == "fail" else (),
        unread=finding.basis.unread if finding.status == "review" else None,
    )


def _earned(points: float, finding: Finding) -> float:
    """What a failure earns: hundredths, and never all the points."""
    return floor(round(points * finding.share * 100, 6)) / 100 if finding.share else 0


def listings_of(source: Source) -> list[Listing]:
    if source.cells is None:
        return [Listing(source.name, source.text)] if source.text else []
    return [Listing(source.name, text, cell.number) for cell, text in zip(source.cells, source.unit_texts, strict=True)]
