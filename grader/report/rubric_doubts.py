"""A doubt that a class's failures cast on a check of the rubric, and the words in which staff are told of it."""

from msgspec import Struct

from grader.judge.result import Verdict
from grader.text.phrasing import counted


class RubricDoubt(Struct, frozen=True):
    example: Verdict  # one student's failure
    student: str  # whose it is
    report: str
    tried: int  # students whose attempt the check has judged
    passed: int
    alike: int  # those who fail in the same way
    did: str  # follows "41 students"
    given: str = ""  # the input, where the check compares with the reference
    wanted: str = ""
    answers: tuple[tuple[str, int], ...] = ()  # the commonest, each with its number of students

    @property
    def headline(self) -> str:
        passing = f"{self.passed or 'Nobody'} {'pass' if self.passed > 1 else 'passes'}"
        return f"{self.alike} of the {self.tried} students who tried it {self.did}. {passing}."

    @property
    def sides(self) -> list[tuple[str, str]]:
        """The input and the answers, each with its label."""
        answers = [(counted(count, "student"), answer) for answer, count in self.answers]
        if others := self.alike - sum(count for _, count in self.answers):
            answers.append((counted(others, "student"), "other answers"))
        return [("Input", self.given), ("The reference", self.wanted), *answers] if self.answers else []

    @property
    def advice(self) -> str:
        if self.answers:
            return (
                "If the handout rules this input out, narrow the check's `inputs` or `examples`. "
                "If it allows the students' answer, mend the reference or the check's options."
            )
        return "If the handout allows what they did, mend the check or its part's rules in `assignment.yaml`."

    @property
    def next_step(self) -> str:
        return (
            "No score has been changed. After mending, run `playgrade class` again: it grades everybody anew and "
            "keeps the staff's decisions. If the rubric is right, teach this again, or give points with "
            "`playgrade review`."
        )
