"""Reads a table as people save it. Cells stay as they were typed."""

from __future__ import annotations

import io
import json
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from statistics import median_high
from typing import Any

import polars as pl

from hornbill.decoding import encoding_of
from hornbill.errors import InputError
from hornbill.progress import note
from hornbill.tables.delimited import MalformedRow, delimiter_of, rows_of
from hornbill.tables.table import OBVIOUS, Table, as_text, plain_name

_WORKBOOK_SIGNS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MAX_TITLE_ROWS = 30
_MAX_COLUMNS = 16_384  # Excel's own limit.
_HEADINGS = frozenset(chain(*OBVIOUS.values()))


def read_table(
    path: str | Path, sheet: str | None = None, expected: Iterable[str | None] = ()
) -> Table:
    """`expected` are column names that help to find the header. `-` is standard input."""
    try:
        content = sys.stdin.buffer.read() if str(path) == "-" else Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    return parse_table(
        content, "standard input" if str(path) == "-" else str(path), sheet, expected
    )


def parse_table(
    content: bytes, name: str, sheet: str | None = None, expected: Iterable[str | None] = ()
) -> Table:
    named = frozenset(plain_name(column) for column in expected if column)
    suffix = Path(name).suffix.lower()
    if content.startswith(_WORKBOOK_SIGNS):
        return _of_rows(_workbook_rows(content, name, sheet, named or _HEADINGS), name, named)
    if sheet is not None or suffix in (".xlsx", ".xlsm"):
        raise InputError(
            f"{name} is not a workbook, so it has no sheets. Save it again as .xlsx or .csv."
        )
    if content.startswith(b"PAR1") or suffix == ".parquet":
        try:
            return Table(pl.read_parquet(content))
        except (pl.exceptions.PolarsError, OSError) as error:
            raise InputError(f"{name} is not a whole Parquet file: {error}") from error
    lines = io.TextIOWrapper(
        io.BytesIO(content), encoding_of(content, name), newline=""
    ).readlines()
    opening = next((line.lstrip() for line in lines if line.strip()), "")
    if not opening:
        raise InputError(f"{name} is empty.")
    if suffix in (".jsonl", ".ndjson", ".json") or opening.startswith('{"'):
        return _of_json_lines(lines, name)
    delimiter = delimiter_of(lines, "," if suffix == ".csv" else "\t")
    top = [row for row in rows_of(lines[:_MAX_TITLE_ROWS], delimiter) if any(row)]
    has_header = any(len(row) > 1 and _matches(row, named | _HEADINGS) for row in top)
    if not has_header and sum(len(row) > 1 for row in top) <= len(top) / 2:
        delimiter = "\0"  # One column, in which a comma is only a comma.
    if delimiter == "\0" and suffix not in (".csv", ".tsv"):
        return _of_rows(([line.rstrip("\r\n")] for line in lines), name, named)
    return _of_rows(rows_of(lines, delimiter), name, named, delimited=True)


def _matches(row: list[Any], names: frozenset[str]) -> bool:
    return any(plain_name(cell) in names for cell in row if isinstance(cell, str))


def _filled(row: list[Any]) -> int:
    return sum(bool(as_text(cell).strip()) for cell in row)


def _of_rows(
    rows: Iterable[list[Any]], name: str, named: frozenset[str], delimited: bool = False
) -> Table:
    filled = (row for row in rows if _filled(row[:1]) or _filled(row))
    top = list(islice(filled, _MAX_TITLE_ROWS))
    if not top:
        raise InputError(f"{name} is empty.")
    header, body = _find_header(top, named)
    if delimited and _has_row_names(header, body):
        header = ["", *header]
    columns: list[list[Any]] = [[] for _ in header]
    width = _width(header)
    malformed = set()
    for number, row in enumerate(chain(body, filled)):
        if len(row) > _MAX_COLUMNS:
            raise InputError(
                f"{name} has a row of over {_MAX_COLUMNS:,} cells. Put one compound on a line."
            )
        columns += [[None] * number for _ in range(len(row) - len(columns))]
        if isinstance(row, MalformedRow) or (len(row) > len(header) and _filled(row[width:])):
            malformed.add(number)
        for at, column in enumerate(columns):
            column.append(row[at] if at < len(row) and row[at] != "" else None)
    headings = [as_text(cell) for cell in header] + [""] * (len(columns) - len(header))
    used = [
        at
        for at, cells in enumerate(columns)
        if headings[at].strip() or any(c is not None for c in cells)
    ]
    return Table.of_columns(
        [headings[at] for at in used],
        (columns[at] for at in used),
        malformed=frozenset(malformed),
        delimited=delimited,
    )


def _has_row_names(header: list[Any], body: list[list[Any]]) -> bool:
    """R's `write.table` gives its first column, of row names, no heading."""
    is_wider = all(len(row) == len(header) + 1 and row[-1] for row in body)
    return is_wider and len({row[0] for row in body}) == len(body) > 1


def _find_header(top: list[list[Any]], named: frozenset[str]) -> tuple[list[Any], list[list[Any]]]:
    """The header and the rows below it. A list of compounds needs no header."""
    if max(map(_filled, top)) == 1:
        headings = named or frozenset(OBVIOUS["compound"][:6])
        at = next((at for at, row in enumerate(top[:5]) if _matches(row, headings)), 0)
        if not _matches(top[at], named | _HEADINGS):
            if not _HEADINGS.isdisjoint(plain_name(as_text(max(top[0], key=bool))).split()):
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
    wide = [at for at, row in enumerate(top) if _filled(row) > 1]
    usual = median_high(_width(top[at]) for at in wide)
    full = next(at for at in wide if _width(top[at]) >= usual)
    known = [
        at for at in wide if _matches(top[at], named or _HEADINGS) and (named or at <= full + 1)
    ]
    if not known and _matches(top[0], named | _HEADINGS):
        return 0
    if known:
        return full if full in known else known[0]
    return next(at for at in wide if _width(top[at]) > usual / 2)


def _width(row: list[Any]) -> int:
    return max(at for at, cell in enumerate(row, 1) if as_text(cell).strip())


def _workbook_rows(
    content: bytes, name: str, sheet: str | None, headings: frozenset[str]
) -> Iterator[list[Any]]:
    from python_calamine import CalamineError, CalamineWorkbook, CellError

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        if sheet is not None and sheet not in book.sheet_names:
            raise InputError(
                f"{name} has no sheet {sheet!r}. It has: {', '.join(book.sheet_names)}."
            )
        sheets = {
            title: book.get_sheet_by_name(title, load_merged_cells=False)
            for title in ([sheet] if sheet else book.sheet_names)
        }
        tops = {
            title: one.to_python(nrows=_MAX_TITLE_ROWS)
            for title, one in sheets.items()
            if one.height
        }
        if not tops:
            return
        chosen = max(tops, key=lambda title: any(_matches(row, headings) for row in tops[title]))
        if len(tops) > 1:
            note(f"Reading the sheet {chosen!r}. Choose another with --sheet.")
        for row in sheets[chosen].to_python(preserve_errors=True):
            yield [cell.value if isinstance(cell, CellError) else _whole(cell) for cell in row]
    except CalamineError as error:
        raise InputError(
            f"{name} is not a readable workbook ({error}). Save it again as .xlsx."
        ) from error


def _whole(cell: Any) -> Any:
    """A workbook stores every number as a float."""
    return int(cell) if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15 else cell


def _of_json_lines(lines: list[str], name: str) -> Table:
    records: list[dict[str, Any]] = []
    malformed = set()
    for line in filter(str.strip, lines):
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict | str):
            malformed.add(len(records))
            record = {"unread_line": line.rstrip("\r\n")}
        records.append(record if isinstance(record, dict) else {"compound": record})
    if len(malformed) == len(records):
        raise InputError(f"{name} is not JSON Lines, which has one whole object on each line.")
    keys = list(dict.fromkeys(key for record in records for key in record))
    columns = ([record.get(key) for record in records] for key in keys)
    return Table.of_columns(keys, columns, malformed=frozenset(malformed))
