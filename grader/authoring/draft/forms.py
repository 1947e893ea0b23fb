"""The form of an input that a solution plainly means to handle, going by what it does with it."""

import calendar
import re
from typing import Any

from grader.authoring.draft.entries import either, shape_of, unique, values_of
from grader.authoring.draft.operations import CASE
from grader.authoring.draft.patterns import entry_of_pattern
from grader.authoring.draft.rubric import Entry
from grader.authoring.draft.uses import Pieces, Uses

OTHER = "zebra"  # a word that a solution is unlikely to look for
# None is a word that a program's own labels are likely to hold, such as "the".
WORDS = ["hen", "quick", "listen", "silent", "level", "brown", "fox", "jumps"]
_SENTENCE = ["hen", "Quick", "brown", "fox,", "JUMPS", "level", "lazy", "dog!", "it's", "B52", "DIALOGUE"]
_FAMILIES = (["+", "-", "*", "/"], ["yes", "no"], ["y", "n"], ["true", "false"], ["c", "f"])
_TEXTS = {
    r"e-?mail": ["ann@example.com", "a.b@mail.example.org", "ann@@example.com", "ann.example.com", "@example.com"],
    r"names?|student|person": ["Ada", "Grace", "Alan", "Linus", "Barbara", "Ken", "Edsger"],
}
_RANGES = {
    r"year|yr|yyyy": [1900, 2020],
    r"month|mm": [1, 12],
    r"day|dd": [1, 28],
    r"hour|hh": [0, 23],
    r"shift|offset|rotation": [1, 25],
}
_MONEY = r"price|cost|amount|pay"
_SIGNED = r"temperatures?|celsius|fahrenheit"
_OUT_OF_100 = r"score|mark|grade|percent(age)?"
_LETTER = re.compile(r"ch|char|(.*\b(a|one|which|the) )?(single )?(letter|character)( to \w+)?\W*")
_SIXTY: Entry = {"int": [0, 59], "digits": 2}
_DATE: dict[str, Entry] = {
    "%Y": {"int": [1950, 2020]},
    "%y": {"int": [10, 20]},
    "%m": {"int": [1, 12], "digits": 2},
    "%d": {"int": [1, 28], "digits": 2},
    "%H": {"int": [0, 23], "digits": 2},
    "%I": {"int": [1, 12]},
    "%M": _SIXTY,
    "%S": _SIXTY,
    "%p": {"choice": ["AM", "PM"]},
    "%B": {"choice": list(calendar.month_name)[1:]},
    "%b": {"choice": list(calendar.month_abbr)[1:]},
}


def is_named(uses: Uses, words: str) -> bool:
    return any(re.search(rf"(?<![a-z])(?:{words})(?![a-z])", name.lower()) for name in uses.names)


def form_of(uses: Uses, *, is_alone: bool = False, is_piece: bool = False, is_item: bool = False) -> Entry:
    """`is_alone`: nothing else decides the answer, so a value that the solution does not look for is fair too.

    A piece is one of several values on a line, and an item is one of a list, where values should repeat.
    """
    forms = _structures(uses)
    is_number = bool(uses.calls & {"int", "float"})
    if is_number and not (is_piece and len(uses.words()) > 2):
        forms.append(_with_affixes(uses, number_form(uses, is_piece=is_piece)))
    if words := _looked_for(uses, is_alone=is_alone and not forms, is_piece=is_piece or bool(forms), is_item=is_item):
        forms.append({"choice": words})
    is_sentinel = len(uses.words()) < 3 and is_item and not uses.words("starts")
    if not forms or (len(forms) == 1 and words and is_sentinel):
        forms.append(_free_text(uses, is_piece or is_item))
    return either(forms)


def number_form(uses: Uses, *, is_piece: bool = False) -> Entry:
    limits, equals = uses.numbers("limit"), uses.numbers("equals")
    if len(equals) > 1 and not limits:
        others = [max(equals) * 2, *(n for n in range(1, 99) if n not in equals)][:2] if not is_piece else []
        return {"choice": unique([*equals, *others])}
    named = next((bounds for words, bounds in _RANGES.items() if is_named(uses, words)), None)
    is_amount = "float" in uses.calls and not is_piece  # such as the pay for an hour, or mm of rain
    if named and not is_amount and all(limit <= named[1] + 4 or named[0] > 1000 for limit in limits):
        outside = [each for each in equals if not (is_piece or named[0] <= each <= named[1])]
        return either([{"int": named}, {"choice": outside}])
    top = max((abs(each) for each in (*limits, *uses.numbers("derived")) if abs(each) < 10**7), default=0)
    is_count = "range" in uses.calls and "Mod" not in uses.calls
    usual = 12 if "recursion" in uses.calls or (top > 3 and limits) else 24 if is_count else 100
    # A number that is cut into units, or into digits, must have several of the largest.
    units = [9999 if each == 10 else round(each * 3) for each in uses.numbers("divisor") if each < 10**7]
    if "digits" in uses.calls or ("str" in uses.calls and ("item" in uses.inner or "reversed" in uses.calls)):
        units.append(99_999)
    low, high = 1, max(round(top * 1.2) + 2, usual, *units * (not uses.calls & {"range", "recursion"}))
    if is_named(uses, _OUT_OF_100) and top < 100 and not is_piece:
        low, high = 0, min(high, 100)  # right programs may refuse more
    if (least := min(limits, default=1)) <= 0:
        low = 0 if is_piece else round(least * 1.2) - 20
    elif not limits and not is_piece and ("abs" in uses.calls or is_named(uses, _SIGNED)):
        low = -20
    form: Entry = {
        "float" if "float" in uses.calls and (not is_piece or is_named(uses, _MONEY)) else "int": [low, high]
    }
    return either([form, {"choice": equals}]) if equals and not is_piece and not low <= equals[0] <= high else form


def _with_affixes(uses: Uses, number: Entry) -> Entry:
    """A number with the sign or the unit that the solution takes off."""
    before, after = ("".join([text for text in uses.words(how) if text != ","][:1]) for how in ("before", "after"))
    for front, back in uses.met["cut"][:1]:
        shown = re.search(rf"(\S{{{front}}})\d[\d.]*([^\s\d]{{{back}}})", " ".join(uses.names))
        before = shown[1] if shown else "".join(uses.words("starts")[:1]) or "$" * bool(front)
        after = shown[2] if shown else "".join(uses.words("ends")[:1]) or "%" * bool(back)
    if after == "%" and "float" in number:
        number = {"int": [10, 40]}
    elif "float" in number and (before or after) and not uses.numbers("limit"):
        number = {"float": [10, max(number["float"][1] - 1, 99)]}
    units = [*uses.words("ends"), *_rivals(uses, uses.words("ends"))]
    unit = {"choice": units} if after in units and len(units) > 1 else after
    return {"parts": list(filter(None, (before, number, unit)))} if before or after else number


def _structures(uses: Uses) -> list[Entry]:
    forms = [entry_of_pattern(pattern, _highest(uses)) for pattern in uses.words("pattern")]
    forms = sorted(filter(None, forms), key=lambda form: -len(str(form)))
    forms = [form for form in forms if len(str(form)) > 30]  # a short one looks for a letter, as in a password
    for layout in uses.words("date"):
        forms.append({"parts": [_DATE.get(piece, piece) for piece in re.split("(%.)", layout) if piece]})
    for separator, pieces in list(uses.splits.items()):
        fields = fields_of(pieces)
        if separator == "." and fields and any(word[:1].isalpha() for word in fields[-1].words()):  # a file's ending
            uses.meet("ends", [f".{word}" for word in fields[-1].words()])
            del uses.splits[separator]
        elif fields and fields[0].splits and "int" in fields[0].calls:  # without the separator, the line is all there
            uses.splits |= fields[0].splits
            fields[0].splits = {}
    for separator, pieces in uses.splits.items():
        if form := _split_form(uses, separator, pieces):
            forms.append(form)
    if "eval" in uses.calls and not forms:
        forms.append({"parts": [{"int": [1, 100]}, " ", {"choice": _FAMILIES[0]}, " ", {"int": [1, 100]}]})
    return list(filter(None, forms))


def _highest(uses: Uses) -> int:
    return max(99, *(round(limit * 1.2) for limit in (0, *uses.within("group").numbers("limit"))))


def fields_of(pieces: Pieces) -> list[Uses]:
    """Each piece, with what is done to all of them."""
    places = [key for key in pieces.fields if isinstance(key, int)]
    count = pieces.count or max((max(key + 1, -key, 2) for key in places), default=0)
    found = [pieces.fields.get(index) or pieces.fields.get(index - count) or Uses() for index in range(count)]
    every = pieces.each or Uses()
    for each in found:
        each.calls |= every.calls
        for how, values in every.met.items():
            each.meet(how, values)
    return found


def _split_form(uses: Uses, separator: str, pieces: Pieces) -> Entry | None:
    fields = fields_of(pieces)
    if not fields:
        every = pieces.each or Uses()
        if separator == " " and not every.calls & {"int", "float"}:
            signs = "".join((*every.words("after"), *every.words("before")))[:3]
            uses.meet("holds", [*every.words(), *(f"{WORDS[0]}{sign}" for sign in signs if not sign.isalnum())])
            uses.calls |= every.calls & {"lower", "casefold"}
            return None
        item = form_of(every, is_piece=True, is_item=True)
        return {"list": item, "length": [1, 6], "join": separator} if shape_of(item).is_single else None
    if separator == "," and list(pieces.fields) == [0] and not pieces.count and "int" in fields[0].calls:
        fields[0].names += uses.names  # the split only takes a comma off a number
        return {"parts": [number_form(fields[0], is_piece=True), ","]}
    if heads := [start.split(separator)[0] for start in uses.words("starts") if separator in start]:
        fields[0].meet("equals", [*heads, OTHER])
    is_clock = separator == ":" and bool(fields[0].calls & {"int", "float"})
    is_date = is_named(uses, "date") and separator != ":"
    parts: list[Any] = []
    for index, each in enumerate(fields):
        each.calls = (each.calls - CASE) | (uses.calls & CASE)  # in one piece alone, it serves a look-up
        is_small = any(limit < 40 for limit in each.numbers("limit") if limit > 1) or is_named(each, "day|month|d|m")
        if is_date and index in (0, len(fields) - 1) and not (is_small or each.words() or each.splits):
            each.names.append("year")
        if is_named(each, "year|month|day") and not each.words() and not each.splits:
            each.calls.add("int")
        form = form_of(each, is_piece=True)
        if is_clock and "int" in form:
            form = _SIXTY if index else {"int": [0, 23]}
        elif "int" in form and "," in (*each.words("after"), *each.words("ends"), *each.words("holds")):
            form = {"parts": [form, ","]}
        elif "int" in form and index and "," in (*uses.words("after"), *uses.words("holds")) and is_small:
            form = {"parts": [form, ","]} if separator == " " else form
        # A comma is followed by a space where the solution plainly expects words around it.
        gap = ", " if separator == "," and " " in fields[0].splits else separator
        parts += [gap] * bool(index) + form.get("parts", [form])
    return {"parts": parts} if all(isinstance(p, str) or shape_of(p).is_single for p in parts) else None


def _looked_for(uses: Uses, *, is_alone: bool, is_piece: bool, is_item: bool) -> list[str]:
    """The words that the solution looks for, and some that nearly are."""
    is_structured = bool(uses.splits or uses.calls & {"int", "float"} or uses.words("pattern"))
    equals = [word for word in uses.words() if word.strip() and "\n" not in word]
    holds = [] if is_structured else uses.words("holds")
    starts, ends = ([] if is_structured else [w for w in uses.words(how) if w.strip()] for how in ("starts", "ends"))
    starts += [start + rest for start in starts[:1] for rest in uses.words("slice")]
    ends += [word for word in holds if re.fullmatch(r"\.\w+", word)]
    if is_piece and not equals:
        equals = [word for word in holds if word not in ends]
    if "item" in uses.inner and uses.calls & {"isalpha", "isdigit", "isalnum"}:
        return []
    words = [*equals, *(f"{start}{rest}" for start in starts for rest in ("", " you"))]
    words += [f"report{end}" for end in ends]
    if not words:
        return []
    rivals = _rivals(uses, equals)
    if is_alone and not rivals:
        rivals = [OTHER, *(f"{word}0" if word.isdigit() else f"big {word}" for word in equals[:1])]
        rivals += [word[:-2] for word in (*equals[-1:], *equals[:1] * (not is_item)) if len(word) > 4]
        if not is_item:  # in a list, more of them would crowd out the real words
            rivals += [f"{word}x" for word in equals[-2:] if word.isalpha()]
            rivals += [each for word in equals if " " in word.strip() for each in word.split()][:4]
        rivals += [each for word in starts for each in (f"oh {word}", word[:-1], f"{word[0]}ow {word}") if each]
        rivals += [
            each for word in ends[:1] for each in (f"a{word}x", f"a{word}{ends[-1]}", f"a{word[1:]}", word[1:]) if each
        ]
    rivals += [f"report.{OTHER}"] * (is_piece and any(end.startswith(".") for end in ends))
    if uses.calls & CASE:
        words += [words[0].upper(), words[-1].title(), words[len(words) // 2].upper(), words[0].lower()]
    return unique([*words, *rivals])


def _rivals(uses: Uses, words: list[str]) -> list[str]:
    """The answers that an `else` stands for, going by the prompt or by custom."""
    known = {word.lower() for word in words}
    offers = re.findall(r"\w+(?:(?:/|,? or |, )\w+)+", " ".join(uses.names))
    for family in (*(re.split(r"/|,? or |, ", offer) for offer in offers), *_FAMILIES):
        if known and known <= {word.lower() for word in family}:
            rest = [word for word in family if word.lower() not in known]
            return [word.upper() for word in rest] if words[0].isupper() else rest
    return []


def _free_text(uses: Uses, is_short: bool) -> Entry:
    letter = uses.inner.get("item", Uses())
    tests = {
        call for call in uses.calls | letter.calls | letter.inner.get("item", letter).calls if call.startswith("is")
    }
    letters = "".join(word for word in letter.words() if len(word) == 1)
    if "int" in letter.calls and not tests:
        return {"pattern": "[1-9][0-9]{0,8}"}
    if "ord" in letter.calls and tests and not letters:  # a cipher, which must wrap around and keep spaces
        word = "[a-zA-Z]{1,5}" if tests & {"isupper", "islower"} else "[a-z]{1,5}"
        return {"pattern": f"{word}( {word}){{0,2}}"}
    if tests == {"isupper"} or tests == {"isupper", "islower"}:
        return {"pattern": "[a-z]{1,5}([A-Z][a-z]{1,4}){0,3}"}
    if (lengths := uses.numbers("length")) and (tests or letters or uses.words("pattern")):  # a code or a password
        small = "a-c" if tests & {"isupper", "islower"} or "a-z" in "".join(uses.words("pattern")) else ""
        most, signs = max(round(max(lengths) * 0.7), 2), re.sub(r"[\w\s]", "", letters)[:2] or ".!"
        code = f"[A-C{small}1][A-C{small}]{{0,{most}}}[0-2]{{0,3}}([A-C]|[{re.escape(signs)}])?[0-2]?"
        # Chance seldom gives letters alone at a limit, or a code whose only fault is one sign.
        plain = [("ABC" * 20)[: int(length) + step] for length in lengths for step in (0, 1) if length >= 1]
        stem = "ABC" * 20 if "isalnum" in tests else ""
        spoilt = [f"{stem[: max(int(min(lengths)), 2)]}{sign}{end}" for sign in " .-_" * bool(stem) for end in "A1"]
        if small:  # one that keeps every rule, at each limit, and with each sign that it looks for
            good = [
                f"A{'bc' * 30}"[: int(length) + step] + "1" for length in lengths for step in (-2, -1) if length > 3
            ]
            plain += [*good, *(f"A{sign}{each[1:]}" for each in good[-1:] for sign in uses.words("holds"))]
        return either([{"pattern": code}, *({"choice": [each]} for each in (*plain, *spoilt))])
    if not tests and len(letters) > 1 and re.fullmatch(r"[][(){}<>]+|[01]+|[A-Z]+", letters) and "E" not in letters:
        return {"text": letters, "length": [1, 8]}  # an alphabet of its own
    if uses.words("sample") and not (letters or uses.words("holds") or uses.words("found")):
        return {"choice": uses.words("sample")}
    if not (uses.inner or uses.splits) and any(_LETTER.fullmatch(name.lower()) for name in uses.names):
        return {"choice": [*"elnoz", *"E" * bool(uses.calls & CASE)]}
    return _words(uses, (is_short or is_named(uses, "word")) and not letters)


def _words(uses: Uses, is_short: bool) -> Entry:
    """A word or a sentence, with the texts that the solution looks for in it."""
    letters = uses.inner.get("item", Uses()).words()
    marks = [word for how in ("holds", "after", "before") for word in uses.words(how)]
    marks += [word for word in letters if not word.isalnum()][:4]
    for pattern in (*uses.words("found"), *uses.words("pattern")):
        found = entry_of_pattern(pattern, 99)
        for text in map(str, values_of(shape_of(found))[-3:] if found else ()):
            marks += [text, f"{text},", f"dr{text}", f"{text}s"] if text.isalpha() else [text.strip()]
    sought = "".join((*marks, *letters))
    marks = [mark for mark in marks if mark.strip() and not (len(mark) == 1 and mark.isalpha())]
    # A letter that it looks for comes first in one word, and is missing from another.
    marks += [
        each for word in uses.words("holds")[:2] if len(word) == 1 and word.isalpha() for each in (f"{word}lk", "fog")
    ]
    marks += _patterned(uses)
    named = [] if marks else next((texts for words, texts in _TEXTS.items() if is_named(uses, words)), [])
    has_case = bool((uses.calls | uses.inner.get("item", Uses()).calls) & CASE)
    cased = [each for word in (marks or WORDS)[:1] for each in (word.upper(), word.title())] * has_case
    if uses.calls & {"lower", "upper", "casefold"}:
        named = unique([*named, *(each for name in named[:1] for each in (name.upper(), name.lower()))])
    if not uses.splits and (named or is_short):
        return {"choice": named or unique([*marks, *WORDS[: 5 if is_short else None], *cased])}
    # Right programs differ on signs that cling to words, and on a case that the solution does not provide for.
    usual = [*WORDS, *cased] if uses.splits else _SENTENCE
    usual = [word.lower() for word in usual] if sought.islower() and not has_case else usual
    words = named or unique([*marks, *cased * bool(marks), *usual[: 5 if len(marks) > 1 else None]])
    return {"list": {"choice": words}, "length": [2, 3] if named else [1, 5], "join": " "}


def _patterned(uses: Uses) -> list[str]:
    """Texts for a solution that mirrors, sorts or groups letters, with the spaces and signs that it drops."""
    calls = uses.calls | uses.inner.get("item", Uses()).calls
    drops_signs = bool(calls & {"isalpha", "isalnum"})
    drops_spaces = drops_signs or " " in uses.words("holds")
    found = ["balloon", "aaabccdd", "abba", "zzzz"] * bool(calls & {"groupby", "repeats"})
    if "reversed" in calls and not uses.splits:
        found += ["noon", "racecar", "abca", *["nurses run"] * drops_spaces, *["madam!"] * drops_signs]
    if calls & {"sorted", "Counter"} and not uses.splits:
        found += ["heen", "henn", *["lets in"] * drops_spaces]
    return found
