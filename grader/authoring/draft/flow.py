"""Following what a solution is given through its source, without running it. The findings are only proposals."""

import ast
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from grader.authoring.draft.operations import (
    ANY_CASE,
    applied,
    compare,
    constants,
    elements,
    given,
    looked_up,
    method_result,
    sliced,
    unpacked,
)
from grader.authoring.draft.uses import Group, Pieces, Possible, Uses, View
from grader.run.program import MODULE_STRIDE, Program
from grader.run.transcript import Ask
from grader.syntax.query import called_name, last_name, names_in

MOST_STEPS = 60_000
MOST_POSSIBLE = 200
Scope = dict[str, Possible]


class Flow:
    def __init__(self, program: Program) -> None:
        self.questions: dict[tuple[tuple[int, ...], int], Uses] = {}  # by the lines that lead there, and the column
        self.argv = Pieces()
        self.options: list[tuple[list[str], Scope, Uses]] = []  # argparse's: names, settings and uses
        self.files: dict[str, Uses] = {}  # those that it names itself
        self.reply = Uses()  # from the web
        self._functions = {node.name: node for node in program.nodes if isinstance(node, ast.FunctionDef)}
        self._classes = {node.name: node for node in program.nodes if isinstance(node, ast.ClassDef)}
        self._attributes: Scope = defaultdict(list)
        self._globals: Scope = {}
        self._stack: list[tuple[ast.FunctionDef, int]] = []
        self._tested: list[str] = []  # by the loops around here
        self._again: Uses | None = None
        self._is_counting = False  # in a loop's condition, where 0 is an end and no edge
        self._steps = 0
        stores = Counter(n.id for n in program.nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
        self._changing = {name for name, count in stores.items() if count > 1}
        for source in reversed(program.sources):
            self._block(source.tree.body, self._globals)

    def question(self, ask: Ask | None) -> Uses:
        """Two on one line are told apart by their prompts."""
        lines = [line % MODULE_STRIDE for line in (ask.stack if ask else ())] or [0]
        distances = {
            key: (len(set(key[0]) ^ set(lines)), uses.names[:1] != [ask and ask.prompt])
            for key, uses in self.questions.items()
            if key[0][-1] == lines[-1]
        }
        return self.questions.setdefault(min(distances, key=distances.__getitem__, default=((lines[-1],), 0)), Uses())

    def parameters(self, function: ast.FunctionDef, skip: int = 0) -> list[Uses]:
        """What a function does with each of its arguments."""
        uses = [Uses() for _ in (*function.args.posonlyargs, *function.args.args)]
        self._steps = 0
        self._enter(function, [[each] for each in uses], {}, 0)
        return uses[skip:]

    def _block(self, body: Sequence[ast.stmt], scope: Scope) -> None:
        for node in body:
            self._statement(node, scope)

    def _branches(self, bodies: Sequence[Sequence[ast.stmt]], scope: Scope) -> None:
        ends: list[Scope] = []
        for body in bodies:
            before = dict(scope)
            self._block(body, scope)
            ends.append(dict(scope))
            scope.update(before)
        for name in scope:
            scope[name] = _joined(*(end.get(name, []) for end in ends))

    def _statement(self, node: ast.stmt, scope: Scope) -> None:
        match node:
            case ast.Assign(targets=targets, value=value):
                # A loop that reads its own condition anew asks the question before it again.
                held = scope.get(last_name(targets[0]), []) if last_name(targets[0]) in self._tested else []
                self._again = next((each for each in given(held) if each in self.questions.values()), None)
                found, self._again = self._value(value, scope), None
                for target in targets:
                    self._bind(target, found, scope)
            case ast.AnnAssign(target=target, value=ast.expr() as value):
                self._bind(target, self._value(value, scope), scope)
            case ast.AugAssign(target=target, op=operator, value=value):
                self._bind(target, self._value(ast.BinOp(target, operator, value), scope), scope)
            case ast.Return(value=value):
                scope["return"] = _joined(scope.get("return", []), self._value(value, scope))
            case ast.If(test=test, body=body, orelse=orelse):
                self._test(test, scope)
                self._branches([body, orelse], scope)
            case ast.While(test=test, body=body):
                self._tested += (names := names_in(test))
                for _ in range(2):
                    self._is_counting = True
                    self._value(test, scope)
                    self._is_counting = False
                    self._branches([body, []], scope)
                del self._tested[len(self._tested) - len(names) :]
            case ast.For(target=target, iter=over, body=body, orelse=orelse):
                self._bind(target, elements(self._value(over, scope)), scope)
                self._branches([body, orelse], scope)
            case ast.Try():
                self._branches([node.body + node.orelse, *(each.body for each in node.handlers)], scope)
                self._block(node.finalbody, scope)
            case ast.With(items=items, body=body):
                for item in items:
                    self._bind(item.optional_vars, self._value(item.context_expr, scope), scope)
                self._block(body, scope)
            case ast.Match(subject=subject, cases=cases):
                values = [n.value for case in cases for n in ast.walk(case.pattern) if isinstance(n, ast.MatchValue)]
                compare(self._value(subject, scope), ast.Eq(), _joined(*(self._value(v, scope) for v in values)))
                self._branches([case.body for case in cases], scope)
            case ast.Expr(value=value) | ast.Assert(test=value):
                self._value(value, scope)

    def _test(self, node: ast.expr, scope: Scope) -> None:
        for uses in given(self._value(node.operand if isinstance(node, ast.UnaryOp) else node, scope)):
            uses.calls.add("bool")

    def _bind(self, target: ast.expr | None, values: Possible, scope: Scope) -> None:
        if isinstance(target, ast.Tuple | ast.List):
            for each, found in zip(target.elts, unpacked(values, len(target.elts)), strict=True):
                self._bind(each, found, scope)
        elif isinstance(target, ast.Name):
            scope[target.id] = values
            for uses in given(values):
                uses.names += [target.id] * (target.id not in uses.names)
        elif isinstance(target, ast.Attribute):
            self._attributes[target.attr] = _joined(self._attributes[target.attr], values)
        elif isinstance(target, ast.Subscript):
            for group in self._value(target.value, scope):
                if isinstance(group, Group) and group.keys is not None:
                    group.keys.append(self._value(target.slice, scope))
                    group.items.append(values)

    def _value(self, node: ast.AST | None, scope: Scope) -> Possible:
        self._steps += 1
        if node is None or self._steps > MOST_STEPS:
            return []
        match node:
            case ast.Constant(value=value):
                return [value]
            case ast.Name(id=name):
                return scope.get(name, self._globals.get(name, [self.argv] if name == "argv" else []))
            case ast.Attribute(attr="argv"):
                return [self.argv]
            case ast.Attribute(attr="I" | "IGNORECASE"):
                return [ANY_CASE]
            case ast.Attribute(attr="stdin"):
                return [View("file", self._question(node, []))]
            case ast.Attribute(value=owner, attr=name):
                return self._attributes.get(name) or [each for each in self._value(owner, scope) if each is self.reply]
            case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items):
                return [Group([self._value(item, scope) for item in items])]
            case ast.Dict(keys=keys, values=values):
                return [Group([self._value(v, scope) for v in values], [self._value(key, scope) for key in keys])]
            case ast.NamedExpr(target=target, value=value):
                self._bind(target, found := self._value(value, scope), scope)
                return found
            case ast.JoinedStr(values=values):
                parts = [
                    constants(self._value(getattr(v, "value", v) if isinstance(v, ast.FormattedValue) else v, scope))
                    for v in values
                ]
                return ["".join(str(part[0]) if part else "" for part in parts)]
            case ast.Compare(left=left, ops=operators, comparators=others):
                sides = [list(self._value(side, scope)) for side in (left, *others)]
                for side, written in zip(sides, (left, *others), strict=True):
                    # The 0 at which a total or a best so far starts is no edge either.
                    is_start = isinstance(written, ast.Name) and written.id in self._changing
                    if is_start or (self._is_counting and not isinstance(operators[0], ast.NotEq)):
                        side[:] = [each for each in side if each != 0]
                for index, operator in enumerate(operators):
                    compare(sides[index], operator, sides[index + 1])
                return []
            case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() | float() as number)):
                return [-number]
            case ast.BinOp(left=left, op=operator, right=right):
                return _computed(self._value(left, scope), operator, self._value(right, scope))
            case ast.Subscript(value=owner, slice=ast.Slice() as cut):
                held = self._value(owner, scope) if cut.step else []
                for uses in given([*held, *elements([each for each in held if isinstance(each, Group)])]):
                    uses.calls.add("reversed")
                bounds = [constants(self._value(each, scope)) if each else [0] for each in (cut.lower, cut.upper)]
                return sliced(self._value(owner, scope), *(each[0] if len(each) == 1 else None for each in bounds))
            case ast.Subscript(value=owner, slice=key):
                return looked_up(self._value(owner, scope), self._value(key, scope))
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() | ast.DictComp():
                return self._comprehension(node, dict(scope))
            case ast.Call():
                return self._call(node, scope)
        found = _joined(*(self._value(child, scope) for child in ast.iter_child_nodes(node)))
        return found if isinstance(node, ast.IfExp | ast.BoolOp | ast.Starred) else []

    def _comprehension(self, node: Any, scope: Scope) -> Possible:
        for loop in node.generators:
            self._bind(loop.target, elements(self._value(loop.iter, scope)), scope)
            for test in loop.ifs:
                self._test(test, scope)
        if isinstance(node, ast.DictComp):
            return [Group([self._value(node.value, scope)], [self._value(node.key, scope)])]
        return self._mapped(self._value(node.generators[0].iter, scope), self._value(node.elt, scope))

    def _mapped(self, over: Possible, results: Possible) -> Possible:
        """Pieces that are converted one by one are still those pieces."""
        same = [each for each in over if isinstance(each, Pieces) and each.each in given(results)]
        return same or [Group([results])]

    def _call(self, node: ast.Call, scope: Scope) -> Possible:
        name, arguments = called_name(node), [self._value(each, scope) for each in node.args]
        named = {each.arg or "": self._value(each.value, scope) or [ast.unparse(each.value)] for each in node.keywords}
        owner = self._value(node.func.value, scope) if isinstance(node.func, ast.Attribute) else []
        first = arguments[0] if arguments else []
        for key in (each for each in (*node.args, *(k.value for k in node.keywords)) if isinstance(each, ast.Lambda)):
            inner = dict(scope)  # a key or a test, which gets each item
            for parameter in key.args.args[:1]:
                inner[parameter.arg] = elements(arguments[-1] if arguments else owner)
            self._value(key.body, inner)
        if name == "input":
            return [self._question(node, constants(first))]
        if name == "add_argument":
            flags = [str(flag) for each in arguments for flag in constants(each)] or [""]
            self.options.append((flags, named, uses := Uses(names=flags, calls=set(map(str, named.get("type", []))))))
            uses.meet("equals", constants(elements(named.get("choices", []))))
            self._attributes[max(flags, key=len).lstrip("-").replace("-", "_")] = [uses]
            return []
        if name == "urlopen" or ast.unparse(node.func) in ("requests.get", "requests.post", "get"):
            self.reply.meet("address", constants(first))
            return [self.reply]
        if name in ("open", "Path", "read_csv") and first:
            first = [self.files.setdefault(each, Uses()) if isinstance(each, str) else each for each in first]
            arguments[0] = first
        if name == "map" and len(node.args) == 2:
            each = [elements(arguments[1])]
            converter = self._functions.get(last_name(node.args[0]))
            found = self._enter(converter, each, {}, node.lineno) if converter else None
            return self._mapped(arguments[1], found or applied(last_name(node.args[0]), each, {}))
        if name in ("append", "add", "remove", "insert", "extend") and not owner and name not in self._functions:
            return []
        if name in self._classes:
            made = (each for each in self._classes[name].body if getattr(each, "name", "") == "__init__")
            if isinstance(function := next(made, None), ast.FunctionDef):
                self._enter(function, [[], *arguments], named, node.lineno)
            return []
        if name in self._functions and not owner:
            function = self._functions[name]
            skipped: list[Possible] = [[] for each in function.args.args[:1] if each.arg in ("self", "cls")]
            return self._enter(function, [*skipped, *arguments], named, node.lineno)
        return (
            method_result(owner, name, arguments, named)
            if owner and name != "save"
            else applied(name, arguments, named)
        )

    def _question(self, node: ast.expr, prompts: Possible) -> Uses:
        key = (*(line for _, line in self._stack), node.lineno), node.col_offset * bool(prompts)
        return self.questions.setdefault(key, self._again or Uses(names=list(map(str, prompts[:1]))))

    def _enter(self, function: ast.FunctionDef, arguments: list[Possible], named: Scope, line: int) -> Possible:
        if any(function is each for each, _ in self._stack):
            for uses in given([each for values in arguments for each in values], "number", "derived"):
                uses.calls.add("recursion")
            return []
        scope = dict(named)
        for parameter, values in zip((*function.args.posonlyargs, *function.args.args), arguments, strict=False):
            self._bind(ast.Name(parameter.arg), values, scope)
        self._stack.append((function, line))
        self._block(function.body, scope)
        self._stack.pop()
        return scope.get("return", [])


def _joined(*groups: Possible) -> Possible:
    return list(dict.fromkeys(value for group in groups for value in group))[:MOST_POSSIBLE]


def _computed(left: Possible, operator: ast.operator, right: Possible) -> Possible:
    is_sum = isinstance(operator, ast.Add)
    if is_sum and len(left) == len(right) == 1 and isinstance(left[0], str) and isinstance(right[0], str):
        return [left[0] + right[0]]
    if is_sum and any(isinstance(each, str | Group) for each in (*left, *right)):
        return [each for each in (*left, *right) if isinstance(each, Group)]
    sources = given([*left, *right], "number", "derived")
    for uses in sources:
        uses.calls.add(type(operator).__name__)
        uses.meet("divisor", constants(right) if isinstance(operator, ast.Mod | ast.FloorDiv) else [])
    return [View("derived", uses) for uses in sources]
