import csv
import re
import shlex
from pathlib import Path

from grader import api
from grader.judge.library import builtin_checks, options_of
from tests.authoring.making import one_check, write

DOCS = Path(__file__).resolve().parents[2] / "docs"


def blocks(page):
    return re.findall(r"```(\w+)\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_tutorial_leads_to_a_graded_class(playgrade, tmp_path):
    exits = []
    for language, text in blocks("tutorial.md"):
        if language == "yaml":
            with (tmp_path / "week1/assignment.yaml").open("a", encoding="utf-8") as rubric:
                rubric.write(text)
        for line in text.splitlines() if language == "sh" else ():
            program, *arguments = shlex.split(line)
            assert program == "playgrade"
            exits.append((arguments[0], playgrade(*arguments, cwd=tmp_path).returncode))
    failing = [index for index, (_, code) in enumerate(exits) if code]
    assert [exits[index] for index in failing] == [("check", 1), ("check", 1)] and failing == [1, 6], exits
    assert "40000" not in (tmp_path / "kits/week1/assignment.yaml").read_text(encoding="utf-8")
    with (tmp_path / "graded/grades.csv").open(encoding="utf-8-sig", newline="") as grades:
        _, right, wrong = csv.reader(grades)
    assert "110" in right and "40" in wrong


def test_the_example_of_the_api_page_works(tmp_path):
    judge = one_check(tmp_path, {"use": "checks.factor", "up_to": 12}, files={"checks.py": blocks("api.md")[0][1]})
    assert judge("def factor(n): return n // 2").status == "pass"
    assert judge("def factor(n): return 2 if n < 12 else 5").message.startswith("factor(12) returned 5")
    assert judge("def factor(n): return 1 / 0").status == "fail"


def test_own_checks_can_use_what_the_builtin_ones_use(tmp_path, graded):
    rubric = """
        title: T
        parts:
          a: {file: part1.py, game: {range: [1, 10]}, checks: {c: {use: checks.host, points: 1}}}
          b: {file: part2.py, game: {range: [1, 10]}, checks: {c: {use: checks.guesser, points: 1}}}
    """
    checks = """
        from grader.api import builtin, check, observe_guesser, observe_host, review

        @check("Host", needs_game=True)
        def host(work):
            return review(f"{observe_host(work).tries} {builtin(work, 'source.imports', allow=[]).status}")

        @check("Guesser", needs_game=True)
        def guesser(work):
            return review(type(observe_guesser(work)).__name__)
    """
    solution = {path.name: path.read_bytes() for path in (DOCS.parent / "reference/project1").glob("*.py")}
    verdicts = graded(write(tmp_path, {"assignment.yaml": rubric, "checks.py": checks}), solution)
    assert [verdict.message for verdict in verdicts.values()] == ["5 fail", "Games"]


def test_the_pages_name_every_check_option_and_api_name():
    rubrics, page = ((DOCS / name).read_text(encoding="utf-8") for name in ("rubrics.md", "api.md"))
    linked = set(re.findall(r"\(([\w-]+\.md)", rubrics))
    rubrics += "".join((DOCS / name).read_text(encoding="utf-8") for name in linked)

    def missing(names, text):
        return [name for name in names if not re.search(rf"`(@|raise )?{re.escape(name)}\b", text)]

    for use, check in builtin_checks().items():
        assert missing((use, *options_of(check.function)), rubrics) == []
    assert missing(api.__all__, page) == []
