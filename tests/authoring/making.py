"""Small assignments, written into a test's own folder."""

import json
from textwrap import dedent

from grader.judge.grading import grade
from grader.judge.rubric import load_rubric
from grader.submission.model import Submission


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return folder


def one_check(folder, check, reference=None, files=None, **top):
    """An assignment with one check on main.py. Gives a function from a student's code to its verdict."""
    rubric = {"title": "T", "file": "main.py", **top, "parts": {"p": {"checks": {"c": {"points": 1, **check}}}}}
    solution = {"reference/main.py": reference} if reference else {}
    loaded = load_rubric(
        str(write(folder, {"assignment.yaml": json.dumps(rubric, ensure_ascii=False), **solution, **(files or {})}))
    )

    def judge(code, **modules):
        files = {f"{name}.py": dedent(text).encode() for name, text in {"main": code, **modules}.items()}
        (verdict,) = grade(loaded, Submission("sample", files)).checks
        assert not verdict.detail, verdict.detail
        return verdict

    return judge
