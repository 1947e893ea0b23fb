"""Edits of calls and names: a conversion left out, the wrong function, the wrong variable."""

import ast
import builtins
import json
import math
import random
from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches

from grader.edits.arithmetic import BY_HAND
from grader.edits.code import Code, edit, is_drawn
from grader.edits.edit import Edit, Splice
from grader.syntax.query import called_name, is_equality, is_text, whole_number

_MIXED_UP = {
    "float": ("int",),
    "eval": ("int",),
    "str": ("int",),
    "int": ("round", "float", "str"),
    "round": ("int",),
    "floor": ("ceil",),
    "ceil": ("floor",),
    "min": ("max",),
    "max": ("min",),
    "any": ("all",),
    "all": ("any",),
    "randrange": ("randint",),
    "randint": ("randrange",),
    "uniform": ("randint",),
    "random": ("randint",),
    "lower": ("upper",),
    "upper": ("lower",),
    "append": ("extend",),
    "extend": ("append",),
    "sum": ("len",),
    "remove": ("pop",),
    "pop": ("remove",),
    "len": ("sum",),
    "list": ("tuple",),
    "tuple": ("list",),
    "raw_input": ("input",),
    "xrange": ("range",),
    "mean": ("median",),
    "median": ("mean",),
}
_WRAPPERS = ("int", "float", "str", "abs", "round", "list", "tuple", "set", "sorted", "reversed", "len")
_METHODS = sorted({name for owner in (random, math, str, list, dict) for name in dir(owner) if name[0] != "_"})
_UNCALLED = (
    "random",
    "lower",
    "upper",
    "strip",
    "isdigit",
    "isnumeric",
    "split",
    "sort",
    "copy",
    "input",
    "exit",
    "quit",
)

_WHICH_TYPE = "What type of value is {} here, and what type does the code that uses it need?"
_SIGN = "What does {} come to when the second number is the larger one?"


def conversions(code: Code) -> Iterator[Edit]:
    for node in code.every(ast.expr):
        for function, cost in _missing_conversions(code, node):
            nudge = (_SIGN if function == "abs" else _WHICH_TYPE).format(code.quoted(node))
            if called_name(node) == "input":
                nudge = "What type of value does `input` give, and what do you do with it afterwards?"
            yield edit("conversion", cost, node, nudge, _wrapped(code, node, function))
        if called_name(node) == "input":
            for method in ("lower", "upper", "strip"):
                nudge = "Is what the player types exactly what you compare it with?"
                yield edit("conversion", 3.2, node, nudge, code.put(node, f"{code.of(node)}.{method}()"))
        if isinstance(node, ast.Call) and called_name(node) in _WRAPPERS and len(node.args) == 1:
            nudge = f"What does `{called_name(node)}` do to the value here?"
            inner = node.args[0]
            splice = (
                code.put_sum(node, code.of(inner)) if isinstance(inner, ast.BinOp) else code.put(node, code.of(inner))
            )
            yield edit("no conversion", 2.2, node, nudge, splice)
    yield from _repeated_conversions(code)


def _wrapped(code: Code, node: ast.expr, function: str) -> Splice:
    start, end = code.start(node), code.end(node)
    is_bracketed = code.text[start - 1 : start] + code.text[end : end + 1] == "()"
    if is_bracketed and isinstance(code.parent[node], ast.Compare | ast.BinOp):
        return Splice(start - 1, start - 1, function)
    return code.put(node, f"{function}({code.of(node)})")


def _missing_conversions(code: Code, node: ast.expr) -> Iterator[tuple[str, float]]:
    parent = code.parent[node]
    if called_name(parent) in _WRAPPERS[:4] and called_name(node) == "input":
        return
    if called_name(node) == "input":
        yield from (("int", 0.8), ("float", 2))
    elif isinstance(node, ast.BinOp) and not any(map(is_text, ast.walk(node))):
        if isinstance(node.op, ast.Sub) and called_name(parent) != "abs":
            yield "abs", 3 if isinstance(node.right, ast.Constant) else 1.2
        if called_name(parent) != "int" and ("/" in code.of(node) or "rand" in code.of(node)):
            yield from (("int", 1.6), ("round", 2.6))
    elif called_name(node) in ("uniform", "float"):
        yield from (("int", 2), ("round", 2))
    elif isinstance(node, ast.Name) and node.id in code.defined and isinstance(parent, ast.Compare | ast.BinOp):
        yield from (("int", 2.6), ("abs", 3.2), ("str", 3.8), ("len", 3.8))
    if _is_joined_to_text(code, node):
        yield "str", 1.5
    if isinstance(parent, ast.Return | ast.Assign) and parent.value is node and not isinstance(node, ast.Constant):
        yield from (("list", 3.6), ("tuple", 4.2), ("sorted", 4.2))
    if isinstance(parent, ast.For) and parent.iter is node and called_name(node) != "range":
        yield from (("range", 2.6), ("list", 3), ("reversed", 3.6), ("sorted", 3.8))
    if called_name(parent) == "range" and isinstance(node, ast.Name) and node.id != "range":
        yield "len", 2.6


def _is_joined_to_text(code: Code, node: ast.expr) -> bool:
    parent = code.parent[node]
    if not isinstance(parent, ast.BinOp) or not isinstance(parent.op, ast.Add) or called_name(node) == "str":
        return False
    return not any(map(is_text, ast.walk(node))) and any(map(is_text, ast.walk(parent)))


def _repeated_conversions(code: Code) -> Iterator[Edit]:
    """Edits that add the same conversion in several places."""
    groups: dict[tuple[str, str], list[ast.expr]] = defaultdict(list)
    for node in code.every(ast.expr):
        for function, cost in _missing_conversions(code, node):
            if cost <= 1.5:
                groups[function, code.of(node) if function == "abs" else ""].append(node)
    for (function, _), nodes in groups.items():
        if len(nodes) > 1:
            nudge = (_SIGN if function == "abs" else _WHICH_TYPE).format(code.quoted(nodes[0]))
            yield edit("repeated", 1.8, nodes[0], nudge, *(_wrapped(code, node, function) for node in nodes))


def functions(code: Code) -> Iterator[Edit]:
    same_function = defaultdict(list)
    for node in code.every(ast.Call):
        old = called_name(node)
        same_function[old].append(node)
        for rank, new in enumerate(_MIXED_UP.get(old, ())):
            yield edit("function", 1.6 + rank, node, f"What exactly does `{old}` give you?", _renamed(code, node, new))
        if old not in ("print", "min", "max"):
            for pair in zip(node.args, node.args[1:], strict=False):
                nudge = f"In which order does `{old}` take its arguments?"
                yield edit("swap", 3 if old == "range" else 1.8, node, nudge, *code.swap(*pair))
        yield from _other_arguments(code, node)
    for old in ("float", "eval", "raw_input"):
        if len(nodes := same_function[old]) > 1:
            splices = (_renamed(code, node, _MIXED_UP[old][0]) for node in nodes)
            yield edit("repeated", 2, nodes[0], f"What exactly does `{old}` give you?", *splices)


def _renamed(code: Code, call: ast.Call, new: str) -> Splice:
    end = code.end(call.func)
    return Splice(end - len(called_name(call)), end, new)


def _other_arguments(code: Code, node: ast.Call) -> Iterator[Edit]:
    if called_name(node) in ("range", "randrange") and len(node.args) == 1:
        yield edit("arguments", 2.8, node, BY_HAND, code.put(node.args[0], f"1, {code.of(node.args[0])}"))
    if called_name(node) == "input" and len(node.args) > 1:
        joined = " + ".join(code.of(part) if is_text(part) else f"str({code.of(part)})" for part in node.args)
        splice = Splice(code.start(node.args[0]), code.end(node.args[-1]), joined)
        yield edit("arguments", 0.8, node, "How many arguments does `input` take?", splice)
    if called_name(node) in ("append", "sort", "extend", "reverse", "remove") and isinstance(node.func, ast.Attribute):
        parent, nudge = code.parent[node], f"What does `{called_name(node)}` give back?"
        if isinstance(parent, ast.Assign):
            yield edit("update", 1, node, nudge, code.put(parent, code.of(node)))
        elif isinstance(parent, ast.Return):
            splices = code.add_before(parent, code.of(node)), code.put(node, code.of(node.func.value))
            yield edit("update", 1.5, node, nudge, *splices)


def names(code: Code) -> Iterator[Edit]:
    known = sorted({*code.defined, *dir(builtins)})
    own_functions = {node.name for node in code.every(ast.FunctionDef)}
    own_functions |= {alias.asname or alias.name for node in code.every(ast.ImportFrom) for alias in node.names}
    unknown = defaultdict(list)
    for node in code.every(ast.Name):
        if node.id not in code.defined and not hasattr(builtins, node.id):
            unknown[node.id].append(node)
        elif node.id in (variables := code.variables(node)):
            nudge = f"What does `{node.id}` hold at this point? Is it the value that this line is about?"
            for rank, other in enumerate(name for name in variables if name != node.id):
                cost = 1.6 if get_close_matches(node.id.lower(), [other.lower()], cutoff=0.85) else 2.8 + rank / 6
                yield edit("variable", cost, node, nudge, code.put(node, other))
        if node.id in own_functions or node.id in _UNCALLED[-3:]:
            yield from _never_called(code, node)
    for name, nodes in unknown.items():
        yield from _unknown_name(code, name, nodes, known)
    for attribute in code.every(ast.Attribute):
        if attribute.attr in _UNCALLED or attribute.attr in own_functions:
            yield from _never_called(code, attribute)
        for new in (
            get_close_matches(attribute.attr.lower(), _METHODS, 2, 0.75) if attribute.attr not in _METHODS else ()
        ):
            splice = Splice(code.end(attribute) - len(attribute.attr), code.end(attribute), new)
            yield edit("spelling", 1.5, attribute, f"Is there really something called `{attribute.attr}`?", splice)


def _never_called(code: Code, node: ast.expr) -> Iterator[Edit]:
    parent = code.parent[node]
    if getattr(parent, "func", None) is not node and not isinstance(parent, ast.Attribute):
        nudge = f"Does {code.quoted(node)} run here, or is it only named?"
        yield edit("uncalled", 0.8, node, nudge, code.put(node, f"{code.of(node)}()"))


def _unknown_name(code: Code, name: str, nodes: list[ast.Name], known: list[str]) -> Iterator[Edit]:
    first, nudge = nodes[0], f"Where does the name `{name}` get its meaning?"
    by_case = [other for other in known if other.lower() == name.lower()]
    close = [*by_case, *_MIXED_UP.get(name, ()), *get_close_matches(name, known, 3)]
    if hasattr(random, name) and "random" in code.defined:
        close.insert(0, f"random.{name}")
    for rank, new in enumerate(dict.fromkeys([*close, *code.variables(first), repr(name)])):
        cost = (0.6 if new in close else 1.8) + rank / 5
        yield edit("spelling", cost, first, nudge, *(code.put(node, new) for node in nodes))


def literal_types(code: Code) -> Iterator[Edit]:
    """Edits of the constant that a value is compared with, such as 1 to "1" or "y" to "Y"."""
    groups = defaultdict(list)
    for node in code.every(ast.Compare):
        right = node.comparators[0]
        if isinstance(right, ast.Constant) and is_equality(node):
            nudge = f"Are {code.quoted(node.left)} and what it is compared with of the same type?"
            if whole_number(right) is not None or (isinstance(right.value, str) and right.value.isdecimal()):
                splice = code.put(right, right.value if isinstance(right.value, str) else f'"{code.of(right)}"')
                groups[nudge].append((node, splice))
                yield edit("literal", 2.2, node, nudge, splice)
            elif isinstance(right.value, str) and right.value.lower() != right.value.upper():
                for new in (right.value.lower(), right.value.upper()):
                    nudge = f"Can {code.quoted(node.left)} ever be exactly this text?"
                    yield edit("literal", 2.6, node, nudge, code.put(right, code.of(right).replace(right.value, new)))
            for typed in code.facts.typed if isinstance(right.value, str) else ():
                nudge = f"What is {code.quoted(node.left)} in the failing run, and what is it compared with?"
                yield edit("literal", 2.4, node, nudge, code.put(right, json.dumps(typed, ensure_ascii=False)))
    for nudge, found in groups.items():
        if len(found) > 1:
            yield edit("repeated", 2, found[0][0], nudge, *(splice for _, splice in found))


def containers(code: Code) -> Iterator[Edit]:
    for node in code.every(ast.expr):
        parent = code.parent[node]
        if isinstance(node, ast.Tuple | ast.Dict) and code.of(node) in ("()", "{}"):
            yield edit("container", 2.2, node, _WHICH_TYPE.format(code.quoted(node)), code.put(node, "[]"))
        elif isinstance(parent, ast.AugAssign) and parent.value is node and not isinstance(node, ast.Constant):
            item = node.elts[0] if isinstance(node, ast.Tuple) and len(node.elts) == 1 else node
            yield edit(
                "container", 2.6, node, _WHICH_TYPE.format(code.quoted(node)), code.put(node, f"[{code.of(item)}]")
            )
        elif isinstance(parent, ast.Return) and isinstance(node, ast.Constant | ast.Tuple):
            for new in ("0", "[]", "None", *code.variables(node)[:4]):
                yield edit("result", 3, node, "What should the function give back in this case?", code.put(node, new))
        elif isinstance(parent, ast.Return) and isinstance(node, ast.Name):
            for new in code.variables(node)[:4]:
                nudge = "What should the function give back in this case?"
                yield edit("result", 3.6, node, nudge, code.put(node, f"len({new})"))


def draws(code: Code) -> Iterator[Edit]:
    """Edits that draw the secret with `randint`, or with a scaled `random()`."""
    if code.facts.bounds is None:
        return
    low, high = code.facts.bounds
    modules = (
        alias.asname or alias.name for node in code.every(ast.Import) for alias in node.names if alias.name == "random"
    )
    module = next(modules, "")
    scaled = f"int({module or 'random'}.random() * {high - low + 1})" + (f" + {low}" if low else "")
    for node in code.nodes:
        value = node.value if isinstance(node, ast.Assign | ast.Return) else None
        if value is None:
            continue
        if is_drawn(value) or low <= (whole_number(value) or low - 1) <= high:
            imports = [] if module else [Splice(0, 0, "import random\n")]
            nudge = "Which numbers can this line give, and how does the handout want them drawn?"
            for text in (scaled, f"{module or 'random'}.randint({low}, {high})"):
                yield edit("formula", 3.4 if is_drawn(value) else 3.6, node, nudge, *imports, code.put(value, text))


MAKERS = (conversions, functions, names, literal_types, containers, draws)
