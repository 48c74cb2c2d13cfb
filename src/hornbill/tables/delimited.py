"""Rows of CSV and TSV text. One stray quote spoils its own row and no other."""

import csv
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from hornbill.tables.stream import MalformedRow

_DELIMITERS = "\t,;|"
SAMPLE_LINES = 200


def delimiter_of(lines: Sequence[str], expected: str) -> str:
    """The mark that cuts the most lines into the same number of cells."""

    def agreement(mark: str) -> tuple[int, bool, int]:
        widths = Counter(len(row) for row in rows_of(lines, mark) if len(row) > 1)
        width, count = max(widths.items(), key=lambda item: item[1], default=(0, 0))
        return count, mark == expected, width

    return max(_DELIMITERS, key=agreement)


def rows_of(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    """A row whose quotes do not pair up is cut at every delimiter."""
    unread, width = iter(lines), 0
    put_back: deque[str] = deque()
    taken: list[str] = []

    def take() -> Iterator[str]:
        while (line := put_back.popleft() if put_back else next(unread, None)) is not None:
            taken.append(line)
            yield line

    while True:
        with suppress(csv.Error):
            for row in csv.reader(take(), delimiter=delimiter, strict=True):
                if len(taken) > 1 and _swallows_rows(row, taken, delimiter, width):
                    break
                width = max(width, len(row))
                taken.clear()
                yield row
        if not taken:
            return
        cells = taken[0].rstrip("\r\n").split(delimiter)
        put_back.extendleft(reversed(taken[1:]))
        taken.clear()
        # Much TSV has no quoting at all, so there a quote is only a character.
        yield cells if delimiter == "\t" else MalformedRow(cells)


def _swallows_rows(row: list[str], lines: Sequence[str], delimiter: str, width: int) -> bool:
    """Whether a cell of several lines is really whole rows between two stray quotes.

    Text holds commas but no tabs, so CSV that makes a row of the right width is believed.
    """
    are_whole = width > 1 and all(line.count(delimiter) == width - 1 for line in lines)
    return are_whole and (delimiter == "\t" or len(row) != width)
