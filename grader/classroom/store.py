"""An output folder's own records: the class, its settings and each student's automatic result.

Everything else in the folder is published from these and from the staff's decisions.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from grader.classroom.files import locked, write_whole
from grader.errors import UserError
from grader.judge.result import Result, tally
from grader.run.sandbox import Protection
from grader.submission.platforms.claim import Origin

FORMAT = 1
STORE_FOLDER = ".playgrade"

T = TypeVar("T")


class Student(Struct, frozen=True):
    id: str
    name: str
    report: str  # the path of the student's page within the output folder
    origin: Origin | None = None  # a record of 0.1.0 has none


class Settings(Struct, frozen=True):
    """How grades leave for the gradebook. They stay in force until a run gives others."""

    roster: str = ""  # the name of the stored copy
    column: str = ""
    late_penalty: str = ""
    late_cap: str = ""
    due: str = ""  # in ISO form
    timezone: str = ""
    out_of: float = 0  # the column's points, for a roster that gives none
    roster_path: str = ""  # where the copy was taken from, to notice that the original has changed
    roster_from: str = ""  # "option" or "download"; nothing if 0.1.0 took the roster


class Manifest(Struct, frozen=True):
    """The class as the latest run found it."""

    format: int
    assignment: str  # its id
    location: str  # what `load_rubric` takes: a built-in id or an absolute path
    title: str
    show_fixes: bool
    platform: str
    students: tuple[Student, ...]
    unplaced: tuple[str, ...] = ()
    settings: Settings = Settings()
    sandbox: Protection = Protection()
    complete: bool = False  # that run graded everybody
    folder: str = ""  # the name of the download's folder that holds the class

    def origin_of(self, student: Student) -> Origin:
        """What the download says of a student. 0.1.0 kept only the id and the name."""
        return student.origin or Origin(self.platform, student.id, student.name)


class Stored(Struct, frozen=True):
    """One student's automatic result, before any decision."""

    format: int
    id: str
    name: str
    digest: str  # of the submitted files
    late: bool
    basis: str  # a digest of all that the result depends on
    repaired: bool  # fixes were searched for, or there is nothing to fix
    result: Result
    work: str = ""  # see `work_digest`; a record of 0.1.0 has none

    @property
    def digests(self) -> tuple[str, ...]:
        """Each digest by which a decision may name these files, the one for new decisions first."""
        return (self.work, self.digest) if self.work else (self.digest,)


class _Held(Struct, frozen=True):
    format: int
    students: frozenset[str]


class Versioned(Struct):
    """Any stored record, read only for its format."""

    format: int


class Store:
    def __init__(self, out: Path) -> None:
        self.out = out
        self.folder = out / STORE_FOLDER
        self.drafts = self.folder / "drafts"

    @classmethod
    def open(cls, out: Path) -> "Store":
        """The store of a folder that `playgrade class` has written."""
        store = cls(out)
        store.manifest()
        return store

    def create(self) -> None:
        for name in ("drafts", "results", "receipts", "rosters"):
            (self.folder / name).mkdir(parents=True, exist_ok=True)

    def clear_drafts(self) -> None:
        """Remove what killed writers left. Call it with the locks "run" and "publish" held."""
        with self.lock("write"):
            for path in self.drafts.iterdir():
                path.unlink(missing_ok=True)

    def lock(self, name: str, on_wait: Callable[[], None] | None = None) -> AbstractContextManager[None]:
        return locked(self.folder / f"{name}.lock", on_wait)

    def find_manifest(self) -> Manifest | None:
        return self.read(self.folder / "class.json", Manifest)

    def manifest(self) -> Manifest:
        if manifest := self.find_manifest():
            return manifest
        if self.has_results():
            raise UserError(
                f"{self.folder / 'class.json'} is damaged or missing. Run `playgrade class` again to mend it."
            )
        raise UserError(f"{self.out} holds no graded class. Give the folder that `playgrade class --out` wrote.")

    def find_spare(self) -> Manifest | None:
        """The manifest as the latest run began, for when class.json is lost."""
        return self.read(self.folder / "class.spare.json", Manifest)

    def save_spare(self, manifest: Manifest) -> None:
        write_whole(self.folder / "class.spare.json", msgspec.json.encode(manifest), self.drafts, durable=True)

    def held(self) -> frozenset[str]:
        """The students whose totals the latest publishing held for a reason that no decision can settle."""
        found = self.read(self.folder / "held.json", _Held)
        return found.students if found else frozenset()

    def save_held(self, students: Iterable[str]) -> None:
        if (held := frozenset(students)) != self.held():
            self.write(self.folder / "held.json", _Held(FORMAT, held))

    def has_results(self) -> bool:
        return any(self.folder.glob("results/*.json"))

    def any_result(self) -> Stored | None:
        return next(filter(None, (self.read(path, Stored) for path in self.folder.glob("results/*.json"))), None)

    def save_manifest(self, manifest: Manifest) -> None:
        write_whole(self.folder / "class.json", msgspec.json.encode(manifest), self.drafts, durable=True)

    def load(self, student_id: str) -> Stored | None:
        """A student's stored result, or None if there is none yet, or if it does not add up and so is damaged."""
        stored = self.read(self.path_for("results", student_id), Stored)
        adds_up = stored and all(
            getattr(stored.result, name) == total for name, total in tally(stored.result.checks).items()
        )
        return stored if adds_up else None

    def results(self) -> Iterator[Stored]:
        """The class in order, one result in memory at a time."""
        return filter(None, (self.load(student.id) for student in self.manifest().students))

    def revision(self) -> tuple[int, ...]:
        """A value that changes whenever a run stores anything. It costs a few calls of `stat`."""
        taught = ["taught"] if (self.folder / "taught").exists() else []
        stats = [(self.folder / name).stat() for name in ("class.json", "results", *taught)]
        return tuple(number for stat in stats for number in (stat.st_ino, stat.st_mtime_ns))

    def save(self, stored: Stored) -> None:
        self.write(self.path_for("results", stored.id), stored)

    def taught_path(self, stored: Stored, words: Mapping[str, tuple[str, ...]]) -> Path:
        """Where the verdicts are that these very files get with these words added."""
        return self.path_for("taught", ascii((stored.id, stored.basis, sorted(words.items()))))

    def path_for(self, kind: str, key: str) -> Path:
        return self.folder / f"{kind}/{sha256(key.encode()).hexdigest()[:24]}.json"

    def write(self, path: Path, record: Struct) -> None:
        write_whole(path, msgspec.json.encode(record), self.drafts)

    def read(self, path: Path, kind: type[T]) -> T | None:
        """The record in a file, or None if it is missing or damaged. The next run then makes it again."""
        try:
            content = path.read_bytes()
            if (found := msgspec.json.decode(content, type=Versioned).format) > FORMAT:
                raise UserError(
                    f"{self.out} was written by a newer Playgrade (format {found}; this one reads {FORMAT}). "
                    "Upgrade Playgrade, or choose another folder."
                )
            return msgspec.json.decode(content, type=kind)
        except (FileNotFoundError, NotADirectoryError, msgspec.DecodeError, UnicodeDecodeError):
            return None
