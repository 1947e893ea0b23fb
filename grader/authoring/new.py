"""Making a new assignment's folder, from the starter or from a solution."""

import json
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from grader.assignment.model import FORMAT
from grader.assignment.reading import FILE_NAME
from grader.assignment.recording import reference_of
from grader.assignment.yaml_file import Origin, yaml_text
from grader.authoring import starter
from grader.authoring.draft.functions import draft_functions
from grader.authoring.draft.game import draft_game
from grader.authoring.draft.program import draft_program
from grader.authoring.draft.rubric import Draft, Entry
from grader.authoring.schema import SCHEMA_FILE
from grader.classroom.files import write_files
from grader.errors import Undecided, UserError
from grader.judge.grading import grade
from grader.judge.result import Verdict
from grader.judge.rubric import load_rubric
from grader.run.assemble import assemble
from grader.run.program import Program
from grader.run.request import Request
from grader.run.session import Session
from grader.submission.model import read_submission
from grader.submission.pick import pick_source

PART = "main"
TOTAL_POINTS = 100
_SCHEMA_LINE = f"# yaml-language-server: $schema={SCHEMA_FILE.name}\n"


@dataclass(frozen=True)
class NewAssignment:
    files: Mapping[str, bytes]
    notes: tuple[str, ...] = ()


def from_starter(name: str) -> NewAssignment:
    rubric = _SCHEMA_LINE + starter.RUBRIC.format(title=json.dumps(name, ensure_ascii=False))
    files = {path: text.encode() for path, text in {FILE_NAME: rubric, **starter.FILES}.items()}
    return NewAssignment({**files, SCHEMA_FILE.name: SCHEMA_FILE.read_bytes()})


def from_solution(name: str, path: Path) -> NewAssignment:
    """An assignment drafted from what a solution does, with only the checks that the solution passes."""
    if path.suffix.lower() != ".py" or path.is_dir():
        raise UserError(f"{path} is not a Python script. Give --from a file that ends in .py.")
    solution = read_submission([path])
    source = pick_source(solution, path.name)
    if source.problem:
        raise UserError(
            f"{path}{f', line {source.problem.line}' if source.problem.line else ''}: {source.problem.message}"
        )
    program = assemble(source, solution)
    draft = _draft(program, path)
    draft.checks["imports"] = {"use": "source.imports", "points": 1, "allow": sorted(program.imports)}
    file = f"{path.stem}.py"
    code = {file: source.text, **{module.name: module.text for module in program.modules.values()}}
    files = {
        f"{folder}/{each}": text.encode() for folder in ("reference", "samples/s01") for each, text in code.items()
    }
    notes = [f"The solution is {draft.kind}."]
    verdicts = _trial({**files, FILE_NAME: _rubric(name, file, draft)})
    for key, verdict in verdicts.items():
        if verdict.status != "pass":
            del draft.checks[key]
            notes.append(f"Left out {verdict.title!r}, which the solution does not pass: {verdict.message}")
    if not draft.checks.keys() - {"runs", "imports"}:
        notes.append("No check on its answers could be drafted, so a person judges them until you add one.")
        draft.checks["answer"] = {"use": "person.review", "points": 14, "title": "Judged by a person"}
    _share_points(draft.checks)
    files |= {
        FILE_NAME: _rubric(name, file, draft),
        SCHEMA_FILE.name: SCHEMA_FILE.read_bytes(),
        "handout.md": _handout(name, file, draft, verdicts).encode(),
        f"template/{file}": (
            draft.template or "# Write your program here. handout.md says what it must do.\n"
        ).encode(),
        "samples/expected.json": _expected(draft),
    }
    return NewAssignment(files, tuple(notes))


def _draft(program: Program, path: Path) -> Draft:
    with Session(program) as session:
        try:
            first = session.run(Request())
            if first.ending.broke:
                what = f"{first.ending.error}: {first.ending.message}" if first.ending.message else "It never finishes"
                raise UserError(f"{path} does not run (line {first.ending.line}). {what}.")
            if first.ending.kind == "waiting":
                draft = draft_game(session) or draft_program(session) or draft_functions(session)
            else:
                draft = draft_functions(session) or draft_program(session)
        except Undecided as doubt:
            raise UserError(f"{path} cannot be tried. {doubt}") from None
    return draft or Draft("a program whose inputs could not be worked out", {})


def _rubric(title: str, file: str, draft: Draft) -> bytes:
    part = {**({"game": draft.game} if draft.game else {}), "checks": draft.checks}
    data = {"format": FORMAT, "title": title, "file": file, "parts": {PART: part}}
    return (_SCHEMA_LINE + yaml_text(data, Origin())).encode()


def _trial(files: Mapping[str, bytes]) -> dict[str, Verdict]:
    with tempfile.TemporaryDirectory(prefix="playgrade-") as folder:
        write_files(Path(folder), files)
        rubric = load_rubric(folder)
        verdicts = grade(rubric, reference_of(rubric.assignment)).checks
    return {verdict.id.removeprefix(f"{PART}."): verdict for verdict in verdicts}


def _share_points(checks: dict[str, Entry]) -> None:
    total = sum(check["points"] for check in checks.values())
    for check in checks.values():
        check["points"] = check["points"] * TOTAL_POINTS // total
    heaviest = max(checks.values(), key=lambda check: check["points"])
    heaviest["points"] += TOTAL_POINTS - sum(check["points"] for check in checks.values())


def _handout(title: str, file: str, draft: Draft, verdicts: Mapping[str, Verdict]) -> str:
    allowed = draft.checks.get("imports", {}).get("allow")
    further = [rule for key, rule in draft.further_rules.items() if key in draft.checks]
    rules = [*draft.rules, *further, f"Import nothing but {', '.join(allowed)}." if allowed else "Import nothing."]
    rows = [
        f"| `{PART}.{key}` | {check['points']} | {check.get('title') or verdicts[key].title} |"
        for key, check in draft.checks.items()
    ]
    steps = [f"{number}. {rule}" for number, rule in enumerate(rules, 1)]
    table = ["| check | points | what it asks |", "|---|---|---|", *rows]
    return "\n".join([f"# {title}", "", f"Write `{file}`.", "", *steps, "", "## Points", "", *table, ""])


def _expected(draft: Draft) -> bytes:
    waiting = [f"{PART}.{key}" for key, check in draft.checks.items() if check["use"] == "person.review"]
    entry = {**({"review": waiting} if waiting else {}), "note": "the solution itself; add a folder for each mistake"}
    return (json.dumps({"s01": entry}, indent=1) + "\n").encode()
