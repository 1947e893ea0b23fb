"""Messages over a pair of pipes, each led by its length."""

from os import read, write
from struct import Struct

HEADER_BYTES = 4
CHUNK = 1 << 16
ORDER = Struct("qq")  # to the fork server: a folder's number and a memory limit, or the id of a worker to end
GREETING = b"\0ready"  # from a spawned worker, after whatever its libraries had to say
PROGRAM, REQUESTS, PLAIN_RUN = b"P", b"R", b"O"  # the first byte of each message to a worker
STEP_ENDED = b"\0playgrade\0"  # stands before and after the ending of each step, in the output of a plain run
NOT_CONFINED = 113  # the exit code of a worker that could not apply a layer, and so ran nothing


def framed(message: bytes) -> bytes:
    return len(message).to_bytes(HEADER_BYTES, "big") + message


def send(descriptor: int, message: bytes) -> None:
    unsent = memoryview(framed(message))
    while unsent:
        unsent = unsent[write(descriptor, unsent) :]


def receive(descriptor: int) -> bytes:
    """The next message from the grader, which is trusted. Raises EOFError when the grader has gone."""
    return exactly(descriptor, int.from_bytes(exactly(descriptor, HEADER_BYTES), "big"))


def exactly(descriptor: int, size: int) -> bytes:
    chunks = []
    while size:
        chunk = read(descriptor, min(size, CHUNK))
        if not chunk:
            raise EOFError
        chunks.append(chunk)
        size -= len(chunk)
    return b"".join(chunks)
