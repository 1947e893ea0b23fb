"""The code to compare: a graded class's, earlier terms', and what every student was given."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from markdown_it import MarkdownIt
from msgspec import Struct

from grader.assignment.catalog import find_assignment
from grader.assignment.model import Assignment
from grader.classroom.store import Store
from grader.errors import UserError
from grader.judge.grading import listings_of
from grader.judge.result import Listing
from grader.paths import require_path
from grader.submission.download import read_download
from grader.submission.file_names import ANY_NOTEBOOK, has_ending, is_code
from grader.submission.model import read_submission
from grader.submission.pick import read_source
from grader.text.decoding import decode
from grader.text.phrasing import counted

File = tuple[Listing, ...]  # a script, or the code cells of a notebook


class Work(Struct, frozen=True):
    """One student's code."""

    id: str
    files: tuple[File, ...]
    name: str = ""
    term: str = ""  # the name of an earlier term's folder
    report: str = ""  # the student's page within the class's folder

    @property
    def key(self) -> str:
        return f"{self.term}/{self.id}" if self.term else self.id


@dataclass
class Given:
    """What students did not write themselves."""

    files: list[File] = field(default_factory=list)
    prose: list[str] = field(default_factory=list)

    def add_assignment(self, assignment: Assignment) -> None:
        own = {"handout.md": assignment.handout.encode(), "prelude.py": assignment.prelude.encode()}
        for files in (assignment.template_files(), assignment.support, own):
            self.add(files)

    def add(self, files: Mapping[str, bytes]) -> None:
        for name, content in files.items():
            if is_code(name):
                source = read_source(name, content)
                self.files.append(tuple(listings_of(source)))
                for cell in source.texts:
                    self._add_markdown(cell.markdown)
            elif has_ending(name, ".md", ".txt"):
                self._add_markdown(decode(content)[0])

    def _add_markdown(self, text: str) -> None:
        self.prose.append(text)
        blocks = (token.content for token in MarkdownIt().parse(text) if token.type in ("fence", "code_block"))
        self.files += [(Listing("", block),) for block in blocks]


@dataclass(frozen=True)
class Cohort:
    title: str
    works: Sequence[Work]  # this term's come first
    given: Given
    warnings: Sequence[str] = ()


def read_cohort(out: Path, earlier: Sequence[Path] = (), also_given: Sequence[Path] = ()) -> Cohort:
    """The class that was graded into `out`, with earlier terms' submissions."""
    store, given, warnings = Store.open(out), Given(), list[str]()
    manifest = store.manifest()
    wanted: tuple[str, ...] = ()
    try:
        assignment = find_assignment(manifest.location)
    except UserError as error:
        warnings.append(f"The template and the handout are not left out, unless --given names them: {error}")
    else:
        given.add_assignment(assignment)
        wanted = assignment.files
    for path in also_given:
        found, before = read_submission([path]), len(given.files) + len(given.prose)
        given.add({**found.data, **found.files})
        if len(given.files) + len(given.prose) == before:
            raise UserError(f"{path} holds nothing to leave out. --given takes .py, .ipynb, .md and .txt files.")
    works = _graded(store, "", warnings)
    for term, path in _terms(earlier, out).items():
        if (old := Store(path)).find_manifest() or old.has_results():
            if (other := old.manifest().assignment) != manifest.assignment:
                warnings.append(f"{term} holds the grades of {other}, not of {manifest.assignment}.")
            found_works = _graded(old, term, warnings)
        else:
            found_works = list(_ungraded(path, term, wanted))
        if not any(work.files for work in found_works):
            raise UserError(f"There is no code in {path}. --earlier takes a graded class, or a class's submissions.")
        works += found_works
    return Cohort(manifest.title, works, given, warnings)


def _terms(paths: Sequence[Path], out: Path) -> dict[str, Path]:
    """Each earlier term's folder, named by as much of its path as tells it from the others."""
    for path in paths:
        require_path(path)
        if path.samefile(out):
            raise UserError(f"{path} is the class itself. Give --earlier another term's folder.")
    real, depth = {path.resolve(): path for path in paths}, 1
    while len(named := {"/".join(each.parts[-depth:]): path for each, path in real.items()}) < len(real):
        depth += 1
    return named


def _graded(store: Store, term: str, warnings: list[str]) -> list[Work]:
    students = store.manifest().students
    works = [
        Work(student.id, _by_file(stored.result.listings), student.name, term, "" if term else student.report)
        for student in students
        if (stored := store.load(student.id))
    ]
    if missing := len(students) - len(works):
        warnings.append(
            f"The results of {counted(missing, 'student')} are missing from {store.out}, so their work is not "
            "compared. Run `playgrade class` again."
        )
    return works


def _ungraded(path: Path, term: str, wanted: tuple[str, ...]) -> Iterator[Work]:
    """All the code of each submission, since that term's files may have had other names."""
    for entry in read_download(path, tuple(dict.fromkeys((*wanted, ANY_NOTEBOOK)))).entries:
        yield Work(entry.id, code_in(entry.read().files), entry.name, term)


def code_in(files: Mapping[str, bytes]) -> tuple[File, ...]:
    sources = (read_source(name, content) for name, content in sorted(files.items()) if is_code(name))
    return _by_file(listing for source in sources for listing in listings_of(source))


def _by_file(listings: Iterable[Listing]) -> tuple[File, ...]:
    files: dict[str, list[Listing]] = {}
    for listing in dict.fromkeys(listings):  # a module is listed once for each part that imports it
        files.setdefault(listing.file, []).append(listing)
    return tuple(map(tuple, files.values()))
