"""Copies of the shipped samples, disguised as a student might, and classes with such copies planted in them."""

import ast
import builtins
import re
from collections.abc import Callable, Sequence
from random import Random

from benchmarks.harness import ROOT
from grader.assignment.catalog import find_assignment
from grader.judge.result import Listing
from grader.similar.ranking import Ranking
from grader.similar.works import Cohort, File, Given, Work, code_in
from grader.submission.model import read_submission

PLANTED = 12
# Most samples of the other assignments are one program with one mistake or another.
INDEPENDENT = ("project1", "highlow", "tutorial0", "tutorial1")
_NAMES = "val num res tmp data item cur amount thing entry outcome total_n my_var user_in flag idx store info".split()  # noqa: SIM905
_COMMENTS = ("set things up", "main part", "check the value", "show the result", "do the next step", "handle this case")
_SYNONYMS = (
    "guess try attempt pick|number value integer|enter type give input|correct right exact|wrong incorrect bad",
    "win won succeed|lose lost fail|game round match|think imagine|please kindly|good great nice|again more",
    "sorry oops|big large high|small little low|secret hidden mystery|tries attempts chances guesses|left remaining",
    "hello hi welcome|between from|got found|over finished done|choose select|total sum|invalid illegal|your the",
)
_SWAPS = {word: group.split() for line in _SYNONYMS for group in line.split("|") for word in group.split()}
_MIRRORED: dict[type, type] = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE, ast.Eq: ast.Eq}

Disguise = Callable[[list[ast.AST], Random], None]


def rename(nodes: list[ast.AST], random: Random) -> None:
    fields = {ast.Name: "id", ast.arg: "arg", ast.FunctionDef: "name"}
    named = [(node, fields[type(node)]) for node in nodes if type(node) in fields]
    own = {getattr(node, at) for node, at in named if not isinstance(getattr(node, "ctx", None), ast.Load)}
    fresh = [*random.sample(_NAMES, len(_NAMES)), *(f"{random.choice(_NAMES)}{n}" for n in range(len(own)))]
    names = dict(zip(sorted(own - {"self", *dir(builtins)}), fresh, strict=False))
    for node, at in named:
        setattr(node, at, names.get(getattr(node, at), getattr(node, at)))


def reword(nodes: list[ast.AST], random: Random) -> None:
    """Other words and other punctuation in each sentence that the program prints."""

    def swap(word: re.Match[str]) -> str:
        return random.choice([each for each in _SWAPS.get(word[0].lower(), ()) if each != word[0].lower()] or [word[0]])

    for node in nodes:
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and " " in node.value.strip():
            text = re.sub(r"[.!]$", random.choice(["", "!", "."]), re.sub(r"\w+", swap, node.value))
            node.value = random.choice(["", "", "OK, ", "Now "]) + text


def reorder(nodes: list[ast.AST], random: Random) -> None:
    """Swap the branches of an if, and neighbouring definitions and constants."""

    def is_free(statement: ast.stmt) -> bool:
        is_constant = isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Constant)
        return is_constant or isinstance(statement, ast.FunctionDef | ast.Import)

    for node in nodes:
        if isinstance(node, ast.If) and node.orelse and random.random() < 0.6:
            if len(node.orelse) == 1 and isinstance(later := node.orelse[0], ast.If):
                node.test, node.body, later.test, later.body = later.test, later.body, node.test, node.body
            else:
                node.test, node.body, node.orelse = ast.UnaryOp(ast.Not(), node.test), node.orelse, node.body
        if isinstance(body := getattr(node, "body", None), list):
            for at in range(len(body) - 1):
                if is_free(body[at]) and is_free(body[at + 1]):
                    body[at], body[at + 1] = body[at + 1], body[at]


def rewrite(nodes: list[ast.AST], random: Random) -> None:
    """Turn comparisons round, spell out +=, and put in lines that do nothing."""
    for node in nodes:
        if isinstance(node, ast.Compare) and len(node.ops) == 1 and type(node.ops[0]) in _MIRRORED:
            if random.random() < 0.5:
                node.left, node.comparators = node.comparators[0], [node.left]
                node.ops = [_MIRRORED[type(node.ops[0])]()]
        elif isinstance(body := getattr(node, "body", None), list) and body:
            for at, each in enumerate(body):
                if isinstance(each, ast.AugAssign):
                    target = ast.unparse(each.target)
                    body[at] = ast.parse(f"{target} = {ast.unparse(ast.BinOp(each.target, each.op, each.value))}").body[
                        0
                    ]
            if random.random() < 0.3:
                body.insert(random.randrange(len(body)), ast.parse(random.choice(["print()", "unused = 0"])).body[0])


# Each copy also loses its comments and its layout, and gets new comments.
USUAL: Sequence[Sequence[Disguise]] = ((rename,), (rename, reword), (rename, reword, reorder))
HARDER: Sequence[Sequence[Disguise]] = ((rename, reword, reorder, rewrite),)


def disguised(file: File, disguises: Sequence[Disguise], random: Random) -> File:
    """Raises SyntaxError for code that does not parse."""
    trees = [ast.parse(listing.text) for listing in file]
    for disguise in disguises:
        disguise([node for tree in trees for node in ast.walk(tree)], random)

    def commented(line: str) -> str:
        return f"{line}  # {random.choice(_COMMENTS)}" if line and random.random() < 0.2 else line

    texts = ("\n".join(map(commented, ast.unparse(tree).split("\n"))) for tree in trees)
    return tuple(Listing(listing.file, text, listing.cell) for listing, text in zip(file, texts, strict=True))


def samples(assignments: Sequence[str]) -> Cohort:
    """The samples of these built-in assignments as one class."""
    works, given = [], Given()
    for name in assignments:
        given.add_assignment(find_assignment(name))
        for folder in sorted(path for path in (ROOT / "assignments" / name / "samples").iterdir() if path.is_dir()):
            works.append(Work(f"{name}-{folder.name}", code_in(read_submission([folder]).files)))
    return Cohort("Samples", works, given)


def planted_in_top(cohort: Cohort, levels: Sequence[Sequence[Disguise]], seed: int, count: int = PLANTED) -> int:
    """Plant copies of different submissions, and count those that are among as many highest pairs."""
    random, copies = Random(seed), list[Work]()
    for work in random.sample(list(cohort.works), len(cohort.works)):
        if len(copies) < count and work.files:
            try:
                files = tuple(disguised(file, levels[len(copies) % len(levels)], random) for file in work.files)
            except SyntaxError:
                continue
            copies.append(Work(f"copy of {work.id}", files))
    pairs = Ranking(Cohort(cohort.title, [*cohort.works, *copies], cohort.given)).top(count)
    return sum(pair.works[1].id == f"copy of {pair.works[0].id}" for pair in pairs)
