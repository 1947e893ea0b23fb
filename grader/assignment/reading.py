"""Reading assignment.yaml. A check's own options are validated later, against its function (judge/rubric.py)."""

import ast
import re
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, structs

from grader.assignment.levels import read_levels
from grader.assignment.model import FORMAT, WIDE, Assignment, CheckSpec, GameEntry, GameRules, Part, Points
from grader.assignment.quiz import QuizEntry, read_quiz
from grader.assignment.requirements import read_requirements
from grader.assignment.validate import convert, shown
from grader.assignment.yaml_file import Origin, read_yaml
from grader.errors import suggestion
from grader.text.vocabulary import ENGLISH, LANGUAGES, list_named, list_names

FILE_NAME = "assignment.yaml"
MAX_SUPPORT_BYTES = 5_000_000
NAME_PATTERN = r"^[\w-]+$"
_OTHERWISE = "otherwise"  # the key of the hint for any other mistake

FileName = Annotated[str, Meta(pattern=r"^[^/\\]+\.(py|ipynb)$", description="a name such as game.py, or '*.ipynb'")]
PythonVersion = Annotated[
    str, Meta(pattern=r"^3\.[1-9]\d(\.\d+)?$", description="a version from 3.10 on, such as 3.12")
]
Hints = Annotated[dict[str, str], Meta(description="a mapping from words in a mistake's name to its hint")]


class CheckEntry(Struct, frozen=True):
    """The keys that every check has."""

    use: Annotated[str, Meta(description="the name of a check, such as compare.function")]
    points: Points
    after: tuple[str, ...] = ()
    title: str = ""
    hint: str | Hints = ""
    hidden: bool = False


class PartEntry(Struct, frozen=True, forbid_unknown_fields=True):
    """One file of the submission, and the checks on it."""

    checks: Annotated[dict[str, dict[str, Any]], Meta(min_length=1)]
    file: FileName | None = None
    game: GameEntry | None = None
    quiz: QuizEntry | None = None


class AssignmentFile(Struct, frozen=True, forbid_unknown_fields=True):
    """A Playgrade assignment."""

    title: str
    parts: Annotated[dict[str, PartEntry], Meta(min_length=1)]
    format: Annotated[int, Meta(ge=1, le=FORMAT)] = FORMAT
    file: FileName | None = None
    words: dict[str, tuple[str, ...]] = {}
    support: tuple[str, ...] = ()
    prelude: str = ""
    repairs: Literal["nudge", "show"] = "nudge"
    language: Annotated[str, Meta(description="a code such as pl")] = ENGLISH
    python: PythonVersion | None = None
    requires: tuple[str, ...] = ()


def read_assignment(folder: Path, reference: Path, template: Path) -> Assignment:
    data, at = read_yaml(folder / FILE_NAME)
    version = data.get("format") if isinstance(data, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise (at / "format").error(
            f"found format {version}, but this Playgrade reads format {FORMAT}; upgrade Playgrade."
        )
    entry: AssignmentFile = convert(data, AssignmentFile, at)
    parts = tuple(_part(name, part, entry.file, at / "parts" / name) for name, part in entry.parts.items())
    _check_order([check for part in parts for check in part.checks])
    _check_prelude(entry.prelude, at / "prelude")
    support = _support(folder, entry.support, at / "support")
    _check_words(entry.words, at / "words")
    settings = entry.words, support, entry.prelude, entry.repairs, _language(entry.language, at / "language")
    python = ".".join((entry.python or "").split(".")[:2])
    requires = read_requirements(entry.requires, at / "requires")
    return Assignment(folder.name, entry.title, folder, reference, template, parts, *settings, python, requires)


def _check_words(words: dict[str, tuple[str, ...]], at: Origin) -> None:
    for name in words:
        if list_named(name) is None:
            advice = suggestion(name, list_names()) or f" Use one of {', '.join(list_names())}."
            raise (at / name).error(f"found the unknown word list {name}.{advice}")


def _language(code: str, at: Origin) -> str:
    language = re.split("[-_]", code.lower())[0]  # pt-BR is pt
    if language not in LANGUAGES:
        raise at.error(f"found {shown(code)}; use one of {', '.join(LANGUAGES)}, or leave it out and add `words`.")
    return language


def _part(name: str, entry: PartEntry, default_file: str | None, at: Origin) -> Part:
    _check_name(name, at)
    file = entry.file or default_file
    if file is None:
        raise at.error("file is missing; give the name of the student's file, such as game.py.")
    if entry.game and entry.quiz:
        raise (at / "quiz").error("found both a game and a quiz; give each a part of its own.")
    game = _game(entry.game, at / "game") if entry.game else None
    quiz = read_quiz(entry.quiz, at / "quiz") if entry.quiz else None
    checks = tuple(_check(name, key, data, at / "checks" / key) for key, data in entry.checks.items())
    return Part(name, file, checks, game, quiz)


def _check(part: str, name: str, data: dict[str, Any], at: Origin) -> CheckSpec:
    _check_name(name, at)
    common = {key: value for key, value in data.items() if key in CheckEntry.__struct_fields__}
    options = {key: value for key, value in data.items() if key not in common}
    for key in options:
        if missing := suggestion(key, {"use", "points"} - common.keys()):
            raise (at / key).error(f"found the unknown key {key}.{missing}")
    entry: CheckEntry = convert(common, CheckEntry, at)
    after = tuple(id if "." in id else f"{part}.{id}" for id in entry.after)
    points = int(entry.points) if entry.points.is_integer() else entry.points
    hints = dict(entry.hint) if isinstance(entry.hint, dict) else {_OTHERWISE: entry.hint}
    hint = hints.pop(_OTHERWISE, "")
    return CheckSpec(f"{part}.{name}", entry.use, points, after, entry.title, hint, entry.hidden, options, at, hints)


def _check_name(name: str, at: Origin) -> None:
    if not re.fullmatch(NAME_PATTERN, name):
        raise at.error(f"found the name {shown(name)}; use letters, digits, - and _ only.")


def _check_order(checks: list[CheckSpec]) -> None:
    earlier: dict[str, CheckSpec] = {}
    for check in checks:
        at = check.origin / "after"
        for id in check.after:
            if id not in earlier:
                allowed = f"use a check that stands earlier: {', '.join(earlier)}" if earlier else "no check is earlier"
                raise at.error(f"found {id}; {allowed}.{suggestion(id, earlier)}")
            if earlier[id].hidden and not check.hidden:
                raise at.error(f"found {id}, which students cannot run; hide this check too, or name a visible one.")
        earlier[check.id] = check


def _game(entry: GameEntry, at: Origin) -> GameRules:
    found = read_levels(entry.range, entry.levels, at, "secret")
    levels = tuple(GameRules(each.range, each.tries or entry.tries, entry.bands, each.typed) for each in found)
    widest = max(levels, key=lambda level: level.size)
    _check_game(structs.replace(widest, tries=entry.tries), at)
    if entry.levels and not widest.is_wide:
        raise (at / "levels").error(f"found only tiny ranges; add a level with {WIDE} numbers or more.")
    return structs.replace(widest, levels=levels) if entry.levels else widest


def _check_game(game: GameRules, at: Origin) -> None:
    if isinstance(game.tries, int) and game.tries < 1:
        raise (at / "tries").error(f"found {game.tries}; use a whole number, 1 or more, or null for no limit.")
    if isinstance(game.tries, tuple) and game.tries[0] > game.tries[1]:
        raise (at / "tries").error(f"found {shown(game.tries)}; give the fewest tries and then the most.")
    if game.bands:
        _check_bands(game, at / "bands")


def _check_bands(game: GameRules, at: Origin) -> None:
    farthest = game.range[1] - game.range[0]
    rule = f"the bands must cover each distance from 1 to {farthest} once."
    covered: float = 0
    for index, band in sorted(enumerate(game.bands), key=lambda numbered: numbered[1].start):
        if band.to is not None and band.to < band.start:
            raise (at / index).error(f"found from {band.start} to {band.to}; give the smaller distance first.")
        if band.start <= covered:
            raise (at / index).error(f"found a second band for the distance {band.start}; {rule}")
        if band.start > covered + 1:
            raise (at / index).error(f"found no band for the distance {covered + 1}; {rule}")
        covered = float("inf") if band.to is None else band.to
    if covered < farthest:
        raise at.error(f"found no band for the distance {covered + 1}; {rule}")


def _check_prelude(prelude: str, at: Origin) -> None:
    try:
        compile(ast.parse(prelude), "<prelude>", "exec")
    except (SyntaxError, ValueError) as error:
        raise at.error(f"found code that Python cannot read: {error}.") from None


def _support(folder: Path, names: tuple[str, ...], at: Origin) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for index, name in enumerate(names):
        path = folder / name.replace("\\", "/")
        if not path.resolve().is_relative_to(folder.resolve()) or not path.is_file():
            raise (at / index).error(f"found {shown(name)}; use the path of a file inside {folder}.")
        if path.name in files:
            raise (at / index).error(f"found a second file named {path.name}; support files are laid side by side.")
        if path.stat().st_size > MAX_SUPPORT_BYTES:
            raise (at / index).error(f"{name} is larger than the limit of {MAX_SUPPORT_BYTES // 1_000_000} MB.")
        files[path.name] = path.read_bytes()
    return files
