"""A string for each token, held as the distinct strings and a number for each token."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from hornbill.arrays import Array, Ints

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True, eq=False)
class Column:
    """Each test runs once for each distinct string.

    Only `series` and `of_series` use Polars, which hangs in the processes that spaCy forks.
    """

    strings: list[str]
    codes: Ints

    @classmethod
    def of(cls, strings: Iterable[str]) -> Column:
        seen: dict[str, int] = {}
        codes = np.array([seen.setdefault(string, len(seen)) for string in strings], int)
        return cls(list(seen), codes)

    @classmethod
    def of_series(cls, series: pl.Series) -> Column:
        """A missing cell is `_`, as in CoNLL-U."""
        import polars as pl

        categories = pl.Categories.random()
        coded = series.fill_null("_").cast(pl.Categorical(categories))
        return cls(categories.to_series().to_list(), coded.to_physical().to_numpy().astype(int))

    @cached_property
    def series(self) -> pl.Series:
        import polars as pl

        return pl.Series(self.strings, dtype=pl.String).gather(self.codes)

    def __getitem__(self, at: int) -> str:
        return self.strings[int(self.codes[at])]

    def tolist(self) -> list[str]:
        strings = self.strings
        return [strings[code] for code in self.codes.tolist()]

    def take(self, rows: Ints) -> Column:
        """Of the strings, only those that these rows use are kept."""
        used, codes = np.unique(self.codes[rows], return_inverse=True)
        return Column([self.strings[code] for code in used.tolist()], codes)

    def map(self, change: Callable[[str], str]) -> Column:
        changed = Column.of(map(change, self.strings))
        return Column(changed.strings, changed.codes[self.codes])

    def replaced(self, where: Array, other: Column) -> Column:
        codes = np.where(where, other.codes + len(self.strings), self.codes)
        return Column(self.strings + other.strings, codes)

    def passes(self, test: Callable[[str], object]) -> Array:
        return np.fromiter(map(bool, map(test, self.strings)), bool, len(self.strings))[self.codes]

    def is_in(self, *strings: str) -> Array:
        return self.passes(frozenset(strings).__contains__)

    def matches(self, pattern: str) -> Array:
        """Whether the whole string matches."""
        return self.passes(re.compile(pattern).fullmatch)

    @property
    def lengths(self) -> Ints:
        lengths: Ints = np.array([len(string) for string in self.strings], int)[self.codes]
        return lengths
