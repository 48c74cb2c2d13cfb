"""Keeps what was worked out for a word, since the next batch will have many of the same words."""

from collections.abc import Callable, Sequence

import numpy as np

from hornbill.arrays import Floats

_MAX_WORDS = 15_000


class WordMemo:
    """A row of numbers for each word. Once it is full it starts again, so memory stays flat."""

    def __init__(self) -> None:
        self._rows: dict[str, Floats] = {}

    def rows(self, words: Sequence[str], compute: Callable[[list[str]], Floats]) -> Floats:
        """`compute` is given only the words that are new."""
        if len(self._rows) > _MAX_WORDS:
            self._rows = {}  # Not cleared, as another thread may be reading it.
        known = self._rows
        if new := [word for word in dict.fromkeys(words) if word not in known]:
            known.update(zip(new, compute(new).astype(np.float32), strict=True))
        return np.array([known[word] for word in words])
