"""The words of a list of points: a title, the names, and an "and" before the last point."""

import re
from collections.abc import Sequence

from ...messages.errors import InputError
from ...messages.phrases import quoted

PUNCTUATION = " \t\n,;.:=&*•·・∙⋅▪●؛|/\"'()[]{}<>→⇒–—-"
AND = r"(?:\band\b|以及|[和与與及と와과و](?![^\W\dA-Za-z点]))"  # Some need no space.
SHORT_WORD = r"[^\W\d_A-ZА-Я]{1,3}(?=\s|$)"  # Perhaps the "and" of another language.

_WORD = r"(?:\w|#\d)[\w.'’&/+#-]*"
_NAME = re.compile(rf"(?![\d. ]+[. ]\d+$){_WORD}(?: +{_WORD}){{0,2}}(?: ?\([\w ]+\))?")
_LETTERS = "A-Za-zÀ-\u0dff\u1e00-\u1fff"  # Of the scripts that put spaces between words.
_LAST_WORD = re.compile(rf"(?:[{_LETTERS}][{_LETTERS}_.]*|[\w#])[\d.]*$")  # The A1 of 数据点A1
_LIST_NUMBER = re.compile(r"(?:\d+[.),\t| ]|[a-z]\))[\t| ]*(?=[^\W\d])")  # 2. B
# Numbers as a point has them, and a title does not.
NO_TITLE = re.compile(
    r"""
      (?<![\w.]) \d[\d.]* [,;|\t -]*[,;|\t ] -?\.?\d   # Two numbers side by side: A 1 2
    | [:=] [ ]* [^\s:=]+ [,;] [ ]* -?\d[\d.]* $   # A point with a slip in it: A: ?, 2
    | ^ [ ]* -?\d+ (?:\.\d+)? $               # A number alone.
    """,
    re.VERBOSE,
)


class ProseError(InputError):
    """Text that is no list of points, though it looks like one."""

    @classmethod
    def at(cls, line: int, words: str) -> "ProseError":
        fix = "give only the points, each like A(1, 2); the starts go after --init"
        return cls(f"line {line}: cannot read {quoted(words.strip(' ,;.'))}; {fix}")


def count_numbers(*texts: str) -> int:
    """How many numbers stand by themselves, as the 1 of P1 does not."""
    return len(re.findall(r"(?<![\w.])\d[\d.]*", " ".join(texts)))


def title_note(title: str, points: Sequence[str]) -> list[str]:
    """The note that the words before the points are left out. They may not be most of the data."""
    if count_numbers(title) > count_numbers(*points[:99]):
        raise ProseError.at(1, title)
    for line, words in enumerate(title.split("\n"), 1):
        if NO_TITLE.search(words):
            raise ProseError.at(line, words)
    title = " ".join(title.split()).strip(PUNCTUATION)
    # One letter is the name of the set, as in D = {...}.
    return [f"Left out the words before the points: {title}."] if title[1:] else []


def point_names(leads: Sequence[str], lines: Sequence[int]) -> tuple[str, list[str]]:
    """The title and the names, from what stands before each point. A name may be empty.

    >>> point_names(["Cluster these: A", ", B = ", " and C"], [1, 1, 1])
    ('Cluster these: ', ['A', 'B', 'C'])
    """
    names = _without_and(list(map(_trimmed, leads)))
    if all(map(_LIST_NUMBER.match, names[1:])):
        names[1:] = [_LIST_NUMBER.sub("", name, count=1) for name in names[1:]]
    names[0] = _first_name(names[0], names[1:])
    # A break ends the list, unless every point has one.
    stops = list(map(_is_break, leads, names, ["", *names]))
    for i in range(1, len(names)):
        is_name = not names[i] or _NAME.fullmatch(names[i])
        if not is_name or not _are_alike(names[i], names[0]) or stops[i] != stops[1]:
            start = len(leads[i]) - len(leads[i].lstrip(PUNCTUATION))
            raise ProseError.at(lines[i] - leads[i].count("\n", start), names[i] or "(...)")
    return leads[0][: leads[0].rfind(names[0])], names


def _is_break(lead: str, name: str, before: str) -> bool:
    """Whether a full stop stands before a name, or it is like m1 after a blank line or a D."""
    starts_again = re.fullmatch(r"\D+1", name) and ("\n\n" in lead or before.isalpha())
    return lead.lstrip(" )]}").startswith(".") or bool(starts_again)


def _trimmed(lead: str) -> str:
    name = lead.strip(PUNCTUATION)
    return f"{name})" if re.search(r"\([\w ]+$", name) and f"{name})" in lead else name


def _without_and(names: list[str]) -> list[str]:
    """Any point may follow "and", and the last may follow one short word more than a name has."""
    names = names[:1] + [_trimmed(re.sub(f"^{AND}", "", name)) for name in names[1:]]
    if names[1:] and len(names[-1].split()) > len(names[-2].split()):
        names[-1] = _trimmed(re.sub(f"^{SHORT_WORD}", "", names[-1]))
    return names


def _first_name(words: str, others: list[str]) -> str:
    """The end of the words before the first point, as far as it is like the other names."""
    clause = _trimmed(re.split(r"[\n\t:;,|={\[]", words)[-1])
    if not others:
        return clause
    if not others[0]:
        return ""
    if _letters(others[0]) <= 1:
        last = _LAST_WORD.search(clause[-99:])
        return last[0] if last else clause
    if _NAME.fullmatch(clause):
        return clause
    return " ".join(clause.split()[-len(others[0].split()) :])


def _letters(name: str) -> int:
    """How long a name is without its number. A Roman numeral is one symbol."""
    return 1 if re.fullmatch("[IVX]+|[ivx]+", name) else len(name.rstrip("0123456789_#."))


def _are_alike(name: str, other: str) -> bool:
    """Whether both are missing, or both symbols such as B and P2, or neither is a symbol."""
    if not name or not other:
        return name == other
    fewer, more = sorted(map(_letters, (name, other)))
    return fewer > 1 or more <= 2  # AA may follow Z.
