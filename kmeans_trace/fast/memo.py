"""Remembering recent results. Clusters stay the same between iterations, and recur between runs."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

Key = TypeVar("Key")
Answer = TypeVar("Answer")
_ROOM = 4_000_000  # Bytes.


class Memo(Generic[Key, Answer]):
    def __init__(self, size: int) -> None:
        """size is about how many bytes one result takes."""
        self.known: dict[Key, Answer] = {}
        self.most = _ROOM // (size + 300)

    def map(self, function: Callable[[Key], Answer], keys: Sequence[Key]) -> list[Answer]:
        known = self.known
        values = [known.get(key) or known.setdefault(key, function(key)) for key in keys]
        if len(known) > self.most:
            self.known = dict(zip(keys, values))
        return values
