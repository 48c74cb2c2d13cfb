"""Long lists of strings that open at once, because they stay in one block of bytes."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from hornbill.arrays import Array, Ints

# One `find` takes as long as making this many keys, or this many entries of a dict.
_KEYS_A_SEARCH, _ENTRIES_A_SEARCH = 200, 50
_KEY_BYTES = 24


class Strings:
    """A list of one-line strings in one block of UTF-8, decoded on demand."""

    def __init__(self, text: Array) -> None:
        self.text = text
        self._bytes = text.data
        self._searches = 0

    @classmethod
    def of(cls, strings: Iterable[str]) -> Strings:
        return cls(np.frombuffer("".join(f"{s}\n" for s in strings).encode(), np.uint8))

    @cached_property
    def _starts(self) -> memoryview:
        return np.concatenate([[0], np.flatnonzero(self.text == ord("\n")) + 1]).data

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, row: int) -> str:
        starts = self._starts
        return self._bytes[starts[row] : starts[row + 1] - 1].tobytes().decode()

    @cached_property
    def all(self) -> list[str]:
        return str(self._bytes, "utf-8").split("\n")[:-1]

    @cached_property
    def rows(self) -> Mapping[str, int]:
        """The row of each string, if they are sorted."""
        return _Searcher(self)

    def find(self, string: str) -> int:
        """The row of a string in a sorted list, or -1, without decoding the whole list."""
        row = bisect_left(self, string)
        return row if row < len(self) and self[row] == string else -1

    def find_all(self, strings: Sequence[str]) -> Ints:
        self._searches += len(strings)
        if not len(self) or self._searches * _KEYS_A_SEARCH < len(self):
            return np.array([self.find(string) for string in strings], np.int64)
        encoded = [string.encode(errors="replace") for string in strings]
        wanted: Array = np.array(encoded, self._keys.dtype)
        rows = np.minimum(np.searchsorted(self._keys, wanted), len(self) - 1)
        rows[self._keys[rows] != wanted] = -1
        for at in np.flatnonzero(np.strings.str_len(wanted) == _KEY_BYTES).tolist():
            rows[at] = self.find(strings[at])
        return rows

    @cached_property
    def _keys(self) -> Array:
        """The start of each string, at a fixed width that NumPy can search."""
        starts = np.asarray(self._starts)
        padded = np.concatenate([self.text, np.zeros(_KEY_BYTES, np.uint8)])
        keys: Array = sliding_window_view(padded, _KEY_BYTES)[starts[:-1]]
        keys *= np.arange(1, _KEY_BYTES + 1) < np.diff(starts)[:, None]
        return keys.view(f"S{_KEY_BYTES}").ravel()


class _Searcher(Mapping[str, int]):
    """Serves the first few look-ups, then puts a dict in its own place."""

    def __init__(self, strings: Strings) -> None:
        self._strings, self._searches = strings, 0

    def __getitem__(self, string: str) -> int:
        strings = self._strings
        self._searches += 1
        if strings.rows is self and self._searches * _ENTRIES_A_SEARCH > len(strings):
            strings.rows = dict(zip(strings.all, range(len(strings)), strict=True))
        if strings.rows is not self:
            return strings.rows[string]
        if (row := strings.find(string)) < 0:
            raise KeyError(string)
        return row

    def __iter__(self) -> Iterator[str]:
        return iter(self._strings.all)

    def __len__(self) -> int:
        return len(self._strings)
