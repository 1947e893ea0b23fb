"""The roster, its column and the late penalty, which the output folder remembers from run to run."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from grader.assignment.model import Assignment
from grader.classroom.files import write_whole
from grader.classroom.fingerprint import digest_of
from grader.classroom.store import Settings, Store
from grader.errors import UserError
from grader.gradebook import Roster, parse_late_penalty, parse_roster, read_roster


@dataclass(frozen=True)
class Choices:
    """What one call asks for. None keeps what an earlier run was given."""

    roster: Path | None = None
    column: str | None = None
    late_penalty: str | None = None

    @cached_property
    def roster_content(self) -> bytes:
        return self.roster.read_bytes() if self.roster else b""

    @property
    def roster_copy(self) -> str:
        return digest_of(self.roster_content)[:24] + self.roster.suffix.lower() if self.roster else ""


def choose(store: Store, assignment: Assignment, choices: Choices) -> tuple[Settings, Roster | None]:
    """The settings and roster for this run: the choices, checked and laid over the folder's. Nothing is written."""
    manifest = store.find_manifest()
    earlier = manifest.settings if manifest and manifest.assignment == assignment.id else Settings()
    penalty = earlier.late_penalty if choices.late_penalty is None else choices.late_penalty
    if choices.late_penalty is not None:
        parse_late_penalty(penalty)
    column = choices.column or earlier.column
    if choices.roster:
        roster = _new_roster(choices.roster, choices.column, earlier.column, assignment)
        return Settings(choices.roster_copy, roster.column, penalty), roster
    if kept := kept_roster(store, Settings(earlier.roster, column)):
        return Settings(earlier.roster, kept.column, penalty), kept
    if choices.column:
        raise UserError("--column names a column of the roster, so it needs --roster.")
    return Settings(late_penalty=penalty), None


def keep_roster(store: Store, choices: Choices) -> None:
    if choices.roster:
        write_whole(store.folder / "rosters" / choices.roster_copy, choices.roster_content, store.drafts, durable=True)


def kept_roster(store: Store, settings: Settings) -> Roster | None:
    if not settings.roster:
        return None
    path = store.folder / "rosters" / settings.roster
    if not path.is_file():
        raise UserError(f"The copy of the roster is missing from {store.out}. Grade the class again with --roster.")
    return parse_roster(f"kept in {store.out}", path.read_bytes(), settings.column or None)


def _new_roster(path: Path, column: str | None, earlier_column: str, assignment: Assignment) -> Roster:
    """The roster in a new export, with the earlier column if it still has that."""
    if earlier_column and not column:
        with suppress(UserError):
            return read_roster(path, earlier_column)
    return read_roster(path, column, titles=(assignment.id, assignment.title))
