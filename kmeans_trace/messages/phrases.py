"""How values are written in messages and in commands."""

import re
import shlex
from collections.abc import Collection, Iterable, Sequence
from itertools import islice

CHOOSE_DECIMAL = 'choose --decimal . or --decimal ","'


def quoted(value: object) -> str:
    """A user's value, short enough for a message."""
    try:
        text = repr(value) if isinstance(value, str) else " ".join(str(value).split())
    except ValueError:  # Python will not print an integer of thousands of digits.
        return "the number"
    return text if len(text) <= 40 else f"{text[:24]}...{text[-12:]}"


def some(values: Collection[object]) -> str:
    """The first few values, for a message that gives the choices."""
    return ", ".join(map(quoted, islice(values, 12))) + (", ..." if len(values) > 12 else "")


def counted(number: int, noun: str) -> str:
    """A count with its noun: 1 point, 2 points."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def sentence(texts: Sequence[str]) -> str:
    """Up to a hundred texts, as the end of a sentence."""
    more = f" and {len(texts) - 100:,} more" if len(texts) > 100 else ""
    return f"{', '.join(texts[:100])}{more}".removesuffix(".") + "."


def as_item(name: str) -> str:
    """A name as the shell reads it within a list: quoted as in CSV, where it has to be."""
    if not name or name != name.strip() or name.startswith("-") or "," in name or '"' in name:
        return '"' + name.replace('"', '""') + '"'
    return name


def command_line(words: Iterable[str]) -> str:
    """Words quoted for a shell: in double quotes, which cmd.exe knows too, where those are safe."""

    def safe(word: str) -> str:
        # PowerShell has its own meanings for a comma at either end, and for @.
        if re.fullmatch(r"[\w+=:,./-]+", word, re.ASCII) and word == word.strip(","):
            return word
        if re.search(r"[$`!\\]", word):
            return shlex.quote(word)
        return '"' + word.replace('"', r"\"") + '"'

    return " ".join(map(safe, words))
