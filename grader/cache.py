"""The user's cache of what is slow to work out. It holds nothing that cannot be worked out again, and the same."""

import os
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

SWITCH = "PLAYGRADE_CACHE"  # names another folder
MOST_ENTRIES = 1000


def cached(key: str, make: Callable[[], bytes]) -> bytes:
    """What `make` gives. The key must stand for all that it depends on."""
    path = _folder() / sha256(key.encode(errors="backslashreplace")).hexdigest()[:32]
    with suppress(OSError):
        seal, _, content = path.read_bytes().partition(b"\n")
        if seal == _seal(path, content):
            return content
    content = make()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_seal(path, content) + b"\n" + content)
        _forget_oldest(path.parent)
    return content


def _folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get(SWITCH) or user_cache_path("playgrade", appauthor=False), "format-1")


def _seal(path: Path, content: bytes) -> bytes:
    """Tells a whole entry from one that is damaged, half written or under another's name."""
    return sha256(path.name.encode() + content).hexdigest().encode()


def _forget_oldest(folder: Path) -> None:
    if len(entries := list(folder.iterdir())) > MOST_ENTRIES:
        for path in sorted(entries, key=os.path.getmtime)[: MOST_ENTRIES // 2]:
            path.unlink()
