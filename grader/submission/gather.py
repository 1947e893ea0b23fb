"""Collecting a submission's files from folders and archives, within limits: the folder may be somebody's whole home."""

from collections import deque
from collections.abc import Iterable, Sequence
from itertools import takewhile

from msgspec import Struct, field

from grader.submission import file_names as names
from grader.submission.file_names import Likeness
from grader.submission.items import FileItem, Unreadable, is_litter, megabytes, without_litter

MOST_LEVELS = 8
MOST_LISTED = 5_000
MOST_FILES = 300
MOST_ARCHIVES = 10
MAX_TOTAL_BYTES = 150_000_000
MAX_CODE_BYTES = 64_000_000  # a notebook, or Colab's export of one, holds its pictures
MAX_ARCHIVE_BYTES = 100_000_000
MAX_PICTURE_BYTES = 20_000_000
MAX_DATA_BYTES = 1_000_000
_UNSEARCHED = f"was not searched: the limit is {MOST_LISTED:,} files and folders"
_NO_ROOM = f"was not read: the limit is {MOST_FILES} files and {megabytes(MAX_TOTAL_BYTES)}"
_ENVIRONMENT = frozenset({"pyvenv.cfg", "bin", "scripts", "lib", "lib64", "include", "share", "etc"})


class Gathered(Struct):
    files: dict[str, bytes] = field(default_factory=dict)
    unread: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    data: dict[str, bytes] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)


def gather(items: Iterable[FileItem], wanted: Sequence[str]) -> Gathered:
    """A submission's files, read from these items. A folder with an empty name stands for what it holds."""
    listing = _Listing()
    listing.add("", items)
    listing.open_archives(wanted)
    if listing.unsearched and not (wanted and all(name in listing.found for name in wanted)):
        listing.notes.append(f"There are more than {MOST_LISTED:,} files here, so not every folder was searched.")
    wrapper = _wrapper(list(listing.found))
    gathered = _read({path.removeprefix(wrapper): item for path, item in listing.found.items()}, wanted, listing.notes)

    def unwrapped(folders: list[str]) -> list[str]:
        return [path.removeprefix(wrapper) for path in folders if path.startswith(wrapper)][:MOST_FILES]

    gathered.data |= {f"{path}/": b"" for path in unwrapped(listing.empty)}
    gathered.left_out |= dict.fromkeys(unwrapped(listing.unsearched), _UNSEARCHED)
    return gathered


class _Listing:
    """Every file by its path, the shallowest first."""

    def __init__(self) -> None:
        self.found: dict[str, FileItem] = {}
        self.notes: list[str] = []
        self.empty: list[str] = []  # folders
        self.unsearched: list[str] = []
        self._seen = 0

    def add(self, prefix: str, items: Iterable[FileItem]) -> None:
        folders: deque[tuple[str, FileItem]] = deque()
        self._place(prefix, items, folders)
        while folders:
            path, folder = folders.popleft()
            if self._seen > MOST_LISTED:
                self.unsearched += [path, *(other for other, _ in folders)]
                return
            if path.count("/") >= MOST_LEVELS:
                fault = f"is more than {MOST_LEVELS} folders deep, which is the limit"
                self.found[path] = FileItem(folder.name, fault=fault)
                continue
            try:
                inside = folder.inside() if folder.inside else []
            except Unreadable as error:
                self.found[path or "The folder"] = FileItem(folder.name, fault=str(error))
                continue
            self._seen += len(inside)
            if path and all(is_litter(item.name) for item in inside):
                self.empty.append(path)
            self._place(f"{path}/" if path else "", _without_environment(inside), folders)

    def _place(self, prefix: str, items: Iterable[FileItem], folders: deque[tuple[str, FileItem]]) -> None:
        for item in without_litter(items):
            if item.inside:
                folders.append((prefix + item.name, item))
            else:
                self.found[prefix + item.name] = item

    def open_archives(self, wanted: Sequence[str]) -> None:
        """Open zips while a wanted file is missing. A zip beside the work is only a copy of it."""
        tried: set[str] = set()
        room = MAX_TOTAL_BYTES
        while len(tried) < MOST_ARCHIVES and not self._has_all(wanted):
            paths = [path for path in self.found if names.kind_of(path) == "zip" and path not in tried]
            # All of one level are opened, so that two versions show as two and neither wins by its name.
            for path in paths[: MOST_ARCHIVES - len(tried)]:
                tried.add(path)
                room -= self._open(path, min(room, MAX_ARCHIVE_BYTES))
            if not paths:
                return

    def _open(self, path: str, room: int) -> int:
        from grader.submission.archive import open_student_archive

        archive = self.found[path]
        try:
            items = open_student_archive(_content(archive, room))
        except Unreadable as error:
            self.found[path] = FileItem(archive.name, fault=str(error))
            self.notes.append(f"{path} was not opened, because it {error}.")
            return 0
        del self.found[path]
        self.add(f"{path}/", items)
        return archive.size

    def _has_all(self, wanted: Sequence[str]) -> bool:
        if not wanted:
            return any(map(names.is_code, self.found))
        return all(any(names.likeness(path, name) <= Likeness.SAME for path in self.found) for name in wanted)


def _without_environment(items: list[FileItem]) -> list[FileItem]:
    """A folder's items without a virtual environment's. Students make one in the folder that holds their code."""
    kinds = {item.name for item in items}
    if "conda-meta" in kinds:
        return []
    if "pyvenv.cfg" in kinds:
        return [item for item in items if item.name.lower() not in _ENVIRONMENT]
    return items


def _wrapper(paths: list[str]) -> str:
    """The folders that hold every file, with a slash at the end, or nothing."""
    levels = zip(*(path.split("/")[:-1] for path in paths), strict=False)
    return "".join(f"{level[0]}/" for level in takewhile(lambda level: len(set(level)) == 1, levels))


def _read(found: dict[str, FileItem], wanted: Sequence[str], notes: list[str]) -> Gathered:
    gathered = Gathered(notes=list(dict.fromkeys(notes)))
    likeness = {path: names.best_likeness(path, wanted) for path in found}
    code = {path for path in found if names.is_code(path) or likeness[path] < Likeness.NONE}
    code_folders = set(map(names.folder_of, code))
    with_notebooks = any(map(names.is_notebook, wanted or code))

    def limit(path: str) -> int:
        if path in code:
            return MAX_CODE_BYTES if with_notebooks or not names.is_notebook(path) else 0
        if with_notebooks and names.kind_of(path) == "picture":
            return MAX_PICTURE_BYTES
        is_data = names.folder_of(path) in code_folders or not wanted
        return MAX_DATA_BYTES if is_data and names.kind_of(path) != "zip" else 0

    room = MAX_TOTAL_BYTES
    for path in sorted(found, key=lambda path: (likeness[path] == Likeness.NONE, path.count("/"), path not in code)):
        item = found[path]
        if not limit(path) or (path not in code and item.size > limit(path)):
            gathered.unread[path] = item.fault
        elif len(gathered.files) >= MOST_FILES or room < item.size <= limit(path):
            gathered.unread[path] = _NO_ROOM
        else:
            try:
                gathered.files[path] = _content(item, limit(path))
                room -= item.size
            except Unreadable as error:
                gathered.unread[path] = str(error)
    _read_the_rest(found, gathered, room)
    return gathered


def _read_the_rest(found: dict[str, FileItem], gathered: Gathered, room: int) -> None:
    """Add the files that are no part of the work itself, but that a program may open as it runs."""
    for path, fault in gathered.unread.items():
        if fault or len(gathered.files) + len(gathered.data) >= MOST_FILES or room < MAX_DATA_BYTES:
            gathered.left_out[path] = fault or _NO_ROOM
            continue
        try:
            gathered.data[path] = _content(found[path], MAX_DATA_BYTES)
            room -= found[path].size
        except Unreadable as error:
            gathered.left_out[path] = str(error)


def too_large(size: int, limit: int) -> str:
    return f"is too large: it has {megabytes(size)}, and the limit is {megabytes(limit)}"


def _content(item: FileItem, limit: int) -> bytes:
    if item.read is None:
        raise Unreadable(item.fault)
    if item.size > limit:
        raise Unreadable(too_large(item.size, limit))
    return item.read()
