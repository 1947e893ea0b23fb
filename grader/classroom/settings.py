"""The roster, its column, the deadline and the late penalty, which the output folder remembers from run to run."""

import dataclasses
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from grader.assignment.model import Assignment
from grader.classroom.files import write_whole, writing_to
from grader.classroom.fingerprint import digest_of
from grader.classroom.outputs import Outputs
from grader.classroom.store import Settings, Store
from grader.errors import UserError
from grader.gradebook import Roster, parse_late_penalty, parse_roster, read_roster_file
from grader.gradebook.deadline import Deadline, local_zone, parse_due, zone_named
from grader.gradebook.table import read_number
from grader.submission.items import FileItem, Unreadable, clean_name
from grader.text.phrasing import points, series

NONE = "none"  # lifts a setting


@dataclass(frozen=True)
class Choices:
    """What one call asks for. None keeps what an earlier run was given."""

    roster: Path | None = None
    column: str | None = None
    late_penalty: str | None = None
    late_cap: str | None = None
    due: str | None = None
    timezone: str | None = None
    out_of: str | None = None


@dataclass(frozen=True)
class Chosen:
    settings: Settings
    roster: Roster | None = None
    content: bytes = b""  # of a roster of which the folder has no copy yet


def choose(store: Store, assignment: Assignment, choices: Choices, say: Callable[[str], None]) -> Chosen:
    """The settings and roster for this run: the choices, checked and laid over the folder's."""
    settings = _earlier(store, assignment, choices, say)
    settings = _with_deadline(_with_penalty(settings, choices), choices, say)
    if choices.out_of is not None:
        if (out_of := 0 if choices.out_of.lower() == NONE else read_number(choices.out_of) or None) is None:
            raise UserError(f"--out-of is {choices.out_of!r}. Give the points of the gradebook's column, such as 20.")
        settings = replace(settings, out_of=out_of)
    if choices.roster:
        content = read_roster_file(choices.roster)
        settings = replace(settings, roster_from="option", roster_path=clean_name(str(choices.roster.absolute())))
        return _with_roster(settings, choices.roster.name, content, choices, assignment)
    if settings.roster_path and _original_has_changed(settings):
        say(f"{settings.roster_path} has changed, but its earlier copy is used. Give --roster again for the new one.")
    roster = kept_roster(store, settings := replace(settings, column=choices.column or settings.column))
    return Chosen(replace(settings, column=roster.column) if roster else settings, roster)


def with_sheet(
    chosen: Chosen, sheet: FileItem | None, assignment: Assignment, choices: Choices, say: Callable[[str], None]
) -> Chosen:
    """The settings with the roster that came in the download, unless --roster has given one."""
    if sheet and sheet.read and (not chosen.roster or chosen.settings.roster_from == "download"):
        try:
            settings = replace(chosen.settings, roster_from="download")
            chosen = _with_roster(settings, sheet.name, sheet.read(), choices, assignment)
        except (UserError, Unreadable) as error:
            cause = error if isinstance(error, UserError) else f"{sheet.name} {error}."
            say(f"{cause} The class is graded without it.")
            chosen = Chosen(replace(chosen.settings, roster="", column="", roster_from=""))
    if not chosen.roster and (choices.column or choices.out_of):
        option = "--column names a column" if choices.column else "--out-of gives the points of a column"
        raise UserError(f"{option} of the roster, so it needs --roster.")
    if chosen.roster and choices.out_of and chosen.settings.out_of not in (0, own := chosen.roster.points or 0):
        raise UserError(f"The roster says that its column is out of {points(own)}. Leave out --out-of.")
    return chosen


def keep_roster(store: Store, chosen: Chosen) -> None:
    if chosen.content:
        write_whole(store.folder / "rosters" / chosen.settings.roster, chosen.content, store.drafts, durable=True)


def kept_roster(store: Store, settings: Settings) -> Roster | None:
    if not settings.roster:
        return None
    path = store.folder / "rosters" / settings.roster
    if not path.is_file():
        raise UserError(f"The copy of the roster is missing from {store.out}. Grade the class again with --roster.")
    name, column = f"kept in {store.out}", settings.column or None
    return _scaled(parse_roster(name, path.read_bytes(), column, as_released=not settings.roster_from), settings)


def _earlier(store: Store, assignment: Assignment, choices: Choices, say: Callable[[str], None]) -> Settings:
    """The folder's settings. Raises UserError if they are lost, and this call does not give them again."""
    graded = store.any_result()  # before the manifest, which another run writes first
    manifest, lost = store.find_manifest(), f"{store.folder / 'class.json'} is damaged or missing"
    if not manifest and (manifest := store.find_spare()) and graded:
        say(f"{lost}. The class and its settings were restored from a spare copy.")
    if manifest or not graded:
        return manifest.settings if manifest and manifest.assignment == assignment.id else Settings()
    if graded.result.assignment != assignment.id:
        raise UserError(f"{store.out} holds the grades of {graded.result.assignment}. Choose another --out.")
    needed = ["--roster"] if any(store.folder.glob("rosters/*")) else []
    if (needed and not choices.roster) or choices.late_penalty is None:
        with writing_to(store.out):
            for name in ("upload.csv", "feedback.zip"):  # nothing says any longer what they were made from
                Outputs(store).withdraw(name)
        raise UserError(
            f"{lost}, and the folder's settings with it. Results and decisions are safe. Run this again with "
            f"{series([*needed, '--late-penalty (0 for none)'])}, and with any other setting that the folder had."
        )
    say(f"{lost}, so only the settings of this call are in force.")
    return Settings()


def _laid_over(earlier: str, given: str | None) -> str:
    return earlier if given is None else "" if given.strip().lower() == NONE else given


def _with_penalty(settings: Settings, choices: Choices) -> Settings:
    penalty = settings.late_penalty if choices.late_penalty is None else choices.late_penalty
    cap = _laid_over(settings.late_cap, choices.late_cap)
    if penalty or choices.late_penalty is not None:
        parse_late_penalty(penalty, cap)
    elif cap:
        raise UserError("--late-cap limits the late penalty, so it needs --late-penalty.")
    return replace(settings, late_penalty=penalty, late_cap=cap)


def _with_deadline(settings: Settings, choices: Choices, say: Callable[[str], None]) -> Settings:
    due, zone = _laid_over(settings.due, choices.due), settings.timezone
    if choices.due is not None and choices.due.strip().lower() != NONE:
        due, named = parse_due(choices.due)
        zone = named or zone
    if choices.timezone is not None:
        zone = zone_named(choices.timezone)
    if due and not zone and not datetime.fromisoformat(due).tzinfo:
        zone = local_zone()
        say(f"--due names no time zone, so this computer's is used: {zone}. --timezone gives another.")
    if due:
        Deadline.stored(due, zone)
    return replace(settings, due=due, timezone=zone)


def _with_roster(settings: Settings, name: str, content: bytes, choices: Choices, assignment: Assignment) -> Chosen:
    """The settings with a new export, and with the earlier column if it still has that."""
    roster = None
    if settings.column and not choices.column:
        with suppress(UserError):
            roster = parse_roster(name, content, settings.column)
    roster = roster or parse_roster(name, content, choices.column, (assignment.id, assignment.title))
    copy = _copy_name(content) + Path(name).suffix.lower()
    return Chosen(replace(settings, roster=copy, column=roster.column), _scaled(roster, settings), content)


def _original_has_changed(settings: Settings) -> bool:
    with suppress(UserError):  # it may be gone
        return not settings.roster.startswith(_copy_name(read_roster_file(Path(settings.roster_path))))
    return False


def _copy_name(content: bytes) -> str:
    return digest_of(content)[:24]


def _scaled(roster: Roster, settings: Settings) -> Roster:
    return dataclasses.replace(roster, points=roster.points or settings.out_of or None)
