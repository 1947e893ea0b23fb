"""Finding the student's own lines among the frames of the stack."""

import sys
from types import CodeType, FrameType, TracebackType

from grader.run.worker.names import FILENAME

MAX_STACK = 12
OWN_FILES = {FILENAME}  # and the real names of the program's files, where its code has those


def renamed(code: CodeType, path: str) -> CodeType:
    """The code under its file's real name, for a program that reads its own source or shows where it is."""
    OWN_FILES.add(path)
    inner = tuple(renamed(each, path) if isinstance(each, CodeType) else each for each in code.co_consts)
    return code.replace(co_filename=path, co_consts=inner)


def student_frame() -> FrameType | None:
    frame: FrameType | None = sys._getframe(1)
    while frame is not None and frame.f_code.co_filename not in OWN_FILES:
        frame = frame.f_back
    return frame


def student_line() -> int:
    frame = student_frame()
    return (frame.f_lineno or 0) if frame else 0


def student_stack(frame: FrameType | None) -> tuple[int, ...]:
    """The innermost lines of the program from `frame` outwards, outermost first."""
    lines: tuple[int, ...] = ()
    while frame is not None and len(lines) < MAX_STACK:
        code = frame.f_code
        if code.co_filename in OWN_FILES:
            lines = (frame.f_lineno or 0, *lines)
            if code.co_name == "<module>":
                break
        frame = frame.f_back
    return lines


def traceback_lines(traceback: TracebackType | None) -> tuple[int, ...]:
    lines = []
    while traceback is not None:
        if traceback.tb_frame.f_code.co_filename in OWN_FILES:
            lines.append(traceback.tb_lineno or 0)
        traceback = traceback.tb_next
    return tuple(lines[-MAX_STACK:])
