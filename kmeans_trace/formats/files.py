"""Saving a document."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..messages.arguments import file_path
from ..messages.errors import InputError
from ..messages.phrases import quoted, some

SUFFIXES = {
    ".txt": "text",
    ".md": "markdown",
    ".tex": "latex",
    ".html": "html",
    ".svg": "svg",
    ".json": "json",
    ".csv": "csv",
}


def format_of(path: Any) -> str:
    """The format that a file's suffix asks for."""
    path = file_path("the path", path)
    suffix = os.path.splitext(path)[1].lower()
    if suffix not in SUFFIXES:
        name = quoted(os.path.basename(path))
        fix = f"end it with one of {some(SUFFIXES)} (a PDF or Word file is made from the .html)"
        raise InputError(f"cannot tell a format from {name}; {fix}")
    return SUFFIXES[suffix]


def spare(sources: Iterable[str | int], target: Any) -> None:
    """Refuse to write over a file that the input came from."""
    for source in sources:
        with suppress(OSError):  # A file that is not there is not overwritten.
            if os.path.samefile(source, os.path.realpath(target)):
                name = quoted(os.path.basename(target))
                raise InputError(f"saving as {name} would overwrite the input; choose another name")


def old_content(path: Any) -> bytes:
    """What saving there would replace. A device or a pipe holds nothing."""
    target = os.path.realpath(path)
    return Path(target).read_bytes() if os.path.isfile(target) else b""


def write(path: Any, text: str) -> None:
    """Write a file whole or not at all: beside the old one first, then in its place."""
    content, target = f"{text}\n".encode(), os.path.realpath(os.fsdecode(path))
    if os.path.exists(path) and not os.path.isfile(path):  # Such as /dev/stdout.
        with open(path, "wb") as file:
            file.write(content)
        return
    draft = os.path.join(os.path.dirname(target), f".kmeans-trace-{os.urandom(6).hex()}")
    try:
        with open(draft, "xb") as file:
            file.write(content)
        if os.path.exists(target):
            open(target, "r+b").close()  # A read-only file must not be replaced.
            os.chmod(draft, os.stat(target).st_mode)
        os.replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        if os.path.exists(draft):
            os.remove(draft)
