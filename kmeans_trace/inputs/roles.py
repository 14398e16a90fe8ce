"""The last stage of reading a table: which columns are coordinates, and which names the points."""

import math
import re
import shlex
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, groupby
from typing import Any

from ..errors import InputError
from ..phrases import as_item, quoted
from .points import Points
from .spelling import is_amount, is_missing
from .table import Choice, RawTable, to_points

IDENTIFIER = re.compile(
    r"(?i:.*#|s/n|nr|num|number|index|idx|row|key|names?|point|obs|sno|(.*[\W_])?(id|no|nr)|id[\W_].*"
    r"|(customer|cust|user|student|item|sample|row|subject|product|patient|order"
    r"|roll|employee|serial|account)[\W_]?(id|number))"
    r"\.?|.*[a-z\d](ID|Id|No)"
)
_CLASS = re.compile(
    r"(.*[\W_]|.*[a-z](?=[A-Z]))?(?i:(class|label|target|cluster|category|species|variety|cultivar"
    r"|group|segment|type|kind|outcome)(e?s)?[\W_]*(id|no|number|code|name|label)?)"
)
_MEASURE = re.compile(r"(?i)(#|n|no|num|number|count|total)[\W_].*")  # Such as "number of classes".
_COORDINATE = re.compile(
    r"(?i)([a-hj-mo-z]|dim|feature|var|pc|coord|attr(ibute)?)[\W_]*\d*|[xyz][\W_].*"
)
_TOTAL = re.compile(
    r"(?i)(.*\b)?(sub)?totals?\s*:?|(sum|summe|gesamt|mean|average|avg|all|overall)\s*:?"
)
_PAIR = re.compile(r"-?(\d{1,9})/(\d{1,9})")
_NAMING = ("name", "index")  # The roles that can name the points, best first.


def with_roles(table: RawTable, choice: Choice) -> Points:
    """The points in a table that may also hold names, classes and text."""
    table = table.named_by(choice)
    roles, doubts = _roles(table)
    used = [j for j, role in enumerate(roles) if role == "number"]
    if choice.columns is not None:
        used = table.positions(choice.columns)
    elif doubts:
        found = ", and ".join(f"column {table.column(j)} {doubt}" for j, doubt in doubts.items())
        sizes = range(len(doubts) + 1) if len(doubts) < 3 else (0, len(doubts))
        readings = (sorted([*used, *more]) for n in sizes for more in combinations(doubts, n))
        offers = [_offer(table, columns) for columns in readings if columns]
        raise InputError(f"{found}; choose {' or '.join(offers)}")
    if not used:
        raise InputError("there are no points: no column but names and classes holds numbers")
    naming = [j for wanted in _NAMING for j, role in enumerate(roles) if role == wanted]
    naming = [j for j in naming if j not in used][:1]
    if choice.names or table.named:
        naming = []
    if naming:
        table = replace(table, names=list(map(_name, table.columns[naming[0]])))
    _refuse_totals(table)
    notes = [*table.notes, table.column_note(used, naming)]
    return to_points(replace(table, notes=notes), choice, used)


def numeric_columns(table: RawTable) -> list[int]:
    return [j for j, cells in enumerate(table.columns) if _is_numeric(_sample(cells))]


def _roles(table: RawTable) -> tuple[list[str], dict[int, str]]:
    """Each column's role, and why any column of numbers is in doubt."""
    roles, doubts = [_role(table, j) for j in range(len(table.columns))], {}
    lead = 1 if roles[0] == "index" else 0
    if lead < len(roles) and roles[lead] == "text" and _are_names(table.columns[lead]):
        roles[lead] = "name"
    for j, role in enumerate(roles):
        if role == "fractions":
            doubts[j] = f"has cells like {quoted(_sample(table.columns[j])[0])}, perhaps fractions"
    # Work inwards from each end, for as long as a column of numbers remains.
    for end in (0, -1):
        while len(numbers := [j for j, role in enumerate(roles) if role == "number"]) > 1:
            j = numbers.pop(end)
            others = [table.columns[other] for other in numbers]
            roles[j], doubt = _outer(table, j, others, is_first=j == lead)
            if doubt:
                doubts[j] = doubt
            if roles[j] == "number":
                break
    return roles, dict(sorted(doubts.items()))


def _role(table: RawTable, j: int) -> str:
    """What a column is, going by its heading and its cells alone."""
    head, cells = table.head[j] if table.head else None, _sample(table.columns[j])
    numeric = j not in table.text and _is_numeric(cells)
    is_class = head and _CLASS.fullmatch(head) and not _MEASURE.fullmatch(head)
    if not cells or (is_class and (numeric or len(set(map(str, cells))) < len(cells))):
        return "other"
    if j == 0 and head in ("", "Unnamed: 0") and len(table.columns) > 1:
        return "index" if numeric else "name"
    decimals = numeric and any(re.search(r"[.,]\d*[1-9]", str(cell)) for cell in cells)
    if head and IDENTIFIER.fullmatch(head) and not decimals:
        return "name" if _are_names(table.columns[j]) else "other"
    pairs = list(filter(None, map(_PAIR.fullmatch, map(str, cells))))
    if numeric and 2 * len(pairs) > len(cells) and all(isinstance(cell, str) for cell in cells):
        # Nobody writes a fraction as 01/2024 or 120/80.
        usual = (
            m[1][0] != "0" and len(m[0]) < 6 and math.gcd(int(m[1]), int(m[2])) == 1 for m in pairs
        )
        return "fractions" if all(usual) else "text"
    return "number" if numeric else "text"


def _outer(
    table: RawTable, j: int, others: list[Sequence[Any]], *, is_first: bool
) -> tuple[str, str]:
    """The role of the first or last column of numbers, and any doubt about it."""
    head = table.head[j] if table.head else None
    if (head is not None and (not is_first or _COORDINATE.fullmatch(head))) or len(table) < 3:
        return "number", ""
    values = _whole_numbers(_sample(table.columns[j])) and _whole_numbers(table.columns[j])
    if not values:
        return "number", ""
    counter = range(values[0], values[0] + len(values))
    if is_first and values[0] in (0, 1) and values == list(counter):
        is_plain = head and len(others) > 1
        return "name", "" if is_plain else "counts the rows, and may be no coordinate"
    runs, different = sum(1 for _ in groupby(values)), len(set(values))
    if head is None and 2 <= runs == different <= len(values) / 4:
        return "other", f"has {runs} whole numbers in sorted runs, as a class does"
    unrounded = different >= 0.9 * len(values) and any(value % 10 for value in values)
    if head is None and unrounded and _digits(values) >= 6 > max(map(_digits, others)):
        return "name", "has long numbers that all differ, as ids do"
    return "number", ""


def _sample(cells: Sequence[Any]) -> list[Any]:
    """Enough of a column to judge it by, without its gaps."""
    spread = [cell for cell in cells[:: len(cells) // 200 + 1] if not is_missing(cell)]
    return spread or [cell for cell in cells if not is_missing(cell)][:200]


def _is_numeric(sample: Sequence[Any]) -> bool:
    return 0 < len(sample) <= 2 * sum(map(is_amount, sample))


def _name(cell: Any) -> str:
    """A cell as text. A whole number loses its .0, which a frame adds where there are gaps."""
    text = "" if cell is None else str(cell)
    return text[:-2] if text.endswith(".0") and text[:-2].lstrip("-").isdigit() else text


def _whole_numbers(cells: Sequence[Any]) -> list[int]:
    """The cells as whole numbers, if they all are; and otherwise none."""
    texts = [text.removeprefix("-") for text in map(_name, cells)]
    whole = all(text.isascii() and text.isdigit() and len(text) < 100 for text in texts)
    return [int(_name(cell)) for cell in cells] if whole else []


def _digits(cells: Sequence[Any]) -> int:
    """How many digits the typical cell has before its decimals."""
    sizes = sorted(len(re.split(r"[.,]", str(cell).lstrip("-"))[0]) for cell in _sample(cells))
    return sizes[len(sizes) // 2]


def _are_names(cells: Sequence[Any]) -> bool:
    """Whether most of the cells differ, as names do and kinds do not."""
    return 2 * len(set(map(_name, cells)) - {""}) > len(cells)


def _offer(table: RawTable, columns: list[int]) -> str:
    keys = [table.key(j) for j in columns]
    if table.lines is None:
        return f"columns={keys}"
    if len(keys) > 2 and columns == list(range(columns[0], columns[-1] + 1)) and not table.head:
        keys = [f"{keys[0]}-{keys[-1]}"]
    return shlex.join(["--columns", *map(as_item, keys)])


def _refuse_totals(table: RawTable) -> None:
    """A total may stand in any row of the first column. Otherwise only the last row is suspect."""
    last = len(table) - 1
    if last < 2:
        return
    for j, cells in enumerate(table.columns):
        for i in range(last + 1) if j == 0 else [last]:
            label = cells[i]
            if isinstance(label, str) and label[:1].isalpha() and _TOTAL.fullmatch(label):
                alone = j == 0 or cells.count(label) == 1
                if alone and (i == last or "total" in label.lower()):
                    raise InputError(f"{table.row(i)} is a totals row ({quoted(label)}); remove it")
