"""What a file holds, and which file that is."""

import os
from typing import Any

from ..messages.arguments import file_path
from ..messages.errors import InputError

MAX_BYTES = 250_000_000
_CHUNK = 1 << 20  # Asking for more at once would take that much memory, however short the file.


def content(file: Any) -> tuple[Any, list[str | int]]:
    """The bytes or text of an open file or a path; and the file, for a save to leave alone."""
    if not hasattr(file, "read"):
        with open(file_path("the path", file), "rb") as opened:
            return content(opened)
    name = getattr(file, "name", None)
    sources: list[str | int] = []
    if isinstance(name, str):
        sources.append(0 if name == "<stdin>" else os.path.abspath(name))
    chunks = [file.read(_CHUNK)]
    size = len(chunks[0])
    while chunks[-1]:
        chunks.append(file.read(_CHUNK))
        size += len(chunks[-1])
        if size > MAX_BYTES:
            raise InputError(f"too much data: the limit for a file is {MAX_BYTES // 10**6} MB")
    nothing = chunks.pop()
    return nothing.join(chunks), sources
