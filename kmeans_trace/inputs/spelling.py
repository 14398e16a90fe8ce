"""Reading numbers as people and programs spell them in files."""

import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from typing import Any

from ..exact.numbers import NUMBER, is_number

_MISSING = {"", "na", "n/a", "nan", "<na>", "nat", "null", "none", "#n/a", "-", "--", "?", "."}
_MISSING |= {"n.a.", "#div/0!", "#value!", "#ref!", "#num!"}
SIGNS = str.maketrans("\u2212\u2013\u2014\u2012\u2010\u2011\ufe63", "-------", "$€£¥₹")
SIGNS |= str.maketrans("０１２３４５６７８９．－", "0123456789.-")
_GROUPED = r"[1-9]\d{0,2}(?:[%s '’\xa0\u202f\u2009]\d{3})+"
_SPELLINGS = {  # By decimal mark; the other mark may group thousands.
    mark: re.compile(rf"[-+]?(?:{_GROUPED % other}|\d*)(?:[{mark}]\d+)?(?:[eE][-+]?\d+)?", re.ASCII)
    for mark, other in (".,", ",.")
}
# 1A and 2nd are names, but 5K is an amount.
_UNIT = re.compile(
    r"(?!\d+(?:[A-JLN-Z]|st|nd|rd|th)$)[(<>~]? ?(?:[A-Z]{3} |Rs\.? ?)?(.*\d) ?"
    r"(?:[%‰°)+-]|[^\W\d_])(?:[^\W\d_]|[/²³.]){0,9}[23]?(?: [a-z]{1,3})?|[<>~] ?(.*\d)"
    r"|(?:[A-Z]{3} |Rs\.? ?)(.*\d)|(\d+)['′] ?\d*[\"″]?"
)
_FORMULA = re.compile(
    r"""
    (?=.*[\d¼-¾⅐-⅞]) [-+−\d.,/() eE]*
    (?: (?:[×x*·][ ]?10)? (?:\^|\*\*|[²³¹⁰-⁻])   # A power: 10^3, 2×10³
      | [¼-¾⅐-⅞√π⁄] | \d[ ]\d+/\d                # 1½, √2, 1 1/2
      | ^[-−–][ ] )                              # A minus or a dash: - 1
    [-+−\d.,/() {}²³¹⁰-⁻]*
    """,
    re.VERBOSE,
)
_TWO_WAYS = r"(?m)^ *[-+]?[1-9]\d{0,2}[%s]\d{3} *$"  # 1,234 or 1.234
_ONE_WAY = r"(?m)^(?! *[-+]?[1-9]\d{0,2}[.,]\d{3} *$).*[%s]\d[^.,\n]*$"  # 1,5 or 0.125


def is_missing(cell: Any) -> bool:
    return not is_number(cell) and str(cell).strip().lower() in _MISSING


def is_amount(cell: Any) -> bool:
    """Whether a cell is meant as a number, perhaps with a unit, as in 7% or 50 km/h."""
    if is_number(cell) or not isinstance(cell, str):
        return is_number(cell)
    if len(cell) >= 40:
        return bool(_readings(cell))
    unit = _UNIT.fullmatch(cell)
    if unit and _readings(unit[unit.lastindex or 0]):
        return True
    return bool(_readings(cell) or _FORMULA.fullmatch(cell))


def is_spelled(cell: str, mark: str | None) -> bool:
    """Whether a cell is a number with no unit. A comma in it must suit the decimal mark, if any."""
    if NUMBER.fullmatch(cell):
        return True
    return mark in _readings(cell) if mark and "," in cell else bool(_readings(cell))


def has_unit(amount: str) -> bool:
    return not _readings(amount) and not _FORMULA.fullmatch(amount)


def _readings(cell: str) -> dict[str, str]:
    """The cell as a plain number, under each decimal mark with which it is one."""
    text = cell.translate(SIGNS).strip()
    found = {}
    for mark, spelling in _SPELLINGS.items():
        if spelling.fullmatch(text):
            found[mark] = re.sub(rf"[^-+\deE{mark}]", "", text).replace(",", ".")
    if NUMBER.fullmatch(text):
        found["."] = text
    return {mark: plain for mark, plain in found.items() if NUMBER.fullmatch(plain)}


def decimal_mark(columns: Sequence[Sequence[str]], delimiter: str) -> str | None:
    """The decimal mark of these columns; or None, if a cell reads two ways and no other tells."""
    text = "\n".join(map("\n".join, columns)).translate(SIGNS)
    present = [mark for mark in ".," if mark in text]
    doubtful = {mark for mark in present if re.search(_TWO_WAYS % mark, text)}
    groups = {mark for mark in present if re.search(rf"[{mark}]\d{{3}}[.,]\d", text)}
    sure = {mark for mark in present if re.search(_ONE_WAY % mark, text)} - groups
    sure |= {".,".replace(mark, "") for mark in groups}
    if not doubtful:
        return "," if sure == {","} else "."
    if not sure and doubtful == {"."} and delimiter != ";":
        return "."
    if len(sure) == 1 and (doubtful == sure or groups or (sure, delimiter) == ({"."}, ",")):
        return sure.pop()
    return None


def two_readings(cell: str) -> list[str]:
    """Both readings of a cell such as 1,234; or none, for any other."""
    ways = list(dict.fromkeys(_readings(cell).values()))
    return ways if len(ways) == 2 else []


def as_numbers(cells: Sequence[str], mark: str) -> Sequence[Any]:
    """The cells as numbers, as far as they are. mark decides those that read two ways."""
    text = "\n".join(cells)
    if re.fullmatch(rf"[-+0-9{mark}eE\n]*", text):  # Nearly always so, and far quicker.
        plain = [cell.replace(",", ".") for cell in cells] if mark == "," else cells
        with suppress(ValueError):
            floats = list(map(float, plain))
            short = max(map(len, plain)) <= 15 and "e" not in text.lower()
            return floats if short else list(map(_value, plain))
    return [_value(plainly(cell, mark)) for cell in cells]


def plainly(cell: str, mark: str = "") -> str:
    """A cell in plain spelling, if it is a number. With no mark, 1,234 and 1.234 have decimals."""
    ways = _readings(cell)
    return ways.get(mark or ("," if "," in cell else ".")) or min(ways.values(), default=cell)


def _value(cell: str) -> Any:
    """A plainly spelled cell as a float, wherever a float stands for the same number."""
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
