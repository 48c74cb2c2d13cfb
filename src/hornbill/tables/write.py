"""Writes a table piece by piece, atomically, with a record of how it was made."""

import datetime
import json
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import IO, Any

import polars as pl

from hornbill.decoding import well_formed
from hornbill.errors import InputError
from hornbill.files import RECORD_SUFFIX, output_file, record_beside
from hornbill.tables.table import Table, as_text

FORMATS = (".csv", ".tsv", ".xlsx", ".parquet", ".jsonl")
_FORMULA = r"^[\t\r ]*[=+\-@]."
_NUMBER = r"^\s*[+-]?[\d.,]+([eE][+-]?\d+)?%?\s*$"
_MAX_SHEET_ROWS = 1_048_576
_MAX_CELL = 32_767
_WRITTEN_AS_TEXT = (pl.Boolean, pl.Duration, pl.Binary, pl.Categorical, pl.Enum)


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


def check_room(path: str | Path, rows: int) -> None:
    if Path(path).suffix.lower() == ".xlsx" and rows >= _MAX_SHEET_ROWS:
        raise _does_not_fit(rows)


def _does_not_fit(row: int) -> InputError:
    return InputError(
        f"Row {row:,} does not fit in a worksheet, which holds {_MAX_SHEET_ROWS:,} rows "
        f"and {_MAX_CELL:,} characters a cell. Write .csv or .parquet."
    )


def is_result(path: Path) -> bool:
    """Whether hornbill wrote the file, so that a scan does not read its own results."""
    return path.name.endswith(RECORD_SUFFIX) or path.with_name(path.name + RECORD_SUFFIX).exists()


def write_table(pieces: Iterable[Table], path: str | Path, record: Mapping[str, Any]) -> None:
    """There must be a piece, if only an empty one."""
    if str(path) == "-":
        _write_delimited(pieces, sys.stdout.buffer, ",")
        sys.stdout.buffer.flush()
        return
    suffix = Path(path).suffix.lower()
    with output_file(Path(path)) as file:
        if suffix == ".xlsx":
            _write_workbook(pieces, file, record)
        elif suffix == ".parquet":
            _write_parquet(pieces, file, record)
        elif suffix == ".jsonl":
            _write_json_lines(pieces, file)
        else:
            _write_delimited(pieces, file, "," if suffix == ".csv" else "\t")
    if suffix not in (".xlsx", ".parquet"):
        record_beside(Path(path), record)


def _write_delimited(pieces: Iterable[Table], file: IO[bytes], separator: str) -> None:
    def write(frame: pl.DataFrame, as_typed: frozenset[str]) -> None:
        safe = pl.DataFrame([one if one.name in as_typed else _defused(one) for one in frame])
        file.write(safe.write_csv(separator=separator, include_header=False).encode())

    for number, piece in enumerate(pieces):
        if number == 0:
            titles = {name: [piece.titles.get(name, name) or None] for name in piece.frame.columns}
            write(pl.DataFrame(titles), piece.as_typed)
        # 612 stays 612 in a column that also has 0.5.
        mixed = [_text_column(name, cells) for name, cells in piece.mixed.items()]
        write(piece.frame.with_columns(mixed), piece.as_typed)


def _text_column(name: str, cells: Iterable[Any]) -> pl.Series:
    return pl.Series(name, [as_text(cell) or None for cell in cells], pl.String)


def _defused(column: pl.Series) -> pl.Series:
    """Text that a spreadsheet would run gets an apostrophe."""
    if column.dtype.is_nested() or column.dtype in _WRITTEN_AS_TEXT:
        column = _text_column(column.name, column.to_list())
    if column.dtype != pl.String or not column.str.contains(_FORMULA).any():
        return column
    runs = (column.str.contains(_FORMULA) & ~column.str.contains(_NUMBER)).fill_null(False)
    return ("'" + column).zip_with(runs, column).alias(column.name)


def _true_rows(piece: Table) -> Iterator[dict[str, Any]]:
    for number, row in enumerate(piece.frame.iter_rows(named=True)):
        yield row | {name: cells[number] for name, cells in piece.mixed.items()}


def _write_json_lines(pieces: Iterable[Table], file: IO[bytes]) -> None:
    for piece in pieces:
        if piece.mixed:
            for row in _true_rows(piece):
                file.write(f"{json.dumps(row, ensure_ascii=False, default=str)}\n".encode())
        else:
            file.write(piece.frame.write_ndjson().encode())


def _write_parquet(pieces: Iterable[Table], file: IO[bytes], record: Mapping[str, Any]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        parts = []
        for number, piece in enumerate(pieces):
            parts.append(Path(folder, f"{number}.parquet"))
            piece.frame.write_parquet(parts[-1], compression="lz4")
        pl.scan_parquet(parts, glob=False).sink_parquet(
            file, metadata={"hornbill": json.dumps(record)}
        )


def _write_workbook(pieces: Iterable[Table], file: IO[bytes], record: Mapping[str, Any]) -> None:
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
        remaining = iter(pieces)
        first = next(remaining)
        bold = book.add_format({"bold": True})
        for at, name in enumerate(first.frame.columns):
            sheet.write_string(0, at, first.titles.get(name, name), bold)
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, first.frame.width - 1, 18)
        rows = chain.from_iterable(map(_true_rows, chain([first], remaining)))
        for number, row in enumerate(rows, 1):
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
                    raise _does_not_fit(number)
        about = book.add_worksheet("About")
        about.set_column(0, 1, 30)
        for number, (key, value) in enumerate(record.items()):
            about.write_string(number, 0, key)
            about.write_string(number, 1, well_formed(as_text(value)))
