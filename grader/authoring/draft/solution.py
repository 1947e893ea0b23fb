"""A solution from which a rubric is drafted, with all that came with it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from grader.authoring.draft.flow import Flow
from grader.authoring.draft.samples import Sample, given_samples, handout_samples
from grader.run.session import Session


@dataclass
class Solution:
    session: Session
    data: Mapping[str, bytes]  # the files beside it that it may read
    examples: Sequence[str] = ()
    handout: str = ""
    named: list[str] = field(default_factory=list)  # functions that students are known to write too

    @cached_property
    def flow(self) -> Flow:
        return Flow(self.session.program)

    @cached_property
    def samples(self) -> list[Sample]:
        prompts = [name.strip() for uses in self.flow.questions.values() for name in uses.names[:1] if name.strip()]
        return [*given_samples(self.examples), *handout_samples(self.handout, prompts)]

    @property
    def wants_padding(self) -> bool:
        """Many solutions strip their input out of habit, so only a handout makes that a rule."""
        return self._says("space", "ignor|strip|trim")

    @property
    def wants_suffix(self) -> bool:
        """And so it is with refusing a file by the ending of its name."""
        return self._says("file|name", r"extension|suffix|\bend(s|ing)?\W+(in|with)\b")

    @property
    def wants_count(self) -> bool:
        """And with refusing a further argument, unless its own words show that it means to."""
        is_told = bool(re.search(r"(?i)too? many|exactly", self.session.program.source.text))
        return is_told or self._says("argument", "exactly|too many|more than|number of|unless|other")

    @property
    def settles_ties(self) -> bool:
        """Whether the handout says which of equal items wins."""
        return self._says(r"\btie[sd]?\b", "first|last|earli|alphabet")

    def _says(self, *patterns: str) -> bool:
        """Whether one sentence of the handout holds them all."""
        sentences = re.split(r"[.;\n]", self.handout.lower())
        return any(all(re.search(pattern, each) for pattern in patterns) for each in sentences)

    def names(self, name: str) -> bool:
        """Whether the handout or an example names this function, class or attribute as code."""
        return name in self.named or bool(
            re.search(rf"\b{name}\(|[`.]{name}`", "\n".join((self.handout, *self.examples)))
        )
