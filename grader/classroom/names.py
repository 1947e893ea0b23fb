"""File names for students' reports. An id comes from a folder or an archive, and may hold anything."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from grader.classroom.fingerprint import digest_of
from grader.submission.file_names import is_reserved

_PLAIN = re.compile(r"\w([\w .,@+-]{0,48}\w)?")


def report_paths(ids: Sequence[str]) -> dict[str, str]:
    """Each id's report path, named by the id itself if that is safe and distinct on every system."""
    uses = Counter(map(_folded, ids))
    return {id: f"reports/{id if _is_plain(id) and uses[_folded(id)] == 1 else _made_safe(id)}.html" for id in ids}


def _is_plain(id: str) -> bool:
    return bool(_PLAIN.fullmatch(id)) and not is_reserved(id)


def _folded(id: str) -> str:
    return unicodedata.normalize("NFKC", id).casefold()


def _made_safe(id: str) -> str:
    # No plain id holds a tilde, so this name cannot be taken by one.
    words = re.findall(r"\w+", id)
    return f"{'-'.join(words)[:40] or 'student'}~{digest_of(id)[:12]}"
