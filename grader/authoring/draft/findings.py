"""What a drafted rubric will and will not catch, in a few lines for the instructor."""

import ast
from collections.abc import Iterator
from pathlib import Path

from grader.authoring.verify.run import verify
from grader.syntax.query import is_docstring, last_line, names_in
from grader.syntax.source import Source
from grader.text.phrasing import series, shortened, spans

MISTAKES = 16
_MOST_LISTED = 5
_STATEMENTS = (ast.Expr, ast.Assign, ast.AugAssign, ast.Return, ast.Raise, ast.Break, ast.Continue)


def unreached(source: Source, reached: set[int]) -> Iterator[str]:
    """The lines of the solution that no input reaches. Code under `if __name__ == ...` need not be reached."""
    guards = [node for node in source.tree.body if isinstance(node, ast.If) and "__name__" in names_in(node.test)]
    mains = [node for node in source.tree.body if isinstance(node, ast.FunctionDef) and node.name == "main"]
    is_imported = all(node.body[0].lineno not in reached for node in guards)
    aside = {inner for node in (*guards, *mains * bool(guards)) for inner in ast.walk(node) if is_imported}
    simple = (node for node in source.nodes if isinstance(node, _STATEMENTS) and node not in aside)
    lines = {n.lineno for n in simple if reached.isdisjoint(range(n.lineno, last_line(n) + 1)) and not is_docstring(n)}
    if reached and lines:
        yield f"No input reaches these lines, so mistakes there pass: {spans(lines)}. Add examples for them."
    elif reached:
        yield "The inputs reach every line of it."


def caught(folder: Path, mistakes: int) -> Iterator[str]:
    """What became of mistakes that were planted in the solution."""
    found = verify(str(folder), mistakes=mistakes)
    fates = found.counts
    if not found.mistakes:
        return
    passing = [each for each in found.mistakes if each.fate in ("missed", "unchanged")]
    counts = {
        "fail": fates["caught"] + fates["strict"],
        "go to a person": fates["review"],
        "pass as free wording": fates["wording"],
        "pass otherwise": len(passing),
    }
    told = series(f"{count} {fate}" for fate, count in counts.items() if count)
    yield f"Of {len(found.mistakes)} small changes to the solution, {told}."
    for each in sorted(passing, key=lambda each: (each.fate, each.line))[:_MOST_LISTED]:
        before, after = (shortened(" ".join(text.split()), 45) or "nothing" for text in (each.before, each.after))
        fate = "Missed" if each.fate == "missed" else "No difference seen"
        yield f"  {fate}, line {each.line}: `{after}` for `{before}`"
