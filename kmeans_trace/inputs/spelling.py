"""Reading numbers as people and programs spell them in files."""

import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from typing import Any

from ..errors import quoted
from ..exact.numbers import NUMBER

_SIGNS = str.maketrans("\u2212\u2013\u2012\u2010\u2011", "-----", "$€£¥₹")
_SIGNS |= str.maketrans("０１２３４５６７８９．，－", "0123456789.,-")
_GROUPED = r"[1-9]\d{0,2}(?:[%s '’\xa0\u202f\u2009]\d{3})+"
_SPELLINGS = {  # By decimal mark; the other mark may group thousands.
    mark: re.compile(rf"[-+]?(?:{_GROUPED % other}|\d*)(?:[{mark}]\d+)?(?:[eE][-+]?\d+)?", re.ASCII)
    for mark, other in (".,", ",.")
}
_PLAIN = re.compile(r"[-+\d.e\n]*", re.ASCII)
_NUMBER_START = re.compile(r"(?m)^[^\w\n]*\d")


def readings(cell: str) -> dict[str, str]:
    """The cell as a plain number, under each decimal mark with which it is one."""
    text = cell.translate(_SIGNS).strip()
    found = {}
    for mark, spelling in _SPELLINGS.items():
        if spelling.fullmatch(text):
            found[mark] = re.sub(rf"[^-+\deE{mark}]", "", text).replace(",", ".")
    if NUMBER.fullmatch(text):
        found["."] = text
    return {mark: plain for mark, plain in found.items() if NUMBER.fullmatch(plain)}


def respelled(
    columns: Sequence[Sequence[str]], delimiter: str, decimal: str | None
) -> tuple[list[Sequence[str]], dict[int, tuple[int, str]]]:
    """The columns with numbers spelled plainly, as "1234.5", and each one's first doubtful cell."""
    result = list(columns)
    doubts: dict[int, tuple[int, str]] = {}
    texts = {j: "\n".join(cells) for j, cells in enumerate(columns)}
    # A column whose cells all start with a letter, such as the names, needs no closer look.
    wanted = [j for j, text in texts.items() if _NUMBER_START.search(text)]
    if decimal != "," and delimiter != ";" and all(_PLAIN.fullmatch(texts[j]) for j in wanted):
        return result, doubts
    spelled = {cell: readings(cell) for j in wanted for cell in set(columns[j])}
    sure = {(mark, cell) for cell, ways in spelled.items() if len(ways) == 1 for mark in ways}
    marks = {mark for mark, cell in sure if "." in cell or "," in cell}
    grouped = any(".,".replace(mark, "") in cell for mark, cell in sure)
    for j in wanted:
        result[j] = cells = list(columns[j])
        for i, cell in enumerate(cells):
            ways, mark = spelled[cell], None
            if len(set(ways.values())) > 1:  # 1,234 or 1.234: the rest of the file may tell.
                mark = decimal or _likely_mark(cell, marks, grouped, delimiter)
                if mark is None and j not in doubts:
                    fix = "give the decimal mark with --decimal . or --decimal ,"
                    doubts[j] = i, f"{quoted(cell)} could be {' or '.join(ways.values())}; {fix}"
            cells[i] = ways[mark] if mark else next(iter(ways.values()), cell)
    return result, doubts


def _likely_mark(cell: str, marks: set[str], grouped: bool, delimiter: str) -> str | None:
    """The decimal mark for a cell that reads two ways, given the marks that other cells use."""
    own = "." if "." in cell else ","
    if marks == {own} or (not marks and own == "." and delimiter != ";"):
        return own
    if len(marks) == 1 and (grouped or (own == "," and delimiter == ",")):
        return next(iter(marks))
    return None


def as_values(cells: Sequence[str]) -> Sequence[Any]:
    """Plainly spelled cells as floats wherever a float stands for the same number."""
    if (
        max(map(len, cells)) <= 15
        and _PLAIN.fullmatch(text := "\n".join(cells))
        and "e" not in text
    ):
        with suppress(ValueError):
            return list(map(float, cells))
    return list(map(_value, cells))


def _value(cell: str) -> Any:
    with suppress(ValueError, ArithmeticError):
        number = float(cell)
        if NUMBER.fullmatch(cell) and abs(number) < 1e150:
            if repr(number) == cell or Decimal(repr(number)) == Decimal(cell):
                return number
            # NumPy saves 0.1 as 1.000000000000000056e-01: a float, printed beyond its last digit.
            digits = len(Decimal(cell).as_tuple().digits)
            if "." in cell and digits > 16 and Decimal(f"{number:.{digits - 1}e}") == Decimal(cell):
                return number
    return cell
