"""Sample inputs, as the instructor gives them or as a handout shows them."""

import re
import shlex
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.play.questions import Lines

_COMMAND = re.compile(r"^[\s$>%]*(?:py(?:thon3?)?\s+)?\S+\.py\b(.*)$")
_ARROW = re.compile(r"->|→|=>|\b(?:gives|prints|returns|outputs|should (?:print|output|return|give))\b")


class Sample(NamedTuple):
    lines: Lines = ()
    args: Lines | None = None
    is_sure: bool = False  # the instructor gave it, so it is a fault if it does not work


def given_samples(examples: Sequence[str]) -> list[Sample]:
    r"""Each has `\n` between its lines. The first may be a command line, such as `tool.py in.txt`."""
    found = []
    for example in examples:
        lines = example.replace("\\n", "\n").split("\n")
        args = _arguments(lines[0]) if len(lines[0].split()) > 1 else None
        found.append(Sample(tuple(lines[args is not None :]), args, is_sure=True))
    return found


def handout_samples(handout: str, prompts: Sequence[str]) -> list[Sample]:
    """What its sample runs type after these prompts, and the code before an arrow or a word such as "prints"."""
    found = [sample for block in _blocks(handout) for sample in _runs(block, prompts)]
    for clause in re.split(r";\s|\.\s|\n", handout):
        before, *after = _ARROW.split(clause, maxsplit=1)
        texts = tuple(re.findall(r"`([^`]+)`", before)) if after else ()
        commands = [args for text in texts if (args := _arguments(text))]
        found += [Sample((), args) for args in commands] or [Sample(texts), *(Sample((text,)) for text in texts)]
    found += [Sample((call,)) for call in re.findall(r"(?m)^\s*>>> (.*)", handout)]
    return [sample for sample in dict.fromkeys(found) if sample.lines or sample.args is not None]


def _blocks(handout: str) -> list[str]:
    return [
        fenced or indented
        for fenced, indented in re.findall(r"(?ms)^\s*```.*?\n(.*?)```|((?:^    [^\n]*\n)+)", handout)
    ]


def _runs(block: str, prompts: Sequence[str]) -> Iterator[Sample]:
    sample = Sample()
    for line in map(str.strip, block.splitlines()):
        if (args := _arguments(line)) is not None:
            yield sample
            sample = Sample((), args)
        elif prompt := max((each for each in prompts if line.startswith(each)), key=len, default=""):
            sample = sample._replace(lines=(*sample.lines, line.removeprefix(prompt).strip()))
    yield sample


def _arguments(line: str) -> Lines | None:
    return split_arguments(command[1]) if (command := _COMMAND.match(line)) else None


def split_arguments(text: str) -> Lines:
    try:
        return tuple(shlex.split(text))
    except ValueError:  # a quote that is not closed
        return tuple(text.split())
