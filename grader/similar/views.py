"""The ranking as a page for staff, as terminal text and as JSON."""

import os
from datetime import date
from pathlib import Path

import numpy as np
from jinja2 import FileSystemLoader

from grader.classroom.assignment_files import SIMILAR_PAGE
from grader.errors import UserError
from grader.report import html
from grader.report.graded import label
from grader.report.text import one_line
from grader.similar.marks import Marker, few
from grader.similar.ranking import LARGE_GROUP, LINKING_SCORE, Pair, Ranking
from grader.similar.works import Work
from grader.text.phrasing import counted

FORMAT = 1
CAUTION = "This is a ranking, not a verdict. Every class has a top pair, and short programs are often alike by chance."
_BARS = 20
_PRINTED = 10
_ENOUGH_STUDENTS = 10  # to say what is usual


def page_path(out: Path) -> Path:
    path = out / SIMILAR_PAGE
    if os.path.lexists(path) and (path.is_symlink() or not html.is_own_page(path)):
        raise UserError(f"{path} was not written by Playgrade, so it is left alone. Move it, and try again.")
    return path


def page(ranking: Ranking, pairs: list[Pair]) -> str:
    pages = html.environment().overlay(loader=FileSystemLoader([Path(__file__).parent / "templates", html.TEMPLATES]))
    bars = np.bincount((ranking.closest.round(2) * _BARS + 1e-3).astype(int).clip(max=_BARS - 1), minlength=_BARS)
    return pages.get_template("similar.html").render(
        ranking=ranking,
        pairs=pairs,
        compare=Marker(ranking).compare,
        bars=bars.tolist(),
        extent=_extent(ranking),
        caution=CAUTION,
        few=few(ranking),
        is_small=ranking.students < _ENOUGH_STUDENTS,
        large_group=LARGE_GROUP,
        linking_score=LINKING_SCORE,
        today=date.today().isoformat(),
    )


def summary(ranking: Ranking, pairs: list[Pair]) -> str:
    lines = [f"{_extent(ranking)}."]
    if ranking.empty:
        lines.append(f"Not compared, since no code of their own was graded: {counted(len(ranking.empty), 'student')}.")
    if not pairs:
        return "\n".join([*lines, "No two submissions have anything of their own in common."])
    lines += [CAUTION, "", "rank  score  students"]
    for rank, pair in enumerate(pairs[:_PRINTED], 1):
        lines.append(f"{rank:4}  {pair.score:5.2f}  {' and '.join(map(_named, pair.works))}")
    return "\n".join([*lines, "", f"The median student's closest match scores {ranking.usual:.2f}."])


def as_json(ranking: Ranking, pairs: list[Pair]) -> dict[str, object]:
    return {
        "format": FORMAT,
        "pairs": [
            {
                "students": [work.key for work in pair.works],
                "score": pair.score,
                "next_closest": pair.next_closest,
                **({"earlier": term} if (term := pair.works[1].term) else {}),
                **({"group": pair.group} if pair.group else {}),
            }
            for pair in pairs
        ],
        "compared": len(ranking.scores),
        "usual": round(ranking.usual, 4),
        "left_out": [work.id for work in ranking.empty],
        "warnings": ranking.cohort.warnings,
    }


def _extent(ranking: Ranking) -> str:
    earlier = len(ranking.works) - ranking.students
    more = f" and {earlier:,} from earlier terms" if earlier else ""
    pairs = f"{len(ranking.scores):,} {'pair' if len(ranking.scores) == 1 else 'pairs'}"
    return f"Compared {counted(ranking.students, 'submission')}{more}: {pairs}"


def _named(work: Work) -> str:
    return one_line(f"{label(work)} of {work.term}" if work.term else label(work))
