"""compare.class, and a wrong sequence of calls in a beginner's words."""

import ast
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Annotated

from msgspec import Meta

from grader.errors import suggestion
from grader.judge.accidents import accident
from grader.judge.check import check
from grader.judge.checks.compare.differences import difference, result_of, with_differences
from grader.judge.checks.compare.functions import missing_definition, shown_value
from grader.judge.checks.compare.options import Count, Tolerance
from grader.judge.finding import Credit, Finding, fault, passed, with_share
from grader.judge.result import Difference
from grader.judge.work import Work
from grader.play.classes.expected import expected_lines
from grader.play.classes.lines import INIT, Argument, Interface, Line, Lines
from grader.play.classes.trial import ClassTrial, WrongLine
from grader.play.compare.calls import CallResult
from grader.play.evidence import Evidence

ClassName = Annotated[str, Meta(pattern=r"^[^\W\d]\w*$", description="a class's name, without brackets")]
Method = Annotated[
    str, Meta(pattern=r"^(?!__init__$)[^\W\d]\w*=?$", description="a method's name (__init__ is described by inputs)")
]
Attribute = Annotated[str, Meta(pattern=r"^[^\W\d]\w*(\(\))?$", description="a name such as size, size() or __str__")]
SHARED = (
    " One object by itself is right, so two objects share something. Look for a variable of the class, a global "
    "variable, or a list as a parameter's default."
)


@check("The class behaves as it should")
def class_(
    work: Work,
    *,
    name: ClassName,
    inputs: tuple[Argument, ...] = (),
    methods: dict[Method, tuple[Argument, ...]] | None = None,
    attributes: tuple[Attribute, ...] = (),
    examples: tuple[str | tuple[str, ...], ...] = (),
    count: Count = 40,
    tolerance: Tolerance = 1e-9,
    credit: Credit = "all",
) -> Finding:
    """Make objects of the class `name`, call their methods, and compare them with the reference's."""
    interface = Interface(name, {INIT: inputs, **dict(sorted((methods or {}).items()))}, attributes)
    expected = work.reference.answer(expected_lines, interface, examples, count)
    trial = ClassTrial(work.playable, work.reference, interface, expected, tolerance)
    if (wrong := trial.wrong_line()) is None:
        return passed()
    finding = _wrong_line(work, name, wrong)
    return with_share(finding, *trial.kinds_right()) if credit == "share" else finding


def _wrong_line(work: Work, name: str, wrong: WrongLine) -> Finding:
    run, last, ending = wrong.run, wrong.lines[-1], wrong.run.ending
    if ending.error == "NameError" and not ending.stack:
        lacking = next((each for each in last.names if f"'{each}'" in ending.message), name)
        return missing_definition(work, lacking, run, is_class=lacking[0].isupper() or lacking == name)
    call = next(line for line in reversed(wrong.lines) if line.is_call)
    places, caption = _members(work, name), _script(work, wrong.lines)
    place = ending.line or places.get(_plain(call.member)) or places.get(name)
    if absent := _absence(name, wrong, places):
        return fault(Evidence(run, places.get(_plain(last.member), places.get(name)), caption), *absent)
    is_refusal = ending.kind == "crashed" and work.program.code_at(ending.line or 0).strip().startswith("raise")
    if ending.broke and not is_refusal and not (last.error and ending.kind == "crashed"):
        finding = accident(run, f"in {_named(last)}", caption=caption)
    else:
        finding = fault(Evidence(run, place, caption), *_complaint(wrong, call))
    if wrong.is_shared and finding.status == "fail":
        return replace(finding, message=finding.message + SHARED, mistake=f"share data between {name} objects")
    return with_differences(finding, map(_difference, filter(None, (wrong, wrong.unshrunk))))


def _difference(wrong: WrongLine) -> Difference:
    """Students who go wrong after the same calls have the same case, whichever reading shows it."""
    last = wrong.lines[-1]
    calls = [line.text for line in wrong.lines if line.is_call]
    given = "\n".join(calls if last.is_call else [*calls, last.text])
    case = CallResult("", last.value, error=last.error, attributes=last.attributes)
    found = wrong.found
    wanted = result_of(case, found) if last.value or last.error else "no error"
    return difference(calls, given, wanted, "no error" if last.error and found.value else result_of(found, case))


def _complaint(wrong: WrongLine, call: Line) -> tuple[str, str]:
    """What the last line did, and the name of the mistake."""
    last, found, named = wrong.lines[-1], wrong.found, _named(call)
    case = CallResult("", last.value, attributes=last.attributes)
    value, wanted = shown_value(found, case), shown_value(case, found)
    text = last.text.partition(" = ")[2] if last.assigns else last.text
    if wrong.run.ending.kind == "waiting":
        return f"{text} asked for input. It should work from its parameters alone.", f"ask for input in {named}"
    if last.error:
        did = f"raised {found.error}" if found.error else "raised nothing" if found.value else "ended the program"
        return f"{text} {did}, but it should raise {last.error}.", f"do not raise {last.error} in {named}"
    if not found.value:
        did = f"raised {found.error}" if found.error else "ended the program"
        should = f"give {wanted}" if last.value else "be allowed here"
        return f"{text} {did}, but it should {should}.", f"refuse a right use of {_named(last)}"
    if last.is_call:
        advice = " Printing a value does not return it." if wrong.run.text else " Does every path end in a return?"
        message = f"{text} gave {value}, but it should give {wanted}.{advice * (found.value == 'None')}"
        return message, f"return a wrong value from {named}"
    if not last.member:
        return f"{text} is False: {named} should return an object of the class.", f"return no object from {named}"
    if call.error:
        message = f"{call.text} rightly raised {call.error}, but then {text} is {value}. It should be {wanted}."
        return f"{message} Check first, and change the object afterwards.", f"change the object when {named} refuses"
    message = f"After {call.text}, {text} is {value}, but it should be {wanted}."
    return message, f"have a wrong {_plain(last.member)} after {named}"


def _absence(name: str, wrong: WrongLine, places: dict[str, int]) -> tuple[str, str] | None:
    """The message and the mistake, if the class lacks what the last line uses."""
    last, ending = wrong.lines[-1], wrong.run.ending
    member, is_outside = _plain(last.member), ending.broke and not ending.stack
    if wrong.found.value.startswith("<bound method"):
        message = f"{member} is a method, but {last.text} should give its value with no brackets."
        return f"{message} Write @property above its def.", f"make {member} a method"
    if member.endswith("__"):
        is_default = " object at 0x" in wrong.found.value or (member == "__eq__" and wrong.found.value == "False")
        is_absent = member not in places and (is_default or (is_outside and ending.error == "TypeError"))
        is_absent &= member != INIT or "takes no arguments" in ending.message
    else:
        is_absent = is_outside and ending.message.startswith(f"'{name}' object has no attribute '{member}'")
    if not is_absent:
        return None
    noun = "method" if member.endswith("__") or f".{member}(" in last.form else "attribute"
    others = [each for each in places if each not in (member, name) and not (each[:2] == each[-2:] == "__")]
    advice = suggestion(member, others).replace("Did you mean", "Did you mean to give that name to")
    if noun == "attribute" and (member in places or not advice or f"_{member}" in places):
        advice = f" Set self.{member} in __init__, or make it a property."
        advice += " The class has no method named __init__: check its spelling." * (INIT not in places)
    return f"{name} has no {noun} named {member}, which {last.text} needs.{advice}", f"leave out {name}.{member}"


def _members(work: Work, name: str) -> dict[str, int]:
    """The line of the class, and of each method and attribute written in it."""
    places: dict[str, int] = {}
    for node, line in work.written:
        if isinstance(node, ast.ClassDef) and node.name == name:
            shift, inner = line - node.lineno, list(ast.walk(node))[::-1]
            places |= {e.attr: e.lineno + shift for e in inner if isinstance(e, ast.Attribute) and _is_set(e)}
            places |= {e.name: e.lineno + shift for e in inner if isinstance(e, ast.FunctionDef | ast.ClassDef)}
    return places


def _is_set(node: ast.Attribute) -> bool:
    return isinstance(node.ctx, ast.Store)


def _script(work: Work, lines: Lines) -> str:
    """The sequence as a student can paste it."""
    path = PurePosixPath(work.source.name)
    defined = {node.name for node, _ in work.written if isinstance(node, ast.ClassDef | ast.FunctionDef)}
    names = ", ".join(sorted({name for line in lines for name in line.names} & defined)) or "*"
    can_import = path.suffix == ".py" and path.stem.isidentifier()
    start = ["# To see it, run these lines after your own code:"]
    if can_import:
        start = ["# To see it, start Python in your folder and paste these lines:", f"from {path.stem} import {names}"]
    texts = [f"{line.text}  # should raise {line.error}" if line.error else line.text for line in lines]
    return "\n".join([*start, *texts])


def _plain(member: str) -> str:
    return member.rstrip("=()")


def _named(line: Line) -> str:
    return _plain(line.member) or line.text
