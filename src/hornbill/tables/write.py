"""Writes a table batch by batch, atomically, with a record of how it was made."""

from __future__ import annotations

import datetime
import json
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import IO, Any

import polars as pl

from hornbill.errors import InputError
from hornbill.files import RECORD_SUFFIX, output_file, record_beside
from hornbill.tables.table import Table, as_text

FORMATS = (".csv", ".tsv", ".xlsx", ".parquet", ".jsonl")
_FORMULA = r"^[\t\r ]*[=+\-@]."
_NUMBER = r"^\s*[+-]?[\d.,]+([eE][+-]?\d+)?%?\s*$"
_MAX_SHEET_ROWS = 1_048_576
_MAX_CELL = 32_767
_NO_SOURCE = Table(pl.DataFrame())


def check_output(
    path: str | Path, inputs: Iterable[str | Path] = (), formats: Sequence[str] = FORMATS
) -> None:
    """Refuse a bad destination before any work is done."""
    target = Path(path)
    if str(path) == "-":
        return
    if target.suffix.lower() not in formats:
        raise InputError(
            f"The name {path} does not say which format to write. End it in one of: "
            f"{', '.join(formats)}."
        )
    if target.is_dir() or not target.parent.is_dir():
        raise InputError(
            f"Cannot write {path}: it is a folder, or the folder for it does not exist."
        )
    if target.exists() and any(
        Path(source).exists() and target.samefile(source) for source in inputs
    ):
        raise InputError(f"{path} is the input, which is never written over. Choose another name.")


def is_result(path: Path) -> bool:
    """Whether hornbill wrote the file, so that a scan does not read its own results."""
    return path.name.endswith(RECORD_SUFFIX) or path.with_name(path.name + RECORD_SUFFIX).exists()


def write_table(
    batches: Iterable[pl.DataFrame],
    path: str | Path,
    record: Mapping[str, Any],
    source: Table = _NO_SOURCE,
) -> None:
    """There must be a batch, if only an empty one. `source` is the table whose rows they extend."""
    if str(path) == "-":
        _write_delimited(batches, sys.stdout.buffer, ",", source)
        sys.stdout.buffer.flush()
        return
    suffix = Path(path).suffix.lower()
    with output_file(Path(path)) as file:
        if suffix == ".xlsx":
            _write_workbook(batches, file, record, source)
        elif suffix == ".parquet":
            _write_parquet(batches, file, record)
        elif suffix == ".jsonl":
            _write_json_lines(batches, file, source)
        else:
            _write_delimited(batches, file, "," if suffix == ".csv" else "\t", source)
    if suffix not in (".xlsx", ".parquet"):
        record_beside(Path(path), record)


def _write_delimited(
    batches: Iterable[pl.DataFrame], file: IO[bytes], separator: str, source: Table
) -> None:
    """Text that a spreadsheet would run gets an apostrophe, unless it stood so in a CSV input."""
    as_typed = source.frame.columns if source.delimited else []

    def defused(column: pl.Series) -> pl.Series:
        if column.dtype.is_nested() or column.dtype in (
            pl.Boolean,
            pl.Duration,
            pl.Binary,
            pl.Categorical,
            pl.Enum,
        ):
            column = pl.Series(
                column.name, [as_text(cell) or None for cell in column.to_list()], pl.String
            )
        if column.dtype != pl.String or column.name in as_typed:
            return column
        if not column.str.contains(_FORMULA).any():
            return column
        runs = (column.str.contains(_FORMULA) & ~column.str.contains(_NUMBER)).fill_null(False)
        return ("'" + column).zip_with(runs, column).alias(column.name)

    start = 0
    for number, batch in enumerate(batches):
        for name, cells in source.mixed.items():  # 612 stays 612 in a column that also has 0.5.
            typed = [as_text(cell) or None for cell in cells[start : start + len(batch)]]
            batch = batch.with_columns(pl.Series(name, typed, pl.String))
        start += len(batch)
        if number == 0:
            header = pl.DataFrame(
                {name: [source.titles.get(name, name) or None] for name in batch.columns}
            )
            batch_header = pl.DataFrame([defused(column) for column in header])
            file.write(batch_header.write_csv(separator=separator, include_header=False).encode())
        safe = pl.DataFrame([defused(column) for column in batch])
        file.write(safe.write_csv(separator=separator, include_header=False).encode())


def _true_rows(batches: Iterable[pl.DataFrame], source: Table) -> Iterator[dict[str, Any]]:
    rows = chain.from_iterable(batch.iter_rows(named=True) for batch in batches)
    for number, row in enumerate(rows):
        yield row | {name: cells[number] for name, cells in source.mixed.items()}


def _write_json_lines(batches: Iterable[pl.DataFrame], file: IO[bytes], source: Table) -> None:
    if source.mixed:
        for row in _true_rows(batches, source):
            file.write(f"{json.dumps(row, ensure_ascii=False, default=str)}\n".encode())
    else:
        for batch in batches:
            file.write(batch.write_ndjson().encode())


def _write_parquet(
    batches: Iterable[pl.DataFrame], file: IO[bytes], record: Mapping[str, Any]
) -> None:
    with tempfile.TemporaryDirectory() as folder:
        parts = []
        for number, batch in enumerate(batches):
            parts.append(Path(folder, f"{number}.parquet"))
            batch.write_parquet(parts[-1], compression="lz4")
        pl.scan_parquet(parts, glob=False).sink_parquet(
            file, metadata={"hornbill": json.dumps(record)}
        )


def _write_workbook(
    batches: Iterable[pl.DataFrame], file: IO[bytes], record: Mapping[str, Any], source: Table
) -> None:
    import xlsxwriter

    options = {
        "constant_memory": True,
        "nan_inf_to_errors": True,
        "remove_timezone": True,
        "use_zip64": True,
    }
    with xlsxwriter.Workbook(file, options) as book:
        sheet = book.add_worksheet("Results")
        styles = {
            datetime.date: book.add_format({"num_format": "yyyy-mm-dd"}),
            datetime.datetime: book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"}),
            datetime.time: book.add_format({"num_format": "hh:mm:ss"}),
            datetime.timedelta: book.add_format({"num_format": "[h]:mm:ss"}),
        }
        remaining = iter(batches)
        first = next(remaining)
        bold = book.add_format({"bold": True})
        for at, name in enumerate(first.columns):
            sheet.write_string(0, at, source.titles.get(name, name), bold)
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, first.width - 1, 18)
        for number, row in enumerate(_true_rows(chain([first], remaining), source), 1):
            for at, cell in enumerate(row.values()):
                if cell is None:
                    continue
                if isinstance(
                    cell, int | float | datetime.date | datetime.time | datetime.timedelta
                ):
                    refused = sheet.write(number, at, cell, styles.get(type(cell)))
                else:
                    refused = sheet.write_string(number, at, as_text(cell))
                if refused:
                    raise InputError(
                        f"Row {number} does not fit in a worksheet, "
                        f"which holds {_MAX_SHEET_ROWS:,} rows "
                        f"and {_MAX_CELL:,} characters a cell. Write .csv or .parquet."
                    )
        about = book.add_worksheet("About")
        about.set_column(0, 1, 30)
        for number, (key, value) in enumerate(record.items()):
            about.write_string(number, 0, key)
            about.write_string(number, 1, as_text(value))
