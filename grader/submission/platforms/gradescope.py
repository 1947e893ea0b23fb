"""Gradescope's "Export Submissions": a folder for each submission, and a YAML file that says whose it is."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import msgspec

from grader.errors import UserError
from grader.submission.items import FileItem, Unreadable, megabytes
from grader.submission.platforms.claim import Claim, Context, Sorting
from grader.text.decoding import decode

METADATA = "submission_metadata.yml"
MAX_METADATA_BYTES = 200_000_000


class _Submitter(msgspec.Struct, frozen=True, rename=lambda name: f":{name}"):
    name: str = ""
    sid: str = ""
    email: str = ""


class _Record(msgspec.Struct, rename=lambda name: f":{name}"):
    submitters: list[_Submitter] | str = ""  # an empty value is read as text
    created_at: str = ""


def sort(items: Sequence[FileItem], context: Context) -> Sorting:
    by_name = {item.name: item for item in items}
    if METADATA not in by_name:
        return Sorting()
    records = _records(by_name.pop(METADATA))
    people = {key: record.submitters for key, record in records.items() if isinstance(record.submitters, list)}
    emails = defaultdict(set)
    for person in (person for group in people.values() for person in group):
        emails[person.sid].add(person.email)
    sorting = Sorting()
    for key, group in people.items():
        item = by_name.pop(key, None) if group else None
        item = replace(item, name="") if item and item.inside else item
        note = "" if item else f"Gradescope lists {key}, but its files are not in the export."
        doubt = "" if item else "its files are not in the export. Export the submissions again"
        for person in group:
            # Students type their own ids, so two may have the same.
            id = person.sid if person.sid not in ("", "~", "null") and len(emails[person.sid]) == 1 else person.email
            sorting.claims.append(Claim(id or key, person.name, item, records[key].created_at, note=note, doubt=doubt))
    for name, item in by_name.items():
        if item.inside and name.startswith("submission_"):
            note = f"{METADATA} names no student for this submission."
            sorting.claims.append(Claim(name, "", replace(item, name=""), note=note))
        else:
            sorting.unplaced[name] = f"{METADATA} does not list it"
    return sorting


def _records(item: FileItem) -> dict[str, _Record]:
    import yaml

    try:
        if item.read is None or item.size > MAX_METADATA_BYTES:
            raise Unreadable(item.fault or f"is not a file of {megabytes(MAX_METADATA_BYTES)} or less")
        # The base loader keeps every value as text, so an id keeps its leading zeros.
        loaded = yaml.load(decode(item.read())[0], getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        return msgspec.convert(loaded, dict[str, _Record])
    except Unreadable as error:
        raise UserError(f"{METADATA} {error}. Export the submissions from Gradescope again.") from None
    except (yaml.YAMLError, msgspec.ValidationError, RecursionError) as error:
        cause = " ".join(str(error).split())
        raise UserError(f"{METADATA} is not as Gradescope writes it ({cause}). Export the submissions again.") from None
