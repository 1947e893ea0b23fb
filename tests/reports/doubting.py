"""The doubts that some results raise, with no output folder."""

from grader.classroom.agreement import Agreement
from grader.classroom.store import FORMAT, Stored
from grader.report.graded import Graded


def doubts_of(results):
    agreement = Agreement()
    for number, result in enumerate(results):
        id = f"s{number}"
        agreement.add(Stored(FORMAT, id, "", id, False, "", False, result, work=id), Graded(id, "", id, result), "")
    return agreement.doubts()
