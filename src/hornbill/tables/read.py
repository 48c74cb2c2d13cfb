"""Reads a table as people save it. Cells stay as they were typed."""

import io
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import islice
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Any

import polars as pl

from hornbill.decoding import SAMPLE_BYTES, parse_json, text_lines
from hornbill.errors import InputError
from hornbill.tables.delimited import SAMPLE_LINES, delimiter_of, rows_of
from hornbill.tables.header import (
    HEADINGS,
    MAX_TITLE_ROWS,
    count_filled,
    find_header,
    has_heading,
    has_row_names,
    width_of,
)
from hornbill.tables.stream import MalformedRow, TableStream
from hornbill.tables.table import Table, as_text, plain_name
from hornbill.tables.workbook import WORKBOOK_SIGNS, workbook_rows

_MAX_COLUMNS = 16_384  # Excel's own limit.
_MAX_IN_MEMORY = 4_000_000


def read_table(
    path: str | Path, sheet: str | None = None, expected: Iterable[str | None] = ()
) -> Table:
    with open_table(path, sheet, expected) as stream:
        return stream.whole()


@contextmanager
def open_table(
    path: str | Path, sheet: str | None = None, expected: Iterable[str | None] = ()
) -> Iterator[TableStream]:
    """`expected` are column names that help to find the header. `-` is standard input."""
    is_piped = str(path) == "-"
    # It is read more than once: a pipe would not allow that, and a file might change meanwhile.
    with SpooledTemporaryFile(_MAX_IN_MEMORY) as copy:
        try:
            with nullcontext(sys.stdin.buffer) if is_piped else Path(path).open("rb") as file:
                shutil.copyfileobj(file, copy)
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.") from error
        yield _parse(copy, "standard input" if is_piped else str(path), sheet, expected)


def parse_table(
    content: bytes, name: str, sheet: str | None = None, expected: Iterable[str | None] = ()
) -> TableStream:
    """All of the content decides its encoding, which stored reviews rely on."""
    return _parse(io.BytesIO(content), name, sheet, expected, len(content))


def _parse(
    file: IO[bytes],
    name: str,
    sheet: str | None,
    expected: Iterable[str | None],
    sample_bytes: int = SAMPLE_BYTES,
) -> TableStream:
    named = frozenset(plain_name(column) for column in expected if column)
    suffix = Path(name).suffix.lower()
    file.seek(0)
    sign = file.read(4)
    file.seek(0)
    if sign in WORKBOOK_SIGNS:
        cells = list(workbook_rows(file, name, sheet, named or HEADINGS))
        return _of_rows(lambda: cells, name, named)
    if sheet is not None or suffix in (".xlsx", ".xlsm"):
        raise InputError(
            f"{name} is not a workbook, so it has no sheets. Save it again as .xlsx or .csv."
        )
    if sign == b"PAR1" or suffix == ".parquet":
        return _of_parquet(file.read(), name)
    lines = text_lines(file, name, sample_bytes)
    opening = next((line.lstrip() for line in lines() if line.strip()), "")
    if not opening:
        raise InputError(f"{name} is empty.")
    if suffix in (".jsonl", ".ndjson", ".json") or opening.startswith('{"'):
        return _of_json_lines(lines, name)
    sample = list(islice(lines(), SAMPLE_LINES))
    delimiter = delimiter_of(sample, "," if suffix == ".csv" else "\t")
    top = [row for row in rows_of(sample[:MAX_TITLE_ROWS], delimiter) if any(row)]
    has_header = any(len(row) > 1 and has_heading(row, named | HEADINGS) for row in top)
    if not has_header and sum(len(row) > 1 for row in top) <= len(top) / 2:
        delimiter = "\0"  # One column, in which a comma is only a comma.
    if delimiter == "\0" and suffix not in (".csv", ".tsv"):
        return _of_rows(lambda: ([line.rstrip("\r\n")] for line in lines()), name, named)
    return _of_rows(lambda: rows_of(lines(), delimiter), name, named, delimited=True)


def _of_rows(
    rows: Callable[[], Iterable[list[Any]]],
    name: str,
    named: frozenset[str],
    delimited: bool = False,
) -> TableStream:
    def filled() -> Iterator[list[Any]]:
        for row in rows():
            if row and (as_text(row[0]).strip() or count_filled(row)):
                yield row

    top = list(islice(filled(), MAX_TITLE_ROWS))
    if not top:
        raise InputError(f"{name} is empty.")
    header, below = find_header(top, named)
    if delimited and has_row_names(header, below):
        header = ["", *header]
    width = width_of(header)

    def body() -> Iterator[list[Any]]:
        for row in islice(filled(), len(top) - len(below), None):
            _check_width(row, name)
            cells = [None if cell == "" else cell for cell in row] if "" in row else row
            overflows = len(row) > len(header) and count_filled(row[width:])
            yield MalformedRow(cells) if overflows or isinstance(row, MalformedRow) else cells

    _check_width(header, name)
    return TableStream.of_rows([as_text(cell) for cell in header], body, delimited)


def _check_width(row: list[Any], name: str) -> None:
    if len(row) > _MAX_COLUMNS:
        raise InputError(
            f"{name} has a row of over {_MAX_COLUMNS:,} cells. Put one compound on a line."
        )


def _of_parquet(content: bytes, name: str) -> TableStream:
    def collect(query: Callable[[pl.LazyFrame], pl.LazyFrame]) -> pl.DataFrame:
        try:
            return query(pl.scan_parquet(content)).collect()
        except (pl.exceptions.PolarsError, OSError) as error:
            raise InputError(f"{name} is not a whole Parquet file: {error}") from error

    return TableStream.of_slices(
        collect(lambda rows: rows.select(pl.len())).item(),
        lambda start, size: collect(lambda rows: rows.slice(start, size)),
    )


def _of_json_lines(lines: Callable[[], Iterator[str]], name: str) -> TableStream:
    def records() -> Iterator[tuple[dict[str, Any], bool]]:
        for line in filter(str.strip, lines()):
            try:
                record = parse_json(line)
            except ValueError, RecursionError:
                record = None
            if isinstance(record, dict | str):
                yield record if isinstance(record, dict) else {"compound": record}, True
            else:
                yield {"unread_line": line.rstrip("\r\n")}, False

    def rows() -> Iterator[list[Any]]:
        for record, is_whole in records():
            yield (list if is_whole else MalformedRow)(map(record.get, keys))

    if not any(is_whole for _, is_whole in records()):
        raise InputError(f"{name} is not JSON Lines, which has one whole object on each line.")
    keys = list(dict.fromkeys(key for record, _ in records() for key in record))
    _check_width(keys, name)
    return TableStream.of_rows(keys, rows, delimited=False)
