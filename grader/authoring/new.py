"""Making a new assignment's folder, from the starter or from a solution."""

import json
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import packages_distributions
from pathlib import Path

from grader.assignment.model import FORMAT
from grader.assignment.reading import FILE_NAME
from grader.assignment.recording import reference_of
from grader.assignment.yaml_file import Origin, yaml_text
from grader.authoring import starter
from grader.authoring.draft.choice import draft_of, draft_of_tests
from grader.authoring.draft.findings import MISTAKES, caught, unreached
from grader.authoring.draft.rubric import Draft, Entry
from grader.authoring.draft.solution import Solution
from grader.authoring.draft.student_tests import holds_tests
from grader.authoring.schema import SCHEMA_FILE
from grader.classroom.files import write_files
from grader.errors import Undecided, UserError
from grader.judge.grading import grade
from grader.judge.result import Verdict
from grader.judge.rubric import load_rubric
from grader.paths import require_path
from grader.run.assemble import assemble
from grader.run.program import Program
from grader.run.request import Request
from grader.run.session import Session
from grader.submission.file_names import is_code
from grader.submission.gather import MAX_DATA_BYTES
from grader.submission.model import read_submission
from grader.submission.pick import pick_source
from grader.text.decoding import decode
from grader.text.phrasing import series

PART = "main"
TOTAL_POINTS = 100
MOST_DATA_FILES = 30
_DATA = (".txt", ".csv", ".tsv", ".json", ".jpg", ".jpeg", ".png")
_SCHEMA_LINE = f"# yaml-language-server: $schema={SCHEMA_FILE.name}\n"


@dataclass(frozen=True)
class NewAssignment:
    files: Mapping[str, bytes]
    notes: tuple[str, ...] = ()


def from_starter(name: str) -> NewAssignment:
    rubric = _SCHEMA_LINE + starter.RUBRIC.format(title=json.dumps(name, ensure_ascii=False))
    files = {path: text.encode() for path, text in {FILE_NAME: rubric, **starter.FILES}.items()}
    return NewAssignment({**files, SCHEMA_FILE.name: SCHEMA_FILE.read_bytes()})


def from_solution(
    name: str, path: Path, examples: Sequence[str] = (), handout: Path | None = None, mistakes: int = MISTAKES
) -> NewAssignment:
    """An assignment drafted from what a solution does, with only the checks that the solution passes."""
    if path.suffix.lower() != ".py" or path.is_dir():
        raise UserError(f"{path} is not a Python script. Give --from a file that ends in .py.")
    require_path(path)
    text, data = _read_handout(handout, path), _data_beside(path)
    program = _read_program(path, data)
    draft = _draft(program, path, partial(Solution, data=data, examples=examples, handout=text))
    code = {each.name: each.text for each in (*program.sources[1:], *draft.sources)} | {path.name: program.source.text}
    files = {
        f"{folder}/{each}": text.encode() for folder in ("reference", "samples/s01") for each, text in code.items()
    }
    files |= {each: data[each] for each in draft.support}
    notes = [f"The solution is {draft.kind}.", *draft.notes]
    notes += [f"Students get these files: {series(draft.support)}."] * bool(draft.support)
    verdicts = _trial({**files, FILE_NAME: _rubric(name, path.name, draft)}) if draft.checks else {}
    for key, verdict in verdicts.items():
        if verdict.status != "pass":
            del draft.checks[key]
            notes.append(f"Left out {verdict.title!r}, which the solution does not pass: {verdict.message}")
    if draft.tests and verdicts.keys() - draft.checks.keys():
        # Students are no longer held to the solution's functions, so their tests need not fit its module.
        draft.checks.pop("catches", None)
    is_graded = any(key != "runs" and _part_of(check, draft) == PART for key, check in draft.checks.items())
    if not is_graded:
        notes.append("No check on its answers could be drafted, so a person judges them. Try giving an --example.")
        draft.checks["answer"] = {"use": "person.review", "points": 3, "title": "Judged by a person"}
    _share_points(draft.checks)
    stub = "# Write your {} here. handout.md says what it must do.\n"
    files |= {
        FILE_NAME: _rubric(name, path.name, draft),
        SCHEMA_FILE.name: SCHEMA_FILE.read_bytes(),
        "handout.md": (text or _handout(name, path.name, draft, verdicts)).encode(),
        f"template/{path.name}": (draft.template or stub.format("code")).encode(),
        **({f"template/{draft.tests}": stub.format("test code").encode()} if draft.tests else {}),
        "samples/expected.json": _expected(draft),
    }
    notes += unreached(program.source, draft.reached) if is_graded else ()
    if is_graded and mistakes:
        with _laid_out(files) as folder:
            notes += caught(folder, mistakes)
    return NewAssignment(files, tuple(notes))


def _read_program(path: Path, data: Mapping[str, bytes]) -> Program:
    submission = read_submission([path])
    source = pick_source(submission, path.name)
    if problem := source.problem:
        raise UserError(f"{path}{f', line {problem.line}' if problem.line else ''}: {problem.message}")
    program = assemble(source, submission, data)
    libraries = program.libraries - {"pytest"}
    owners = packages_distributions() if libraries else {}
    if missing := sorted(libraries - owners.keys()):
        raise UserError(f"{path} imports {series(missing)}, which is neither beside it nor installed.")
    return replace(program, requires=tuple(sorted({owners[name][0] for name in libraries})))


def _read_handout(given: Path | None, solution: Path) -> str:
    path = given or solution.with_name("handout.md")
    try:
        return decode(path.read_bytes())[0] if given or path.is_file() else ""
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.") from None


def _data_beside(solution: Path) -> dict[str, bytes]:
    """The files that it may turn out to read."""
    code, found = solution.read_bytes(), dict[str, bytes]()
    for path in sorted(solution.parent.iterdir()):
        is_data = path.suffix.lower() in _DATA or (not is_code(path.name) and path.name.encode() in code)
        with suppress(OSError):
            if is_data and path.is_file() and path.stat().st_size <= MAX_DATA_BYTES and len(found) < MOST_DATA_FILES:
                found[path.name] = path.read_bytes()
    return found


def _draft(program: Program, path: Path, solution_of: Callable[[Session], Solution]) -> Draft:
    if holds_tests(program.source):
        if not program.modules:
            raise UserError(f"{path} holds tests, but the module that they test is not beside it.")
        return draft_of_tests(program)
    beside = (path.with_name(name) for name in (f"test_{path.name}", f"{path.stem}_test.py"))
    tests = next((_read_program(each, {}) for each in beside if each.is_file()), None)
    with Session(program) as session:
        try:
            ending = session.run(Request()).ending
            draft = draft_of(solution_of(session), tests)
        except Undecided as doubt:
            raise UserError(f"{path} cannot be tried. {doubt}") from None
    if not draft.checks and ending.broke and not program.names & {"argv", "open"}:
        what = f"{ending.error}: {ending.message}" if ending.message else "It never finishes"
        raise UserError(f"{path} does not run (line {ending.line}). {what}.")
    return draft


def _part_of(check: Entry, draft: Draft) -> str:
    return "tests" if draft.tests and check["use"].startswith("tests.") else PART


def _rubric(title: str, file: str, draft: Draft) -> bytes:
    parts: dict[str, Entry] = {PART: {"game": draft.game, "quiz": draft.quiz}, "tests": {"file": draft.tests}}
    for key, check in draft.checks.items():
        parts[_part_of(check, draft)].setdefault("checks", {})[key] = check
    data = {"format": FORMAT, "title": title, "file": file, "requires": draft.requires, "support": draft.support}
    data["parts"] = {name: _filled(part) for name, part in parts.items() if "checks" in part}
    return (_SCHEMA_LINE + yaml_text(_filled(data), Origin())).encode()


def _filled(entry: Entry) -> Entry:
    return {key: value for key, value in entry.items() if value}


@contextmanager
def _laid_out(files: Mapping[str, bytes]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="playgrade-") as folder:
        write_files(Path(folder), files)
        yield Path(folder)


def _trial(files: Mapping[str, bytes]) -> dict[str, Verdict]:
    with _laid_out(files) as folder:
        rubric = load_rubric(str(folder))
        verdicts = grade(rubric, reference_of(rubric.assignment)).checks
    return {verdict.id.partition(".")[2]: verdict for verdict in verdicts}


def _share_points(checks: dict[str, Entry]) -> None:
    total = sum(check["points"] for check in checks.values())
    for check in checks.values():
        check["points"] = check["points"] * TOTAL_POINTS // total
    heaviest = max(checks.values(), key=lambda check: check["points"])
    heaviest["points"] += TOTAL_POINTS - sum(check["points"] for check in checks.values())


def _handout(title: str, file: str, draft: Draft, verdicts: Mapping[str, Verdict]) -> str:
    further = [rule for key, rule in draft.further_rules.items() if key in draft.checks]
    rules = [*draft.rules, *further]
    rows = [
        f"| `{_part_of(check, draft)}.{key}` | {check['points']} | {check.get('title') or verdicts[key].title} |"
        for key, check in draft.checks.items()
    ]
    steps = [f"{number}. {rule}" for number, rule in enumerate(rules, 1)]
    table = ["| check | points | what it asks |", "|---|---|---|", *rows]
    return "\n".join([f"# {title}", "", f"Write `{file}`.", "", *steps, "", "## Points", "", *table, ""])


def _expected(draft: Draft) -> bytes:
    waiting = [f"{PART}.{key}" for key, check in draft.checks.items() if check["use"] == "person.review"]
    entry = {**({"review": waiting} if waiting else {}), "note": "the solution itself; add a folder for each mistake"}
    return (json.dumps({"s01": entry}, indent=1) + "\n").encode()
