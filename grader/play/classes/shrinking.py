"""Proposing sequences with fewer lines and plainer values."""

from collections.abc import Callable, Iterator
from itertools import islice

from grader.assignment.inputs import Shape, Values
from grader.play.classes.lines import Interface, Line, Lines
from grader.play.classes.plans import exact
from grader.play.compare.shrink import shrink

Move = tuple[str, str, bool, Values]  # a line without its answers: form, member, whether it is a call, arguments
Moves = tuple[Move, ...]
FirstFailing = Callable[[list[Moves]], Moves | None]


def moves_of(lines: Lines) -> Moves:
    return tuple((line.form, line.member, line.is_call, line.arguments) for line in lines)


def of_moves(moves: Moves) -> Lines:
    return tuple(Line(form, member, "", is_call, repr(values)) for form, member, is_call, values in moves)


def shrink_lines(interface: Interface) -> Callable[[Moves, FirstFailing], None]:
    """A search for `Reference.shrunk_by`. The last line stays the last."""

    def shapes_of(moves: Moves) -> list[Shape]:
        return [shape for _, member, _, values in moves if values for shape in interface.shapes(member)[: len(values)]]

    def shorter(moves: Moves) -> Iterator[Moves]:
        before = len(moves) - 1
        for span in sorted({before // 2, 2, 1} - {0}, reverse=True):
            for start in range(before - span + 1):
                yield (fewer := moves[:start] + moves[start + span :])
                # A threshold moves when a call goes, but equal numbers often meet it again.
                pairs = zip(shapes_of(fewer), _flat(fewer), strict=True)
                yield _filled(fewer, tuple(next(filter(shape.fits, (1, 1.0)), value) for shape, value in pairs))

    def plainer(moves: Moves, first_failing: FirstFailing) -> Moves:
        shapes = shapes_of(moves)

        def first_of(candidates: list[Values]) -> Values | None:
            fair = (each for each in candidates if tuple(map(exact, shapes, each)) == each)
            found = first_failing([_filled(moves, each) for each in fair])
            return found and _flat(found)

        return _filled(moves, shrink(shapes, _flat(moves), first_of))

    def search(moves: Moves, first_failing: FirstFailing) -> None:
        before = None
        while moves != before:
            while found := first_failing(list(shorter(moves))):
                moves = found
            before, moves = moves, plainer(moves, first_failing)

    return search


def _flat(moves: Moves) -> Values:
    return tuple(value for *_, values in moves for value in values)


def _filled(moves: Moves, values: Values) -> Moves:
    left = iter(values)
    return tuple((form, member, is_call, tuple(islice(left, len(old)))) for form, member, is_call, old in moves)
