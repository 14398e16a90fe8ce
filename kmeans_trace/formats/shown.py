"""The base of every result that can be shown: it gives the blocks, and gets every format."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike, fsdecode
from typing import Any

from ..inputs.points import Points
from ..messages.errors import InputError
from ..messages.phrases import quoted
from ..options import Display, check_keywords, option_names
from ..report.blocks import Block
from ..report.flags import Flags, typed
from ..report.limits import explain_gaps
from ..report.markup import code, plain
from ..report.pictures.scene import Scene
from ..running.record import Problem
from ..steps import Labels
from ..version import __version__
from . import csv, files, html, latex, markdown, page, svg, text

_RENDERERS: dict[str, Callable[[Sequence[Block], str], str]] = {
    "text": text.render,
    "markdown": markdown.render,
    "latex": latex.render,
    "html": html.render,
}


@dataclass(frozen=True, eq=False, repr=False)
class Shown:
    """A result that prints as text and shows in a notebook. It is read-only.

    The methods take the display options: detail, decimals, rounding, fractions, max_rows, title,
    blank and axes.
    """

    _display: Display = field(default=Display(), kw_only=True)

    def _blocks(self, display: Display) -> Iterable[Block]:
        raise NotImplementedError

    def _scene(self, display: Display, footer: str) -> Scene:
        raise InputError("this result has no picture; choose another format")

    def _members(self) -> Sequence[tuple[Problem, Labels]]:
        raise InputError("this result has no one cluster for each point; choose another format")

    def _json(self) -> dict[str, Any]:
        raise NotImplementedError

    def _flags(self) -> Flags:
        """The flags that make it again in the shell, if any can."""
        return {}

    def _data(self) -> Sequence[Points]:
        """The points that it was made from."""
        raise NotImplementedError

    def _sources(self) -> Sequence[str | int]:
        """The files that it was made from."""
        return [file for points in self._data() for file in points.sources]

    def _can_be_blank(self) -> bool:
        return False

    def _footer(self, display: Display) -> str:
        """A worksheet has none, since the options would lead to its answers."""
        made, flags = f"Made with kmeans-trace {__version__}", self._flags()
        if display.blank:
            return ""
        return f"{made}, options: {code(plain(typed(flags, display)))}" if flags else made

    def _render(self, kind: str, changes: Mapping[str, Any], *, whole: bool = False) -> str:
        """A fragment, or a whole document that ends with how it was made."""
        check_keywords(changes, option_names(Display))
        display, footer = self._display.changed(changes), ""
        if display.blank and (kind in ("json", "csv") or not self._can_be_blank()):
            what = kind.upper() if self._can_be_blank() else "this result"
            raise InputError(f"{what} always holds the answers, so it cannot be blank")
        if kind == "csv":
            return csv.render(self._members())
        if kind == "json":
            stored = {"format": 1, "version": __version__, **_as_json(self)}
            return json.dumps(stored, default=_as_json)  # One iteration's table at a time.
        if whole:
            footer = self._footer(display)
        if kind == "svg":
            return svg.render(self._scene(display, footer))
        blocks = explain_gaps(list(self._blocks(display)))
        if kind == "html" and whole:
            return page.render(blocks, footer, is_sheet=display.blank)
        if kind == "latex" and whole:
            is_key = "exercise" in self._flags() and not display.blank
            return latex.document(blocks, footer, is_key=is_key, is_sheet=display.blank)
        return _RENDERERS[kind](blocks, footer)

    def to_text(self, **display: Any) -> str:
        """The working as plain text."""
        return self._render("text", display)

    def to_markdown(self, **display: Any) -> str:
        """The working as GitHub Markdown."""
        return self._render("markdown", display)

    def to_latex(self, **display: Any) -> str:
        """The working as a LaTeX fragment, for amsmath, array and booktabs."""
        return self._render("latex", display)

    def to_html(self, **display: Any) -> str:
        """The working with its pictures, as an HTML fragment."""
        return self._render("html", display)

    def to_svg(self, **display: Any) -> str:
        """Its picture."""
        return self._render("svg", display)

    def to_json(self) -> str:
        """Every attribute, never shortened, as strict JSON."""
        return self._render("json", {"blank": False})

    def save(self, path: str | PathLike[str], **display: Any) -> None:
        """Write a whole document: .txt, .md, .tex, .html, .svg, .json or .csv, by its suffix."""
        kind = files.format_of(path)
        files.spare(self._sources(), path)
        # Points that came through a frame or a pipe leave no trace of their file.
        if kind == "csv" and not csv.can_replace(files.old_content(path), self._members()):
            found = f"{quoted(fsdecode(path))} may hold your data"
            raise InputError(f"{found}; delete it, or choose another name")
        files.write(path, self._render(kind, display, whole=True))

    def show(self, **display: Any) -> "Shown":
        """The working with other display options, for the last line of a notebook cell."""
        check_keywords(display, option_names(Display))
        return Document(self, {}, _display=self._display.changed(display))

    def __str__(self) -> str:
        return self.to_text()

    __repr__ = __str__

    def _repr_html_(self) -> str:
        return self.to_html()

    def _repr_markdown_(self) -> str:
        return markdown.for_quarto(self.to_markdown(), self.to_latex())

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {"text/plain": self.to_text()}  # This is all that pandoc takes from a notebook.

    def _repr_latex_(self) -> str:
        return self.to_latex()


@dataclass(frozen=True, eq=False, repr=False)
class Document(Shown):
    """A result under other display options, and any others that follow it, each under a key."""

    _first: Shown
    _others: dict[str, Shown]

    def _blocks(self, display: Display) -> Iterator[Block]:
        yield from self._first._blocks(display)
        for other in self._others.values():
            yield from other._blocks(replace(display, title=None))

    def _scene(self, display: Display, footer: str) -> Scene:
        return self._first._scene(display, footer)

    def _members(self) -> Sequence[tuple[Problem, Labels]]:
        new = self._others.get("prediction")
        return [*self._first._members(), *(new._members() if new else ())]

    def _json(self) -> dict[str, Any]:
        return _as_json(self._first) | self._others

    def _flags(self) -> Flags:
        parts = [self._first, *self._others.values()]
        return {key: value for part in parts for key, value in part._flags().items()}

    def _data(self) -> Sequence[Points]:
        return [data for part in (self._first, *self._others.values()) for data in part._data()]

    def _sources(self) -> Sequence[str | int]:
        return [file for part in (self._first, *self._others.values()) for file in part._sources()]

    def _can_be_blank(self) -> bool:
        return self._first._can_be_blank() and not self._others


def _as_json(result: Shown) -> dict[str, Any]:
    return replace(result)._json()  # A copy has none of the lists that the user may have changed.
