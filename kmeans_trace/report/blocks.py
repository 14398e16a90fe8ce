"""The kinds of block that a report is made of, and the marks inside their text.

A mark is a Unicode noncharacter, which no real text holds. So a format escapes all of a block's
text alike, users' names included, and then swaps each mark for its own markup.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from unicodedata import category, east_asian_width

from .scene import Scene

_MARKS = [chr(code) for code in range(0xFDD0, 0xFDF0)]
ABOUT, MINUS, SQUARED, BAR, RADICAL, GLUE = _MARKS[:6]  # GLUE is a space that does not break.
BOLD, END_BOLD, SUB, END_SUB, POWER, END_POWER = _MARKS[6:12]  # POWER is "times ten to the".
ROOT, FRACTION, OVER, END = _MARKS[12:16]
OPEN, CLOSE = _MARKS[16:18]  # Brackets that a typeset root or fraction does without.
PAD, PAD_POINT = _MARKS[18:20]  # As wide as a digit, and as a decimal point.
TIMES = _MARKS[21]
ROUNDED = _MARKS[20]  # Never printed. It follows a rounded figure, so that "=" becomes ABOUT.

# The marks in ASCII, and with the signs and tags that Markdown and HTML share.
ASCII = {
    **dict.fromkeys(_MARKS, ""),
    **{ABOUT: "~", MINUS: "-", SQUARED: "^2", BAR: "|", RADICAL: "sqrt", GLUE: " ", POWER: "e"},
    **{ROOT: "sqrt", OVER: "/", OPEN: "(", CLOSE: ")", PAD: " ", PAD_POINT: " ", TIMES: "*"},
}
UNICODE = {
    **ASCII,
    **{ABOUT: "≈", SQUARED: "²", RADICAL: "√", ROOT: "√", SUB: "<sub>", END_SUB: "</sub>"},
    **{POWER: "×10<sup>", END_POWER: "</sup>", TIMES: "×"},
}
_TO_ASCII = str.maketrans(ASCII)


@dataclass(frozen=True)
class Heading:
    """Level 1 is the title, 2 a part such as an iteration, and 3 a step within it."""

    text: str
    level: int = 2


@dataclass(frozen=True)
class Sentence:
    text: str


@dataclass(frozen=True)
class Equation:
    """One line of working, which breaks best between its parts."""

    parts: Sequence[str]
    depth: int = 0


@dataclass(frozen=True)
class Table:
    """align has a letter for each column: l for text, r for figures."""

    head: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str

    def widths(self) -> list[int]:
        return [max(map(width, column)) for column in zip(self.head, *self.rows)]

    def without(self, *columns: int) -> "Table":
        return self.only([j for j in range(len(self.head)) if j not in columns])

    def only(self, columns: Sequence[int]) -> "Table":
        head, *rows = ([row[j] for j in columns] for row in (self.head, *self.rows))
        return Table(head, rows, "".join(self.align[j] for j in columns))

    def split(self, room: int, widest: int) -> Iterator["Table"]:
        """The table in pieces that fit side by side in room, each with the first column."""
        sizes = [min(size, widest) + 2 for size in self.widths()]
        groups = [[0]]
        for j in range(1, len(sizes)):
            if len(groups[-1]) > 1 and sum(sizes[i] for i in groups[-1]) + sizes[j] - 2 > room:
                groups.append([0])
            groups[-1].append(j)
        return map(self.only, groups)


@dataclass(frozen=True)
class Picture:
    """It is worked out only for the formats that can show it."""

    draw: Callable[[], Scene]


Block = Heading | Sentence | Equation | Table | Picture


def plain(text: str) -> str:
    """A user's text, safe to put in a block: on one line, with unprintable characters spelled."""
    if text.isprintable():
        return text
    return "".join(" " if c.isspace() else ascii(c)[1:-1] if _is_control(c) else c for c in text)


def _is_control(c: str) -> bool:
    return category(c) in ("Cc", "Cs") or c in ASCII or c in "\ufffe\uffff"


def unmarked(text: str) -> str:
    """The text with its marks in ASCII."""
    return text.translate(_TO_ASCII)


def width(text: str) -> int:
    """How many columns of a terminal the text takes."""
    if (text := unmarked(text)).isascii():
        return len(text)
    seen = (c for c in text if category(c) not in ("Mn", "Me", "Cf"))
    return sum(2 if east_asian_width(c) in "WF" else 1 for c in seen)


def wrap(parts: Sequence[str], room: int, indent: int = 0, hang: int = 0) -> list[str]:
    """The parts on as few lines as fit, broken between words only where a part is too long."""
    lines: list[str] = []
    used = room
    for part in parts:
        fits = width(part) <= room - indent - (hang if lines else 0)
        for piece in [part] if fits else part.split(" "):
            size = width(piece)
            if used + 1 + size <= room:
                lines[-1] += " " + piece
                used += 1 + size
            else:
                margin = indent + (hang if lines else 0)
                lines.append(" " * margin + piece)
                used = margin + size
    return lines


def table(head: Sequence[str], rows: Sequence[Sequence[str]], align: str) -> Table:
    """A Table whose columns of figures line up at the decimal point."""
    columns = [_lined_up(cells) if kind == "r" else cells for cells, kind in zip(zip(*rows), align)]
    return Table(head, list(zip(*columns)), align)


def _lined_up(cells: Sequence[str]) -> Sequence[str]:
    if any(mark in "".join(cells) for mark in (FRACTION, ROOT, POWER)):
        return cells
    places = [len(unmarked(cell).partition(".")[2]) for cell in cells]
    most = max(places)
    point = PAD_POINT if most else ""
    return [cell + ("" if own else point) + PAD * (most - own) for cell, own in zip(cells, places)]


def bold(text: str) -> str:
    return f"{BOLD}{text}{END_BOLD}"


def radical(inside: str) -> str:
    """A square root. A long one gets brackets instead of a bar, so that it can break."""
    if width(inside) > 60:
        return f"{RADICAL}({inside})"
    return f"{ROOT}{OPEN}{inside}{CLOSE}{END}"


def over(top: str, bottom: str) -> str:
    """A sum divided by a count."""
    if width(top) > 60:
        return f"({top}) / {bottom}"
    if " " in top:
        top = f"{OPEN}{top}{CLOSE}"
    return f"{FRACTION}{top}{GLUE}{OVER}{GLUE}{bottom}{END}"


def chain(first: str, *rest: str) -> list[str]:
    """Things that are equal, joined by "=" only where neither side is rounded."""
    parts, last = [first], first
    for part in rest:
        if part != last:
            parts.append(f"{ABOUT if ROUNDED in last + part else '='}{GLUE}{part}")
        last = part
    return parts


def about(figure: str) -> str:
    """A figure in a sentence, with the sign that says if it is rounded."""
    return ABOUT + figure if ROUNDED in figure else figure
