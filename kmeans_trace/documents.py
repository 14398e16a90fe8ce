"""Choosing a format for a report, and saving it. Each format is imported only when it is used."""

import os
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from .errors import InputError, quoted, some
from .report.blocks import Block, plain
from .report.iteration import picture
from .report.story import first_picture
from .report.working import Working
from .version import __version__

SUFFIXES = {
    ".txt": "text",
    ".md": "markdown",
    ".tex": "latex",
    ".html": "html",
    ".svg": "svg",
    ".json": "json",
}


def render(kind: str, w: Working, blocks: Sequence[Block], *, whole: bool = False) -> str:
    """The report in a format: a fragment, or a whole document that ends with how it was made."""
    footer = ""
    if whole:
        from .flags import flags

        footer = plain(
            f"Made with kmeans-trace {__version__}, options: {flags(w.record, w.display)}"
        )
    if kind not in ("html", "svg"):
        return str(import_module(f".formats.{kind}", __package__).render(blocks, footer))
    from .formats import html, page, svg

    plot = svg.Plot(w)
    if kind == "html" and whole:
        return page.render(blocks, plot.one, footer, stepping=not w.display.blank)
    if kind == "html":
        return html.render(blocks, plot.one)
    steps = w.record.steps if w.display.blank else w.steps(w.most_steps)
    captions = [s.text for s in w.left_out(steps, len(w.record.steps), "iteration")]
    title = [plain(str(w.display.title))] if w.display.title else []
    figures = [first_picture(w)] if w.display.blank else list(map(picture, steps))
    return plot.draw(figures, [*title, *captions, *[footer] * whole])


def format_of(path: Any) -> str:
    """The format that a file's suffix asks for."""
    suffix = os.path.splitext(path)[1].lower()
    if suffix not in SUFFIXES:
        name = quoted(os.path.basename(path))
        raise InputError(f"cannot tell a format from {name}; end it with one of {some(SUFFIXES)}")
    return SUFFIXES[suffix]


def write(path: Any, text: str) -> None:
    """Write a file whole or not at all: beside the old one first, then in its place."""
    content, target = f"{text}\n".encode(), os.path.realpath(path)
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
