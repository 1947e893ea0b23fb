"""Messages over a pair of pipes, each led by its length."""

import os
from collections.abc import Callable

HEADER_BYTES = 4


def send(descriptor: int, message: bytes) -> None:
    unsent = memoryview(len(message).to_bytes(HEADER_BYTES, "big") + message)
    while unsent:
        unsent = unsent[os.write(descriptor, unsent) :]


def receive(read: Callable[[int], bytes], most: int = 2**32) -> bytes:
    """One message. Raises EOFError when the other end has gone, or announces more than `most` bytes."""
    size = int.from_bytes(_exactly(read, HEADER_BYTES), "big")
    if size > most:
        raise EOFError
    return _exactly(read, size)


def _exactly(read: Callable[[int], bytes], size: int) -> bytes:
    chunks = []
    while size:
        chunk = read(min(size, 1 << 16))
        if not chunk:
            raise EOFError
        chunks.append(chunk)
        size -= len(chunk)
    return b"".join(chunks)
