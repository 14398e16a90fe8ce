"""Taking the bullets or numbers off the lines of a list."""

import re

from .names import NO_TITLE

# Each kind of marker, at the start of a line.
_SIGN = r"(?P<sign>[-*+>–—](?=[ \t])|o(?=\t)|[•·▪◦‣⁃●○■□➢➤►✓\uf000-\uf8ff])"
_NUMBER = r"\(?(?P<number>\d{1,9})(?:\)|\.(?=[ \t]|[^\W\de]))"  # 1.  1)  (1)
_LETTER = r"\(?(?P<letter>[a-zA-Z]|[ivx]{2,5})[.)](?=[ \t])"  # a.  a)  (iv)
_MARKER = re.compile(rf"[ \t]*(?:{_SIGN}|{_NUMBER}|{_LETTER})[ \t]*(?=\S)")
_BARE_POINT = re.compile(r"[ \t]\d+\.[ \t]|^\S+[ \t]+-?\d+\.$")  # NumPy's way to write 2.0


def unmarked(text: str) -> tuple[str, list[str]]:
    r"""The text without its markers, if every line of data has one of a kind; and any note.

    >>> unmarked("Points\n* 1 2\n* 3 4"), unmarked("- 1 2\n3 4")
    (('Points\n1 2\n3 4', []), ('- 1 2\n3 4', []))
    """
    lines, notes = text.split("\n"), []
    for _ in range(2):  # A quotation may hold a list.
        markers = _markers(lines)
        if not markers:
            break
        for n, marker in markers.items():
            lines[n] = _name(marker) + lines[n][marker.end() :]
        if marker["number"] or marker["sign"] in ("-", "–"):  # These could pass for data.
            notes = [f"The {'numbers' if marker['number'] else 'dashes'} of the list are left out."]
    return "\n".join(lines), notes


def _markers(lines: list[str]) -> dict[int, re.Match[str]]:
    """The marker of each line by its position, or none if these lines are no list."""
    markers: dict[int, re.Match[str]] = {}
    words = []  # The lines with none, which must be a title or a footnote.
    for n, line in enumerate(lines):
        if marker := _MARKER.match(line):
            markers[n] = marker
        elif line.strip(" \t>"):
            if NO_TITLE.search(line) or not re.search(r"[^\W\d]", line):
                return {}
            words.append(n)
    # A title may have a marker of its own: 3. Cluster these points.
    found = list(markers.values())
    if len(found) > 2 and not _are_one_kind(found[:2]) and not NO_TITLE.search(found[0].string):
        del markers[min(markers)], found[0]
    if len(found) < 2 or not _are_one_kind(found):
        return {}
    first, last = min(markers), max(markers)
    tabs = lines[first].strip().count("\t")
    if found[0][0].endswith("\t") and any(lines[n].rstrip().count("\t") == tabs for n in words):
        return {}  # The markers are a column of a table, with a heading of their own.
    return {} if any(first < n < last for n in words) else markers


def _are_one_kind(markers: list[re.Match[str]]) -> bool:
    if all(marker["number"] for marker in markers):
        numbers = [int(marker["number"]) for marker in markers]
        counts = numbers == list(range(numbers[0], numbers[0] + len(numbers)))
        are_floats = any(_BARE_POINT.search(marker.string.strip()) for marker in markers)
        return (counts or set(numbers) == {1}) and not are_floats  # Markdown may number all 1.
    if all(marker["letter"] for marker in markers):
        return markers[0]["letter"] in "aAiI"
    return {marker["sign"] for marker in markers} == {markers[0]["sign"] or "none"}


def _name(marker: re.Match[str]) -> str:
    """A letter names a point that has no other name, and a number does so before a bracket."""
    after = marker.string[marker.end()]
    if marker["letter"] and (after in "([-" or after.isdigit()):
        return f"{marker['letter']}: "
    return f"{marker['number']}: " if marker["number"] and after in "([" else ""
