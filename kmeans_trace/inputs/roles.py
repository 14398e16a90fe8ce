"""The last stage of reading a table: which columns are coordinates, and which names the points."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, groupby, pairwise
from typing import Any

from ..messages.errors import InputError
from ..messages.phrases import quoted
from .checking import to_points
from .points import Points
from .spelling import as_numbers, is_amount, is_missing
from .table import Choice, RawTable

IDENTIFIER = re.compile(
    r"(?i:.*#|s/n|nr|num|number|index|idx|row|key|names?|point|obs|sno|(.*[\W_])?(id|no|nr)|id[\W_].*"
    r"|student|subject|customer|item|sample|country|city|[学编序]号"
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
    r"(?i)([a-hj-mo-z]|dim|feature|var|pc|coord|column|attr(ibute)?)[\W_]*\d*|[xyz][\W_].*"
)
_TOTAL = re.compile(
    r"(?i)(.*\b)?(sub)?totals?\s*:?|(sum|summe|gesamt|mean|average|avg|all|overall|[合总]计)\s*:?"
)
_PAIR = re.compile(r"[-−]?\d{1,9}/\d{1,9}")
_NO_FRACTION = re.compile(r"0\d+/\d+|\d+/(19|20)\d\d|\d{2,}/\d{2,}")  # 01/03, 1/2024, 120/80
_LONG = re.compile("-?[0-9]{1,99}")  # An id may have more digits than a float holds.
PENCIL = 10  # A table of no more rows was made for working by hand.

_ROW_NUMBERS = "counts the rows, and may be no coordinate"
_COUNTER = "counts up by one when it is sorted, as row numbers do"
_CODES = "has a few whole numbers that keep coming back, as the codes of a class do"
_NAMING = ("name", "index")  # The roles that can name the points, best first.


def with_roles(table: RawTable, choice: Choice) -> Points:
    """The points in a table that may also hold names, classes and text."""
    table = table.as_chosen(choice)
    roles, doubts = _roles(table)
    used = [j for j, role in enumerate(roles) if role == "number"]
    if choice.columns is not None:
        used = table.positions(choice.columns)
    elif _is_distance_matrix(table):
        raise InputError(
            "this is a matrix of distances, but a mean needs the points' coordinates; give those, "
            f"or, if these are coordinates, choose {table.offer(used or [0])}"
        )
    elif _is_in_halves(table.head):
        raise InputError(
            "the header repeats, as in a table that is printed in parts; put them one below the "
            f"other or, if each row is one point, choose {table.offer(used or [0])}"
        )
    elif doubts:
        told = [f"column {table.column(j)} {doubt}" for j, doubt in doubts.items()]
        found = ", and ".join(told) if len(told) < 3 else f"{told[0]}, one of {len(told)} in doubt"
        sizes = range(len(doubts) + 1) if len(doubts) < 3 else (0, len(doubts))
        readings = (sorted([*used, *more]) for n in sizes for more in combinations(doubts, n))
        offers = [table.offer(columns) for columns in readings if columns]
        raise InputError(f"{found}; choose {' or '.join(offers)}")
    if not used:
        fix = f"to use another, name it in {'--columns' if table.lines else 'columns'}"
        raise InputError(f"there are no points: no column but names and classes has numbers; {fix}")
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
    columns = enumerate(table.columns)
    return [j for j, cells in columns if j not in table.text and _is_numeric(_sample(cells))]


def _roles(table: RawTable) -> tuple[list[str], dict[int, str]]:
    """Each column's role, and why any column of numbers is in doubt."""
    roles, doubts = [_role(table, j) for j in range(len(table.columns))], {}
    lead = next((j for j, role in enumerate(roles) if role != "index"), 0)
    if roles[lead] == "text" and _are_names(table.columns[lead]):
        roles[lead] = "name"
    for j in (j for j, role in enumerate(roles) if role == "fractions"):
        doubts[j] = f"has cells like {quoted(_sample(table.columns[j])[0])}, perhaps fractions"
    numbers = [j for j, role in enumerate(roles) if role == "number"]
    kinds = {j: _kind(table, j, numbers, is_first=j == lead) for j in numbers if numbers[1:]}
    are_few = 2 * [*kinds.values()].count(_CODES) < len(numbers)
    for j, kind in kinds.items():
        is_like_x = table.head and _COORDINATE.fullmatch(table.head[j])
        if kind and not is_like_x and (kind != _CODES or are_few):
            roles[j] = "other" if kind == _CODES else "name"
            if kind != _ROW_NUMBERS or not table.head:
                doubts[j] = kind
    return roles, dict(sorted(doubts.items()))


def _role(table: RawTable, j: int) -> str:
    """What a column is, going by its heading and its cells alone."""
    head, cells = table.head[j] if table.head else None, _sample(table.columns[j])
    numeric = j not in table.text and _is_numeric(cells)
    decimals = numeric and any(re.search(r"[.,]\d*[1-9]", str(cell)) for cell in cells)
    is_class = head and _CLASS.fullmatch(head) and not _MEASURE.fullmatch(head) and not decimals
    if not cells or (is_class and (numeric or len(set(map(str, cells))) < len(cells))):
        return "other"
    is_index = (j == 0 and head == "") or re.fullmatch(r"Unnamed: 0(\.\d+)?", head or "")
    if (is_index or _repeats_index(table, j)) and len(table.columns) > 1:
        return "index" if numeric else "name"
    if head and IDENTIFIER.fullmatch(head) and not decimals:
        return "name" if _are_names(table.columns[j]) else "other"
    pairs = list(filter(None, map(_PAIR.fullmatch, map(str, cells))))
    if numeric and 2 * len(pairs) > len(cells) and all(isinstance(cell, str) for cell in cells):
        return "text" if all(_NO_FRACTION.fullmatch(pair[0]) for pair in pairs) else "fractions"
    return "number" if numeric else "text"


def _repeats_index(table: RawTable, j: int) -> bool:
    """Saving a table twice gives it a second index, which R heads X. Any other x is meant."""
    has_index = bool(table.head) and table.head[0] == ""
    index = table.names or (table.columns[0] if has_index and j > 0 else ())
    if not index or not table.head or len(table.columns) < 2 + has_index:
        return False
    is_from_r = re.fullmatch(r"X(\.\d+)?", table.head[j]) and "Y" not in table.head
    is_same = all(_name(a) == _name(b) for a, b in zip(index, table.columns[j]))
    return is_same and bool(is_from_r or not _COORDINATE.fullmatch(table.head[j]))


def _kind(table: RawTable, j: int, numbers: list[int], *, is_first: bool) -> str:
    """What a column's whole numbers may be, if not measurements. A frame's are taken as typed."""
    values = _whole_numbers(_sample(table.columns[j])) and _whole_numbers(table.columns[j])
    if len(values) < 3:
        return ""
    steps = sum(b == a + 1 for a, b in pairwise(values)) / (len(values) - 1)
    low, high, size = min(values), max(values), len(set(values))
    is_shuffled = size == len(values) == high - low + 1 and size > 5  # Or in order.
    if is_first and (steps == 1 or is_shuffled) and low in (0, 1) and len(numbers) > 2:
        return _ROW_NUMBERS if steps == 1 and _name(table.columns[j][0]).isdigit() else _COUNTER
    is_plain_count = values[0] == 0 or (values[0] == 1 and table.head and len(values) > 3)
    if is_first and steps == 1 and is_plain_count:
        return _COUNTER
    may_be_cut = table.lines and table.delimiter == " " and not any(table.head[:1])
    follows_one_word = j == numbers[0] == 1 and len(set(table.columns[0])) == 1
    if may_be_cut and follows_one_word and size == len(values):
        return "follows the same word in every row, and may be part of a name"
    if len(values) <= PENCIL or not (table.lines or is_first):
        return ""
    if is_shuffled or (steps >= 0.8 and size > 9):
        return _COUNTER
    is_small = low in (0, 1) and high == low + size - 1 and size <= 9
    is_sorted = not table.head and sum(1 for _ in groupby(values)) == size
    if table.lines and (is_small or is_sorted) and 2 <= size <= len(values) / 4:
        return _CODES
    unrounded = size >= 0.9 * len(values) and any(value % 10 for value in values)
    others = (table.columns[other] for other in numbers if other != j)
    are_long = not table.head and unrounded and _digits(values) >= 6
    if are_long and all(_digits(other) < 6 for other in others):
        return "has long numbers that all differ, as ids do"
    return ""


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
    """The cells as whole numbers, if all but the gaps are; and otherwise none."""
    texts = list(map(str, cells))
    known = [text for text in set(texts) if not is_missing(text)]
    values = dict(zip(known, as_numbers(known, ".")))  # So 7, 7. and 7.000 are alike.
    if any(x % 1 if type(x) is float else not _LONG.fullmatch(x) for x in values.values()):
        return []
    return [int(values[text]) for text in texts if text in values]


def _digits(cells: Sequence[Any]) -> int:
    """How many digits the typical cell has before its decimals."""
    values = as_numbers(list(map(str, _sample(cells))), ".")
    sizes = sorted(len(str(value).lstrip("-").partition(".")[0]) for value in values)
    return sizes[len(sizes) // 2]


def _are_names(cells: Sequence[Any]) -> bool:
    """Whether most of the cells differ, as names do and kinds do not."""
    return 2 * len(set(map(_name, cells)) - {""}) > len(cells)


def _is_in_halves(head: Sequence[str]) -> bool:
    sizes = (size for size in range(2, len(head) // 2 + 1) if len(head) % size == 0)
    return any(all(head[:size]) and head[size:] == head[:-size] for size in sizes)


def _is_distance_matrix(table: RawTable) -> bool:
    """Whether it is square and symmetric, or half of that, with nothing but 0 on its diagonal."""
    n = len(table)
    if n < 3 or len(table.columns) not in (n, n + 1):
        return False
    cells = [["" if is_missing(x) else _name(x) for x in column] for column in table.columns[-n:]]
    if any(cells[i][i].strip("0.,") for i in range(n)):
        return False
    pairs = [{cells[i][j], cells[j][i]} - {""} for i, j in combinations(range(n), 2)]
    return all(len(x) == 1 for x in pairs) and 2 * sum(not min(x).strip("0.,") for x in pairs) < n


def _refuse_totals(table: RawTable) -> None:
    """Only a last row can be a total."""
    for cells in [table.names or [""], *table.columns] if len(table) > 2 else ():
        label = cells[-1]
        if isinstance(label, str) and _TOTAL.fullmatch(label) and cells.count(label) == 1:
            fix = "remove it or, if it is a point, move it up"
            raise InputError(
                f"{table.row(len(table) - 1)} is a totals row ({quoted(label)}); {fix}"
            )
