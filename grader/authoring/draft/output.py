"""What to compare, going by what a solution prints and writes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from pathlib import PurePath

from grader.authoring.draft.rubric import Entry
from grader.play.compare.labels import learn_labels
from grader.play.compare.printed import Line, echoes, literals, replies
from grader.play.compare.programs import learn_places, reference_reader
from grader.run.session import Session
from grader.run.transcript import Transcript
from grader.text.numbers import masked

MOST_PHRASES = 12
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
_COMPLAINT = re.compile(
    r"invalid|error|sorry|please|try again|unknown|not (a )?valid|not found|must|can(no|')t|usage|no such|bye", re.I
)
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
    aspects += ["status"] * (len(sound) < len(runs))
    return {**({} if aspects == ["answers"] else {"compare": aspects}), **({"phrases": phrases} if phrases else {})}


def _shown(session: Session, runs: Sequence[Transcript]) -> tuple[list[str], list[str]]:
    program, reader = session.program, reference_reader(session, ())
    labels, places = learn_labels(program, runs), learn_places(session, runs, reader)
    known = {word for piece in literals(program) for word in _WORD.findall(piece)}
    texts = [labels.text_of(run) for run in runs]
    has_numbers = [bool(places.showing(run, reader).numbers) for run in runs]
    is_silent = any(texts) and any(not replies(run) or not text for run, text in zip(runs, texts, strict=True))
    silence = ["silence"] * (is_silent and len({len(run.typed) for run in runs}) == 1)
    if any(len(text) > 1 and _is_drawing(labels.block_of(run)) for run, text in zip(runs, texts, strict=True)):
        return ["block"], []
    computed = [_is_computed(line, known) for text in texts for line in text]
    if any(computed):
        return ["text", *silence], []
    # A bare number with fixed decimals has no wording, so its form is the task.
    has_decimals = any(re.search(r"\.\d+f\b", text) for text in program.texts)
    if has_decimals and all(re.fullmatch(r"\W*[\d,]+\.\d+\W?|", line.text) for run in runs for line in replies(run)):
        return ["text", *silence], []
    phrases = key_phrases(runs, has_numbers)
    if len(phrases) > MOST_PHRASES or any(len(phrase) == 1 for phrase in phrases):
        return ["text", *silence], []
    return (["answers", *silence] if phrases or any(has_numbers) else ["text"] * any(texts)), phrases


def _is_drawing(lines: Sequence[str]) -> bool:
    return sum(bool(re.search(r"^\s|^[^\w]+$|\S  +\S|\|", line)) for line in lines) * 2 > len(lines)


def _is_computed(text: str, known: set[str]) -> bool:
    """Whether it holds words or signs that the solution worked out, or numbers set in a layout such as a date's."""
    return not known.issuperset(_WORD.findall(text)) or bool(re.search(r"\d[-:/]\d", text))


def key_phrases(runs: Sequence[Transcript], has_numbers: Sequence[bool]) -> list[str]:
    """The words by which the messages of different branches differ, such as `even` and `odd`."""
    seen: dict[tuple[str, ...], set[int]] = defaultdict(set)
    sources: dict[int, set[tuple[str, ...]]] = defaultdict(set)
    bare = set()  # messages with no number of their own
    for number, run in enumerate(runs):
        for line in (line for line in replies(run) if line.text):
            text = _without_echoes(line, run)
            words = tuple(word for word in masked(text).replace("#", " ").split() if _WORD.search(word))
            words = tuple(word.strip(".,:;!?\"'()") for word in words)
            seen[words].add(number)
            sources[line.source].add(words)
            bare |= {words} if not has_numbers[number] or not re.search(r"\d", line.text) else set()
    # Words beside a number are its label, unless the same print has others for other inputs.
    varying = {
        words for each in sources.values() for words in each if len({" ".join(w).replace("s", "") for w in each}) > 1
    }
    messages = [words for words, where in seen.items() if words and len(where) < len(runs) and words in bare | varying]
    if len(messages) > 2 or any(has_numbers):
        messages = [words for words in messages if not is_complaint(" ".join(words))]
    start = _shared_start(messages) if len(messages) > 1 else 0
    end = _shared_start([words[start:][::-1] for words in messages]) if len(messages) > 1 else 0
    if any(start + end >= len(words) for words in messages):  # "a leap year" within "not a leap year"
        start, end = (start, 0) if all(len(words) > start for words in messages) else (0, 0)
    return sorted({" ".join(words[start : len(words) - end]) for words in messages} - {""})


def _without_echoes(line: Line, run: Transcript) -> str:
    text = line.text
    for echo in filter(None, echoes(run)):
        text = re.sub(rf"(?<!\w){re.escape(echo)}(?!\w)", " ", text) if echo.lower() != text.lower() else text
    return text


def _shared_start(rows: Sequence[Sequence[object]]) -> int:
    return len(list(takewhile(lambda column: len(set(column)) == 1, zip(*rows, strict=False))))
