"""A flaw in a program's text, exit status or files, in a beginner's words."""

from grader.play.compare.flaw import Flaw
from grader.text.phrasing import quoted, typed_lines

_MOST_SHOWN = 160


def told(flaw: Flaw) -> tuple[str, str]:
    """What follows "On the input 5,", and the start of the mistake's name."""
    wanted, found = _both(flaw)
    place = flaw.place
    match flaw.kind:
        case "takes bad input":
            bad = typed_lines([flaw.found or ""])
            return f"your program should ask again after {bad}, but it {place or 'starts over'}.", "do not ask again"
        case "no error":
            advice = 'sys.exit("your message") prints a message and ends with an error.'
            return (
                f"your program should stop with an error, but it ends as if all were well. {advice}",
                "report no error",
            )
        case "error":
            advice = "sys.exit with a message, or with a number other than 0, reports an error."
            return f"your program should succeed, but it ends with the status {flaw.found}. {advice}", "report an error"
        case "goes on":
            return f"your program should {flaw.wanted}, but it is still asking for input.", "do not end"
        case "text":
            after = f" after {quoted(place)}" if place else ""
            did = f"It prints {found}.{_advice(flaw)}" if found else "It does not."
            return f"your program should print {wanted}{after}. {did}", "print the wrong text"
        case "block":
            did = f"It is {found}.{_advice(flaw)}" if found else "It is missing."
            return f"{f'{place} of ' if place else ''}your output should be {wanted}. {did}", "print the wrong layout"
        case "extra":
            return f"your program prints {found}, which is more than it should.", "print too much"
        case "not silent":
            return f"your program should print nothing, but it prints {found}.", "are not silent"
        case "silent":
            return "your program should print a message, but it has none for this case.", "are silent"
        case "answers":
            return f"your program should say that there is no result, but it prints {found}.", "give a result"
        case "no file":
            others = f" It writes {flaw.found}." if flaw.found else ""
            return f"your program should write {flaw.wanted}, but there is no such file.{others}", "write no file"
    return _of_file(flaw, wanted, found), "write a wrong file"


def _of_file(flaw: Flaw, wanted: str, found: str) -> str:
    place = flaw.place
    if flaw.kind == "bytes":
        return f"your {place} differs from the solution's."
    if flaw.kind == "unreadable":
        return f"your {place} cannot be read as {flaw.wanted} ({flaw.found})."
    if flaw.kind in ("picture", "pixel"):
        subject = f"the colour of {place}" if flaw.kind == "pixel" else place
        return f"{subject} should be {flaw.wanted}, but it is {flaw.found}."
    if flaw.kind == "row":
        wanted, found = (f"the cells {quoted(row, _MOST_SHOWN)[1:-1]}" if row else "" for row in flaw[1:3])
    if not wanted:
        return f"{place} holds {found}, which should not be there."
    return f"{place} should hold {wanted}, but {f'it holds {found}.{_advice(flaw)}' if found else 'that is missing.'}"


def _both(flaw: Flaw) -> tuple[str, str]:
    """The two sides, with their spaces made visible where those may be the difference. An absent one is empty."""
    sides = [side for side in (flaw.wanted, flaw.found) if side]
    spacing = flaw.kind != "data" and any(side != " ".join(side.split()) for side in sides)
    wanted, found = (
        "" if side is None else quoted(side, _MOST_SHOWN, spacing=spacing) if side else "an empty line"
        for side in (flaw.wanted, flaw.found)
    )
    return wanted, found


def _advice(flaw: Flaw) -> str:
    wanted, found = flaw.wanted or "", flaw.found or ""
    if wanted not in found and wanted.lower() in found.lower():
        return " Look at the capital letters."
    is_spacing = "".join(wanted.split()) == "".join(found.split())
    return " Look at the spaces." if is_spacing else ""
