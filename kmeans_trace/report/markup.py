"""The markup inside a report's text, and the mathematics that is written with it.

Each sign is a Unicode noncharacter, which no real text holds. So a format escapes all of a block's
text alike, users' names included, and then swaps each sign for its own.
"""

from collections.abc import Sequence
from unicodedata import category, east_asian_width

_SIGNS = [chr(code) for code in range(0xFDD0, 0xFDF0)]
EQUALS, ABOUT, MINUS, TIMES, POWER_2, BAR, RADICAL, MAX = _SIGNS[:8]
SUB, END_SUB, POWER, END_POWER = _SIGNS[8:12]  # POWER is "times ten to the".
ROOT, FRACTION, OVER, END = _SIGNS[12:16]
OPEN, CLOSE = _SIGNS[16:18]  # Brackets that a typeset root or fraction does without.
VARIABLE = _SIGNS[18]  # It stands before a letter.
BOLD, END_BOLD, CODE, END_CODE = _SIGNS[19:23]
GLUE = _SIGNS[23]  # A space that does not break.
PAD, PAD_POINT = _SIGNS[24:26]  # As wide as a digit, and as a decimal point.
LINE = _SIGNS[26]  # To write on.
ROUNDED = _SIGNS[27]  # Never printed. It follows a rounded figure, so that EQUALS becomes ABOUT.
GAP = _SIGNS[28]  # Never printed. It stands where something is left out.

ASCII = dict.fromkeys(_SIGNS, "")
ASCII |= {EQUALS: "=", ABOUT: "~", MINUS: "-", TIMES: "*", POWER_2: "^2", BAR: "|", MAX: "max"}
ASCII |= {RADICAL: "sqrt", ROOT: "sqrt", POWER: "e", OVER: "/", OPEN: "(", CLOSE: ")"}
ASCII |= {GLUE: " ", PAD: " ", PAD_POINT: " ", LINE: "_" * 24}
UNICODE = ASCII | {ABOUT: "≈", TIMES: "×", POWER_2: "²", RADICAL: "√", ROOT: "√"}
_TO_ASCII = str.maketrans(ASCII)


def plain(text: str) -> str:
    """A user's text, safe to put in a block: on one line, with unprintable characters spelled."""
    if text.isprintable():
        return text
    return "".join(" " if c.isspace() else ascii(c)[1:-1] if _is_control(c) else c for c in text)


def _is_control(c: str) -> bool:
    return category(c) in ("Cc", "Cs") or c in ASCII or c in "\ufffe\uffff"


def in_ascii(text: str) -> str:
    """The text with its markup in ASCII."""
    return text.translate(_TO_ASCII)


def width(text: str) -> int:
    """How many columns of a terminal the text takes."""
    if (text := in_ascii(text)).isascii():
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
            parts.append(f"{ABOUT if ROUNDED in last + part else EQUALS}{GLUE}{part}")
        last = part
    return parts


def about(figure: str) -> str:
    """A figure in a sentence, with the sign that says if it is rounded."""
    return ABOUT + figure if ROUNDED in figure else figure


def code(text: str) -> str:
    return f"{CODE}{text}{END_CODE}"


def variable(letter: str, index: object = "") -> str:
    return f"{VARIABLE}{letter}{SUB}{index}{END_SUB}" if index else f"{VARIABLE}{letter}"
