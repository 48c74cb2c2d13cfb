"""A table that is read a piece at a time, so that its size does not matter."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import batched, islice, zip_longest
from typing import Any

import polars as pl

from hornbill.tables.table import Table, as_text

_SURVEY_ROWS = 4000
type Samples = dict[type, Any]
"""One cell of each type that a column holds."""


class MalformedRow(list[Any]):
    """A row that could not be read as it was meant."""


@dataclass(frozen=True)
class TableStream:
    length: int
    pieces: Callable[[int], Iterator[Table]]
    """Pieces of this many rows, from the start. All have the same columns, and there is a first."""

    def head(self, rows: int) -> Table:
        return next(self.pieces(rows))

    def whole(self) -> Table:
        return self.head(self.length + 1)

    @classmethod
    def of_frame(cls, frame: pl.DataFrame) -> TableStream:
        return cls.of_slices(len(frame), frame.slice)

    @classmethod
    def of_slices(cls, length: int, cut: Callable[[int, int], pl.DataFrame]) -> TableStream:
        return cls(length, lambda size: (Table(cut(at, size)) for at in _starts(length, size)))

    @classmethod
    def of_rows(
        cls, headings: Sequence[str], rows: Callable[[], Iterator[list[Any]]], delimited: bool
    ) -> TableStream:
        """Reads the rows once now, because the last one may add a column or change its type."""
        length, samples = _survey(rows())
        places = range(max(len(headings), len(samples)))
        typed = dict(zip_longest(places, headings, fillvalue=""))
        used = [at for at in places if typed[at].strip() or samples[at]]
        names = dict(zip(used, _distinct([typed[at] for at in used]), strict=True))
        titles = {name: typed[at] for at, name in names.items() if name != typed[at]}

        def pieces(size: int) -> Iterator[Table]:
            remaining = rows()
            for _ in _starts(length, size):
                block = list(islice(remaining, size))
                series, mixed = {}, {}
                for at, name in names.items():
                    cells = [row[at] if at < len(row) else None for row in block]
                    series[name] = _series(cells, samples[at])
                    if _needs_true_cells(samples[at]):
                        mixed[name] = cells
                yield Table(
                    pl.DataFrame(series),
                    titles,
                    mixed,
                    frozenset(at for at, row in enumerate(block) if isinstance(row, MalformedRow)),
                    frozenset(series if delimited else ()),
                )

        return cls(length, pieces)


def _starts(length: int, size: int) -> range:
    return range(0, max(1, length), size)


def _survey(rows: Iterator[list[Any]]) -> tuple[int, dict[int, Samples]]:
    length = 0
    samples: dict[int, Samples] = defaultdict(dict)
    for block in batched(rows, _SURVEY_ROWS, strict=False):
        length += len(block)
        for at, cells in enumerate(zip_longest(*block)):
            own = samples[at]
            own.update(zip(map(type, cells), cells, strict=True))
            own.pop(type(None), None)
            if int in own and any(type(cell) is int and abs(cell) >= 2**63 for cell in cells):
                own[str] = ""  # No column of numbers holds it exactly.
    return length, samples


def _needs_true_cells(samples: Samples) -> bool:
    return len(samples) > 1 or list in samples or dict in samples


def _series(cells: list[Any], samples: Samples) -> pl.Series:
    if samples.keys() == {int, float}:
        return pl.Series(cells, dtype=pl.Float64, strict=False)
    if not samples or _needs_true_cells(samples):
        return pl.Series([None if c is None else as_text(c) for c in cells], dtype=pl.String)
    return pl.Series(cells, dtype=pl.Series(list(samples.values())).dtype)


def _distinct(headings: Sequence[str]) -> list[str]:
    """Names for the columns, of which none is empty or repeated."""
    names: dict[str, None] = {}
    for at, heading in enumerate(headings, 1):
        name = heading
        while not name or name in names or (name != heading and name in headings):
            name = f"{name or 'column'}_{at}"
        names[name] = None
    return list(names)
