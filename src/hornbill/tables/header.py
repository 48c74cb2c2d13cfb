"""Finds a table's header among its first rows, which may be titles."""

from itertools import chain
from statistics import median_high
from typing import Any

from hornbill.progress import note
from hornbill.tables.table import OBVIOUS, as_text, plain_name

MAX_TITLE_ROWS = 30
HEADINGS = frozenset(chain(*OBVIOUS.values()))


def has_heading(row: list[Any], names: frozenset[str]) -> bool:
    return any(plain_name(cell) in names for cell in row if isinstance(cell, str))


def count_filled(row: list[Any]) -> int:
    return sum(bool(as_text(cell).strip()) for cell in row)


def has_row_names(header: list[Any], body: list[list[Any]]) -> bool:
    """R's `write.table` gives its first column, of row names, no heading."""
    is_wider = all(len(row) == len(header) + 1 and row[-1] for row in body)
    return is_wider and len({row[0] for row in body}) == len(body) > 1


def find_header(top: list[list[Any]], named: frozenset[str]) -> tuple[list[Any], list[list[Any]]]:
    """The header and the rows below it. A list of compounds needs no header."""
    if max(map(count_filled, top)) == 1:
        headings = named or frozenset(OBVIOUS["compound"][:6])
        at = next((at for at, row in enumerate(top[:5]) if has_heading(row, headings)), 0)
        if not has_heading(top[at], named | HEADINGS):
            if not HEADINGS.isdisjoint(plain_name(as_text(max(top[0], key=bool))).split()):
                note(
                    "The first row is read as a compound. If it is a heading, give it as --column."
                )
            return ["compound" if as_text(cell).strip() else "" for cell in top[0]], top
    else:
        at = _header_among(top, named)
    if at:
        note(f"Skipped {at} title row{'s' * (at > 1)} above the header.")
    return top[at], top[at + 1 :]


def _header_among(top: list[list[Any]], named: frozenset[str]) -> int:
    """A title is narrower than the table, though a comma may have cut it in two."""
    wide = [at for at, row in enumerate(top) if count_filled(row) > 1]
    usual = median_high(width_of(top[at]) for at in wide)
    full = next(at for at in wide if width_of(top[at]) >= usual)
    known = [
        at for at in wide if has_heading(top[at], named or HEADINGS) and (named or at <= full + 1)
    ]
    if not known and has_heading(top[0], named | HEADINGS):
        return 0
    if known:
        return full if full in known else known[0]
    return next(at for at in wide if width_of(top[at]) > usual / 2)


def width_of(row: list[Any]) -> int:
    return max(at for at, cell in enumerate(row, 1) if as_text(cell).strip())
