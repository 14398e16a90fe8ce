"""How much of a long table or list is shown, and the lines that say what is left out."""

from collections.abc import Sequence, Sized
from dataclasses import dataclass

from ..messages.phrases import counted
from ..options import Display
from .blocks import Block, Sentence, texts
from .markup import GAP, code

ELLIPSIS = f"{GAP}..."


@dataclass(frozen=True)
class Limit:
    """Up to whole items are all shown. Of more, only kept are."""

    whole: int
    kept: int

    @staticmethod
    def of(display: Display) -> "Limit":
        """The limit for the rows of a table. A worksheet needs them all."""
        rows = 10**9 if display.blank or display.max_rows is None else display.max_rows
        return Limit(30, 10) if rows == "auto" else Limit(rows, rows)

    def only(self, most: int) -> "Limit":
        """A limit that is at most this generous with a longer list."""
        return Limit(most, min(most, self.kept))

    def choose(self, size: int, *wanted: Sequence[int]) -> Sequence[int]:
        """Which of so many items to show: the wanted ones, taken in turns, and then the first."""
        if size <= self.whole:
            return range(size)
        turns = [group[n] for n in range(self.kept) for group in wanted if n < len(group)]
        in_order = list(dict.fromkeys([*turns, *range(self.kept)]))
        return sorted(in_order[: self.kept])


def left_out(shown: Sized, size: int, noun: str) -> list[Sentence]:
    """The line that says what is not shown, if anything."""
    missing = f"{size - len(shown):,} of {counted(size, noun)}"
    return [Sentence(f"{GAP}Left out: {missing}.")] if len(shown) < size else []


def explain_gaps(blocks: list[Block]) -> list[Block]:
    """The blocks of a document and, if any leaves something out, the one line on how to see it."""
    gaps = [text for block in blocks for text in texts(block) if GAP in text]
    line = f"To see everything, use {code('max_rows=None')} or {code('--max-rows all')}."
    if any(ELLIPSIS in text for text in gaps):
        line = f"A long list or sum has ... for its middle. {line}"
    return [*blocks, Sentence(line)] if gaps else blocks
