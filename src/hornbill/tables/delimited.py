"""Rows of CSV and TSV text. One stray quote spoils its own row and no other."""

from __future__ import annotations

import csv
from collections import Counter
from collections.abc import Iterator, Sequence

_DELIMITERS = "\t,;|"
_SAMPLE_LINES = 200


class MalformedRow(list[str]):
    """A row whose quotes do not pair up, cut at every delimiter."""


def delimiter_of(lines: Sequence[str], expected: str) -> str:
    """The mark that cuts the most lines into the same number of cells."""

    def agreement(mark: str) -> tuple[int, bool, int]:
        widths = Counter(len(row) for row in rows_of(lines[:_SAMPLE_LINES], mark) if len(row) > 1)
        width, count = max(widths.items(), key=lambda item: item[1], default=(0, 0))
        return count, mark == expected, width

    return max(_DELIMITERS, key=agreement)


def rows_of(lines: Sequence[str], delimiter: str) -> Iterator[list[str]]:
    at, width = 0, 0
    while at < len(lines):
        start = at
        reader = csv.reader(
            (lines[row] for row in range(start, len(lines))), delimiter=delimiter, strict=True
        )
        try:
            for row in reader:
                end = start + reader.line_num
                if end - at > 1 and _swallows_rows(row, lines[at:end], delimiter, width):
                    break
                yield row
                at, width = end, max(width, len(row))
        except csv.Error:
            pass
        if at < len(lines):
            cells = lines[at].rstrip("\r\n").split(delimiter)
            # Much TSV has no quoting at all, so there a quote is only a character.
            yield cells if delimiter == "\t" else MalformedRow(cells)
            at += 1


def _swallows_rows(row: list[str], lines: Sequence[str], delimiter: str, width: int) -> bool:
    """Whether a cell of several lines is really whole rows between two stray quotes.

    Text holds commas but no tabs, so CSV that makes a row of the right width is believed.
    """
    are_whole = width > 1 and all(line.count(delimiter) == width - 1 for line in lines)
    return are_whole and (delimiter == "\t" or len(row) != width)
