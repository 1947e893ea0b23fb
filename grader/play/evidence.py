"""What a player hands to a check to prove a point."""

from typing import NamedTuple

from grader.basis import SEEN, Basis
from grader.run.transcript import Transcript


class Evidence(NamedTuple):
    run: Transcript | None = None  # the shortest run that shows it, with every answer among its lines
    line: int | None = None  # the one to blame
    caption: str = ""  # stands above the run, such as "The secret is 7."
    basis: Basis = SEEN  # the weakest of all that it rests on

    def resting_on(self, basis: Basis) -> "Evidence":
        return self._replace(basis=self.basis & basis)

    def at(self, line: int | None) -> "Evidence":
        return self._replace(line=line or self.line)
