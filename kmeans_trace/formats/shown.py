"""The base of every result that can be shown: it gives the blocks, and gets every format."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any, TypeVar

from ..errors import InputError
from ..options import Display
from ..report.blocks import Block
from ..report.flags import flags
from ..report.marks import code, plain
from ..report.scene import Scene
from ..steps import Point
from ..version import __version__
from . import files, html, latex, markdown, page, svg, text

_RENDERERS: dict[str, Callable[[Sequence[Block], str], str]] = {
    "text": text.render,
    "markdown": markdown.render,
    "latex": latex.render,
    "html": html.render,
}
Result = TypeVar("Result", bound="Shown")


def floats(points: Iterable[Point]) -> list[list[float]]:
    return [list(map(float, point)) for point in points]


class Shown:
    """A result that prints as text and shows in a notebook. It is read-only.

    The methods take the display options: detail, decimals, rounding, fractions, max_rows, title,
    blank and axes.
    """

    _display = Display()
    _can_be_blank = False

    def __init__(self, **attributes: Any) -> None:
        vars(self).update(attributes)

    def _fresh(self: Result) -> Result:
        """The same result without the lists that it has handed out, which may have been changed."""
        private = {name: value for name, value in vars(self).items() if name.startswith("_")}
        return type(self)(**private)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is read-only")

    def _blocks(self, display: Display) -> Iterable[Block]:
        raise NotImplementedError

    def _scene(self, display: Display, footer: str) -> Scene:
        raise InputError("this result has no picture; choose another format")

    def _json(self) -> dict[str, Any]:
        raise NotImplementedError

    def _options(self) -> dict[str, Any]:
        """The options that reproduce it."""
        return {}

    def _footer(self, display: Display) -> str:
        """A worksheet has none, since the options would lead to its answers."""
        made, given = f"Made with kmeans-trace {__version__}", flags(self._options(), display)
        if display.blank:
            return ""
        return f"{made}, options: {code(plain(given))}" if given else made

    def _render(self, kind: str, changes: Mapping[str, Any], *, whole: bool = False) -> str:
        """A fragment, or a whole document that ends with how it was made."""
        display, footer = self._display.changed(changes), ""
        if display.blank and (kind == "json" or not self._can_be_blank):
            what = "JSON" if kind == "json" else "this result"
            raise InputError(f"{what} always holds the answers, so it cannot be blank")
        if kind == "json":
            return json.dumps({"format": 1, "version": __version__, **self._json()})
        if whole:
            footer = self._footer(display)
        if kind == "svg":
            return svg.render(self._scene(display, footer))
        blocks = list(self._blocks(display))
        if kind == "html" and whole:
            return page.render(blocks, footer)
        if kind == "latex" and whole:
            return latex.document(blocks, footer, is_key="exercise" in self._options())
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
        """Write a whole document: .txt, .md, .tex, .html, .svg or .json, by the path's suffix."""
        files.write(path, self._render(files.format_of(path), display, whole=True))

    def show(self, **display: Any) -> "Shown":
        """The working with other display options, for the last line of a notebook cell."""
        return Document(self, {}, self._display.changed(display))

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


class Document(Shown):
    """A result under other display options, and any others that follow it, each under a key."""

    _first: Shown
    _others: dict[str, Shown]

    def __init__(self, first: Shown, others: dict[str, Shown], display: Display) -> None:
        blank = first._can_be_blank and not others
        super().__init__(_first=first, _others=others, _display=display, _can_be_blank=blank)

    def _blocks(self, display: Display) -> Iterator[Block]:
        yield from self._first._blocks(display)
        for other in self._others.values():
            yield from other._blocks(replace(display, title=None))

    def _scene(self, display: Display, footer: str) -> Scene:
        return self._first._scene(display, footer)

    def _json(self) -> dict[str, Any]:
        return self._first._json() | {key: other._json() for key, other in self._others.items()}

    def _options(self) -> dict[str, Any]:
        parts = [self._first, *self._others.values()]
        return {key: value for part in parts for key, value in part._options().items()}
