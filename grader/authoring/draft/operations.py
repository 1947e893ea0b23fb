"""What Python's own functions, methods and comparisons tell about the thing that they are applied to."""

import ast
import re
from itertools import product
from typing import Any

from grader.authoring.draft.uses import Group, Pieces, Possible, Uses, View

CASE = frozenset({"lower", "upper", "title", "casefold", "capitalize"})
ANY_CASE = "(?i)"
_KEEPING = {*CASE, "strip", "lstrip", "rstrip", "swapcase", "read", "readline", "read_text", "json", "decode"}
_NUMBERS = {"int": "int", "float": "float", "Decimal": "float", "Fraction": "float"}
_PASSING = (
    "str",
    "list",
    "tuple",
    "set",
    "sorted",
    "reversed",
    "Path",
    "load",
    "loads",
    "iter",
    "Counter",
    "basename",
    "escape",
)
_SEARCHES = ("search", "match", "fullmatch", "findall", "finditer", "sub", "split")
_CURRENCIES = "$€£¥#"


def constants(values: Possible) -> Possible:
    return [value for value in values if type(value) in (str, int, float)]


def given(values: Possible, *views: str) -> list[Uses]:
    """The given things that these are, as they came or in one of these views (by default, as a number)."""
    kinds = views or ("number",)
    found = (each.of if isinstance(each, View) and each.kind in kinds else each for each in values)
    return [each for each in found if isinstance(each, Uses)]


def elements(values: Possible) -> Possible:
    """What a loop over these gives."""
    found: Possible = []
    for value in values:
        match value:
            case Group(items=items, keys=keys):
                found += [each for item in (items if keys is None else keys) for each in item]
            case Pieces():
                found.append(value.every())
            case Uses():
                found.append(value.within("item"))
            case View("file", of):
                found.append(of)
            case View("number", of):  # by way of str()
                of.calls.add("digits")
            case View("starts" | "ends" | "slice", of):
                found.append(of.within("item"))
            case str():
                found += value
    return found


def unpacked(values: Possible, count: int) -> list[Possible]:
    found: list[Possible] = [[] for _ in range(count)]
    for value in values:
        if isinstance(value, Pieces):
            value.count = count
        for index, each in enumerate(found):
            if isinstance(value, Group) and len(value.items) == count:
                each += value.items[index]
            else:
                each += [value.at(index)] if isinstance(value, Pieces) else elements([value])
    return found


def looked_up(owners: Possible, keys: Possible) -> Possible:
    found: Possible = []
    key = keys[0] if len(keys) == 1 and type(keys[0]) in (str, int) else None
    for owner in owners:
        if isinstance(owner, Group):
            if owner.keys is not None:
                compare(keys, ast.In(), [owner])
            places = owner.keys if owner.keys is not None else [[n] for n in range(len(owner.items))]
            chosen = [item for place, item in zip(places, owner.items, strict=True) if key in place]
            found += [each for item in chosen or owner.items for each in item]
        elif isinstance(owner, Pieces):
            found.append(owner.every() if key is None else owner.at(key))
        elif isinstance(owner, Uses) and isinstance(key, str):
            found.append(owner.keys.setdefault(key, Uses(names=[key])))
        elif isinstance(owner, Uses):
            for each in (each for each in keys if isinstance(each, Uses)):
                owner.meet("key", sorted(each.calls & CASE) or ["lower"])  # a typed word, in this case
            found += [owner.within("item"), *[View("ends" if key else "starts", owner)] * (key in (0, -1))]
    return found


def sliced(owners: Possible, start: Any, stop: Any) -> Possible:
    """A bound is 0 where it is left out, and None where it is computed."""
    found: Possible = []
    is_known = type(start) is type(stop) is int
    for owner in owners:
        if isinstance(owner, Pieces) and is_known and start > 0:
            found.append(Pieces(skipped=start, whole=owner))
        elif not isinstance(owner, Uses):
            found.append(owner)
        elif is_known and start >= 0 >= stop:
            found.append(View("slice", owner, (start, -stop)))
        else:
            found.append(View("starts" if start == 0 else "ends" if stop == 0 else "slice", owner))
    return found


def compare(left: Possible, operator: ast.cmpop, right: Possible) -> None:
    how = "equals" if isinstance(operator, ast.Eq | ast.NotEq | ast.In | ast.NotIn) else "limit"
    for uses in (each for each in given(left) if each in right and "reversed" not in each.calls):
        uses.calls.add("isupper" if uses.calls & CASE else "repeats")  # with itself in one case, or with a neighbour
    for one, other in product(given(left), given(right)):
        one.compared.add(other)
        other.compared.add(one)
    if isinstance(operator, ast.In | ast.NotIn):
        for uses in given(right):
            uses.meet("holds", constants(left))
        how = "limit" if any(isinstance(each, Group) and each.is_range for each in right) else how
        texts = [word for each in right if isinstance(each, str) and " " in each.strip() for word in each.split()]
        right = texts or elements([each for each in right if not isinstance(each, Uses)])
    for subjects, others in ((left, constants(right)), (right, constants(left))):
        for subject in subjects:
            match subject:
                case Uses():
                    subject.meet(how, others)
                case View("number", of):
                    of.meet(how, others)
                case View("length", Pieces() as pieces) if how == "equals" and others and type(others[0]) is int:
                    pieces.count = pieces.count or others[0]
                case View(kind, Uses() as of):
                    of.meet(kind, others)


def applied(name: str, arguments: list[Possible], named: dict[str, Possible]) -> Possible:
    """The result of a function that is not the solution's own."""
    first, second = [*arguments, [], []][:2]
    patterns = [ANY_CASE * ([ANY_CASE] in (*arguments, *named.values())) + each for each in _texts(first)]
    if name in _SEARCHES and len(arguments) > 1:
        return _searched(name, patterns, arguments[2 if name == "sub" and arguments[2:] else 1])
    for uses in given(first):
        uses.calls.add(_NUMBERS.get(name, name))
    if name in _NUMBERS:
        for view in (each for each in first if isinstance(each, View) and each.kind == "slice" and any(each.cut)):
            view.of.calls.add(_NUMBERS[name])
            view.of.meet("cut", [view.cut])
        return [View("number", uses) for uses in given(first, "number", "slice")] + [
            each for each in first if isinstance(each, View) and each.kind == "derived"
        ]
    if name in ("round", "abs", "sum", "min", "max", "floor", "ceil", "sqrt"):
        items = elements(first) if name in ("sum", "min", "max") and len(arguments) == 1 else first
        rows = [each for each in items if isinstance(each, Pieces | Group)]
        return [*rows, *(View("derived", uses) for uses in given(items, "number", "derived"))]
    if name == "len":
        return [View("length", each) for each in first if isinstance(each, Uses | Pieces)]
    if name == "compile":
        return [View("pattern", each) for each in patterns]
    if name == "range":
        for uses in given([each for values in arguments for each in values], "number", "derived"):
            uses.calls.add(name)
        ends = [*constants(first), *(each - 1 for each in constants(second) if isinstance(each, int))]
        return [Group([ends], is_range=True)]
    if name in ("enumerate", "zip"):
        return [
            Group(
                [[Group([[]] * (name == "enumerate") + [elements(each) for each in arguments[: 1 + (name == "zip")]])]]
            )
        ]
    if name in ("strptime", "fromisoformat"):
        for uses in given(first):
            uses.meet("date", constants(second) or ["%Y-%m-%d"])
    if name == "splitext":
        return [Group([[], [View("ends", uses) for uses in given(first)]])]
    if name in ("save", "output", "savefig", "to_csv"):
        return _opened(first, ["w"])
    if name in ("open", "read_csv"):
        return _opened(first, second or named.get("mode", []))
    if name in ("reader", "DictReader"):
        lines = given(elements(first))
        for line in lines:
            line.calls.add(name)
        return [Group([[line.split(str(named.get("delimiter", ",")[0])) for line in lines]])]
    if name in ("load", "loads") and (files := [each for each in first if isinstance(each, View)]):
        for data in (found := given(list(files), "file", "whole")):
            data.calls.add("load")
        return list(found)
    if name == "next":
        return elements(first)
    return first if name in _PASSING else []


def method_result(owners: Possible, name: str, arguments: list[Possible], named: dict[str, Possible]) -> Possible:
    found: Possible = []
    first = arguments[0] if arguments else []
    for owner in owners:
        match owner:
            case Uses():
                found += _of_text(owner, name, arguments)
            case View("pattern", pattern):
                found += _searched(name, [pattern], arguments[-1] if arguments else [])
            case View("match", group):
                found.append(group if name == "group" else Group([[group]]))
            case View("file", line) if name in ("read", "read_text"):
                found.append(View("whole", line))
            case View("file", line):
                found.append(line if name == "readline" else owner)
            case View("whole", line) if name == "splitlines" or (name == "split" and first == ["\n"]):
                found.append(View("file", line))
            case View("whole", line):
                found += [owner] if name in _KEEPING else _of_text(line, name, arguments)
            case View(kind, Uses() as of):
                of.calls.add(name)
                found += [owner] if name in _KEEPING else []
                of.meet(kind if name.endswith("swith") else "other", _texts(first))
            case Group():
                found += _of_group(owner, name, arguments)
            case Pieces() if name == "count":
                owner.every().meet("equals", constants(first))
            case Pieces() if name in ("get", "pop"):
                found += looked_up([owner], first or [-1])
            case str() if name in _KEEPING:
                found.append(owner)
            case str() if name == "split":
                found.append(Group([[word] for word in owner.split(next(iter(_texts(first)), None))]))
    return found


def _texts(values: Possible) -> list[str]:
    """The texts that these are or hold."""
    inner = elements([each for each in values if isinstance(each, Group)])
    return [each for each in (*values, *inner) if isinstance(each, str) and each]


def _of_text(uses: Uses, name: str, arguments: list[Possible]) -> Possible:
    uses.calls.add(name)
    texts = _texts(arguments[0]) if arguments else []
    if name in ("split", "rsplit"):
        return [uses.split(texts[0] if texts else " ")]
    if name in ("partition", "rpartition") and texts:
        return [Group([[uses.split(texts[0]).at(0)], [], [uses.split(texts[0]).at(1)]])]
    if name in ("startswith", "endswith"):
        uses.meet(name.removesuffix("with"), texts)
    elif name in ("removeprefix", "lstrip", "removesuffix", "rstrip", "strip") or (
        name == "replace" and arguments[1:2] == [[""]]
    ):
        uses.meet("holds", [" "] * (name == "replace" and texts == [" "]))
        for text in filter(str.strip, texts):
            is_before = name in ("removeprefix", "lstrip") or (name in ("strip", "replace") and text[0] in _CURRENCIES)
            uses.meet("before" if is_before else "after", [text.strip("\n")])
        return [uses]
    elif name in ("replace", "count", "find", "index", "rfind"):
        uses.meet("holds", texts)
    elif name in ("open", "read_text", "write_text") and "Path" in uses.calls:
        files = _opened([uses], ["w"] if name == "write_text" else texts)
        return method_result(files, name, [], {})
    elif name == "get":
        return looked_up([uses], arguments[0]) if arguments else []
    return [uses] if name in _KEEPING or name == "replace" else []


def _of_group(group: Group, name: str, arguments: list[Possible]) -> Possible:
    first = arguments[0] if arguments else []
    if name in ("append", "add", "extend") and group.keys is None:
        group.items.append(elements(first) if name == "extend" else first)
    elif name in ("index", "count"):
        compare(first, ast.In(), [group])
    elif name in ("get", "pop"):
        return looked_up([group], first)
    elif name == "items":
        return [Group([[Group([key, item])] for key, item in zip(group.keys or [], group.items, strict=False)])]
    return [Group(group.items)] if name == "values" else [group] if name in ("keys", "copy") else []


def _opened(names: Possible, modes: Possible) -> Possible:
    is_written = any(isinstance(mode, str) and re.search("[wax]", mode) for mode in modes)
    for uses in given(names):
        uses.calls.add("written" if is_written else "opened")
    return [] if is_written else [View("file", uses.within("file")) for uses in given(names)]


def _searched(name: str, patterns: list[str], subjects: Possible) -> Possible:
    for uses in given(subjects, "whole"):
        uses.meet("pattern" if name in ("search", "match", "fullmatch") else "found", patterns)
        uses.calls |= {"lower"} if any(ANY_CASE in each for each in patterns) else set()
    return subjects if name == "sub" else [View("match", uses.within("group")) for uses in given(subjects, "whole")]
