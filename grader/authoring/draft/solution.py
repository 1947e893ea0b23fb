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
        sentences = re.split(r"[.;\n]", self.handout.lower())
        return any(re.search(r"space", each) and re.search("ignor|strip|trim", each) for each in sentences)

    @property
    def settles_ties(self) -> bool:
        """Whether the handout says which of equal items wins."""
        sentences = re.split(r"[.;\n]", self.handout.lower())
        return any(
            re.search(r"\btie[sd]?\b", each) and re.search("first|last|earli|alphabet", each) for each in sentences
        )

    def names(self, name: str) -> bool:
        """Whether the handout or an example names this function, class or attribute as code."""
        return name in self.named or bool(
            re.search(rf"\b{name}\(|[`.]{name}`", "\n".join((self.handout, *self.examples)))
        )
