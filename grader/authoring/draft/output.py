"""What to compare, going by what a solution prints and writes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from pathlib import PurePath

from grader.authoring.draft.rubric import Entry
from grader.authoring.draft.search import places_shown
from grader.play.compare.labels import learn_labels
from grader.play.compare.printed import Line, echoes, literals, replies
from grader.play.compare.programs import learn_places, reference_reader
from grader.play.playable import Playable
from grader.run.session import Session
from grader.run.transcript import Transcript
from grader.text.numbers import masked, numbers
from grader.text.phrases import follows

MOST_PHRASES = 12
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
_COMPLAINT = re.compile(
    r"invalid|error|sorry|please|try again|unknown|not (a )?valid|not found|must|can(no|')t|usage|no such"
    r"|bye|insufficient|enough",
    re.I,
)
_REFUSAL = re.compile(r"reject|refus|unavailable|impossible|out of range|\btoo \w|not (allow|accept|possible)", re.I)
_LAYOUT = re.compile(r"\d[-:/]\d")
_SUM = re.compile(r"\s*\d+ \S \d+ = \d+\s*")  # a row of a table such as the times tables
_NUMBERS = re.compile(r"[-\d.,$%\s]+")
_SEPARATOR = re.compile(r"\S(:| -|=| ->) +\d")  # as in "name: 3"
_LEAD = re.compile(r"^((it|it's|that|that's|this|is|are|an?|the) )+")
_PICTURES = {".png", ".jpg", ".jpeg", ".gif", ".bmp", ".ppm"}
_UNREADABLE = (".pdf", ".xlsx", ".docx", ".zip", ".db", ".pkl", ".wav")  # two right ones differ byte for byte


def is_complaint(text: str) -> bool:
    return bool(_COMPLAINT.search(text))


def comparison(session: Session, runs: Sequence[Transcript]) -> Entry | None:
    """The options `compare` and `phrases`, or None if nothing that it shows can be compared."""
    sound = [run for run in runs if not run.status]
    aspects, phrases = _shown(session, sound) if sound else ([], [])
    if names := [name for run in sound for name, _ in run.files]:
        aspects, phrases = ["created" if PurePath(names[0]).suffix in _UNREADABLE else "files"], []
    if not aspects:
        return None
    aspects += ["refusals"] * (aspects == ["answers"] and _refuses_in_words(session, sound))
    aspects += ["status"] * (len(sound) < len(runs))
    groups = [_with_singular(phrase, sound) for phrase in phrases]
    options = {"compare": aspects * (aspects != ["answers"]), "phrases": groups, "tolerance": _tolerance(sound)}
    return {key: value for key, value in options.items() if value}


def _refuses_in_words(session: Session, runs: Sequence[Transcript]) -> bool:
    """Whether it ends with numbers, or else with a refusal in their place."""
    reader = reference_reader(session, ())
    places = learn_places(session, runs, reader)
    bare = [run.turns[-1].text for run in runs if not places.showing(run, reader).numbers]
    return 0 < len(bare) < len(runs) and all(is_complaint(text) or _REFUSAL.search(text) for text in bare)


def _with_singular(phrase: str, runs: Sequence[Transcript]) -> str | list[str]:
    """Where the solution says "1 boxes", students may do better."""
    if not (phrase.endswith("s") and any(re.search(rf"\b1 {re.escape(phrase)}\b", run.text.lower()) for run in runs)):
        return phrase
    return [phrase, re.sub(r"(?<=[sxh])es$|s$", "", re.sub("ies$", "y", phrase))]


def saves_picture(runs: Sequence[Transcript]) -> bool:
    return any(PurePath(name).suffix in _PICTURES for run in runs for name, _ in run.files)


def _tolerance(runs: Sequence[Transcript]) -> float:
    """For the decimals in a table that it writes, which students may format and round in their own way."""
    tables = b"\n".join(data or b"" for run in runs for name, data in run.files if name.endswith((".csv", ".tsv")))
    places = max(map(len, re.findall(rb"(?<![^,\s])-?\d+\.(\d+)(?![^,\s])", tables)), default=0)
    return (0, 0.051, 0.011)[min(places, 2)]


def _prints_empty_answer(runs: Sequence[Transcript]) -> bool:
    """Whether a line that prints answers may print an empty one. That is no silence, as a student's has a label."""
    pieces = [piece for run in runs for piece in run.turns[-1].output]
    answering = {piece.line for piece in pieces if piece.text.strip()}
    return any(piece.line in answering for run in runs if not run.turns[-1].printed for piece in run.turns[-1].output)


def _shown(session: Session, runs: Sequence[Transcript]) -> tuple[list[str], list[str]]:
    program, reader = session.program, reference_reader(session, ())
    labels, places = learn_labels(program, runs), learn_places(session, runs, reader)
    texts = [labels.text_of(run) for run in runs]
    every = [line for text in texts for line in text]
    has_numbers = any(places.showing(run, reader).numbers for run in runs)
    is_sometimes_silent = any(texts) and not all(texts) and len({len(run.typed) for run in runs}) == 1
    silence = ["silence"] * (is_sometimes_silent and not _prints_empty_answer(runs))
    # The spacing and the heading of a table of plain numbers are the student's choice.
    is_plain = has_numbers and all(_NUMBERS.fullmatch(line) for line in every)
    blocks = (labels.block_of(run) for run, text in zip(runs, texts, strict=True) if len(text) > 1)
    if not is_plain and any(map(_is_drawing, blocks)):
        return ["block"], []
    if any(len(rows := labels.block_of(run)) > 2 and all(map(_SUM.fullmatch, rows)) for run in runs):
        return ["block"], []
    if (
        program.libraries
        and all(line in echoes(run) for run, text in zip(runs, texts, strict=True) for line in text)
        and any(map(_WORD.search, every))
    ):
        return [], []  # no input has made the library do anything
    written = {word for piece in literals(program) for word in _WORD.findall(piece)}
    if any(_is_computed(line, written) for line in every):
        # Fixed words between its answers are the student's choice too, so then only numbers can be held to.
        has_words = any(all(word in line.split() for line in every) for word in written)
        has_wording = (has_words or all(map(_SEPARATOR.search, every))) and not _LAYOUT.search(every[0])
        return (["answers"] if has_wording and has_numbers else ["text", *silence]), []
    phrases = key_phrases(session, runs)
    if silence and len(phrases) == 1:  # no other message has to be told from it, so its words are free
        return ["answers"] * has_numbers + silence, []
    has_none = any(not places.showing(run, reader).numbers for run in runs)
    if has_numbers and has_none and len(phrases) == 1 and " " in phrases[0]:  # or of a sentence in a number's place
        return ["answers"], []
    # A bare number with fixed decimals has no wording, so its form is the task.
    # After round(), only a single decimal is always shown.
    has_format = any(re.search(r"\.\d+f\b", text) for text in program.texts) or places_shown(program) == {1}
    is_formatted = has_format and all(
        re.fullmatch(r"\W*[\d,]+\.\d+\W?|", line.text) for run in runs for line in replies(run)
    )
    is_series = phrases and any(len(text) > 9 and len(run.typed) < 3 for run, text in zip(runs, texts, strict=True))
    if is_formatted or is_series or len(phrases) > MOST_PHRASES or any(len(phrase) == 1 for phrase in phrases):
        return ["text", *silence], []
    return (["answers", *silence] if phrases or has_numbers else ["text"] * any(texts)), phrases


def _is_drawing(lines: Sequence[str]) -> bool:
    return sum(bool(re.search(r"^\s|^[^\w]+$|\S  +\S|\|", line)) for line in lines) * 2 > len(lines)


def _is_computed(text: str, written: set[str]) -> bool:
    """Whether it holds words that the solution worked out, or numbers set in a layout such as a date's."""
    return not written.issuperset(_WORD.findall(text)) or bool(_LAYOUT.search(text))


def key_phrases(session: Session, runs: Sequence[Transcript]) -> list[str]:
    """The words by which the messages of different branches differ, such as `even` and `odd`."""
    seen: dict[str, set[int]] = defaultdict(set)
    by_source: dict[int, set[str]] = defaultdict(set)
    labels = set()  # messages with a number of their own
    for number, run in enumerate(runs):
        for line in replies(run):
            text = _without_echoes(line, run)
            words = " ".join(word.strip(".,:;!?\"'()") for word in masked(text).split() if _WORD.search(word))
            seen[words].add(number)
            by_source[line.source].add(words)
            labels |= {words} if numbers(text) else set()
    has_numbers = bool(labels)
    # Words beside a number count only if the same print has others for other inputs, and not just a plural.
    labels -= {words for each in by_source.values() if len({w.replace("s", "") for w in each}) > 1 for words in each}
    messages = [words for words, where in seen.items() if words and len(where) < len(runs) and words not in labels]
    if len(messages) > 2 or has_numbers:
        messages = [words for words in messages if not is_complaint(words)]
    rows = [words.lower().split() for words in messages]
    start, end = (_shared_start([row[::step] for row in rows]) * (len(rows) > 1) for step in (1, -1))
    if any(start + end >= len(row) for row in rows):  # "a leap year" within "not a leap year"
        start, end = start * all(len(row) > start for row in rows), 0
    phrases = {_LEAD.sub("", " ".join(row[start : len(row) - end])) for row in rows} - {""}
    # The denial of a phrase can be worded in many ways, and is seen by the phrase's absence.
    denial, kept = Playable(session).words.pattern("denial"), tuple(phrases)
    return sorted(each for each in phrases if not _denies(each, kept, denial))


def _denies(phrase: str, phrases: Sequence[str], denial: re.Pattern[str]) -> bool:
    return any(phrase.endswith(f" {other}") and follows(denial, phrase.removesuffix(other)) for other in phrases)


def _without_echoes(line: Line, run: Transcript) -> str:
    text = line.text
    for echo in filter(None, echoes(run)):
        text = (
            re.sub(rf"(?<!\w){re.escape(echo)}(?!\w)", " ", text, flags=re.I) if echo.lower() != text.lower() else text
        )
    return text


def _shared_start(rows: Sequence[Sequence[object]]) -> int:
    return len(list(takewhile(lambda column: len(set(column)) == 1, zip(*rows, strict=False))))
