"""Adds the result columns to a table: a file, or a pandas or Polars frame."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import polars as pl

from hornbill.corpus.index import StoredIndex
from hornbill.decoding import well_formed
from hornbill.errors import InputError
from hornbill.files import Location
from hornbill.interpreter import BATCH, Interpreter, shared_interpreter
from hornbill.progress import note, progress
from hornbill.tables.queries import queries_in
from hornbill.tables.read import open_table
from hornbill.tables.results import SCHEMA, results_frame
from hornbill.tables.stream import TableStream
from hornbill.tables.table import SAMPLE_ROWS, Layout, Table, text_frame
from hornbill.tables.write import check_output, check_room, write_table

_PREFIX = "hornbill_"


def annotate[Frame](
    frame: Frame,
    column: str | None = None,
    *,
    modifier: str | None = None,
    head: str | None = None,
    context_column: str | None = None,
    prefix: str | None = None,
    index: StoredIndex | Location | None = None,
    senses: str = "best",
    relations: Location = "tratz",
    wordnet: Location | None = None,
) -> Frame:
    """A copy of a pandas or Polars frame, with the result columns added."""
    given: Any = frame
    is_polars = isinstance(given, pl.DataFrame)
    if not (is_polars or hasattr(given, "iloc") and given.ndim == 2):
        raise InputError(
            f"annotate takes a pandas or Polars DataFrame, not a {type(frame).__name__}."
        )
    names = [str(name) for name in given.columns]
    wanted = (
        None if name is None else str(name) for name in (column, modifier, head, context_column)
    )
    layout = Layout(*wanted).resolve_in(given if is_polars else text_frame(given.head(SAMPLE_ROWS)))
    prefix = choose_prefix(names, prefix)
    interpreter = shared_interpreter(index, senses, relations, wordnet)
    texts = (
        given
        if is_polars
        else text_frame(given.iloc[:, sorted({names.index(n) for n in layout.names if n})])
    )
    pieces = annotated(interpreter, TableStream.of_frame(texts), layout, prefix)
    result = pl.concat((piece.frame for piece in pieces), rechunk=True)
    if not is_polars:
        added = result.drop(texts.columns)
        result = given.assign(**{cells.name: cells.to_numpy() for cells in added})
        result.attrs["hornbill"] = interpreter.record
    return result  # type: ignore[return-value]


def annotate_file(
    interpreter: Interpreter,
    source: str,
    output: str | Path,
    layout: Layout,
    sheet: str | None,
    prefix: str | None,
) -> None:
    check_output(output, [source])
    with open_table(source, sheet, layout.names) as table:
        check_room(output, table.length)
        top = table.head(SAMPLE_ROWS).frame
        layout, prefix = layout.resolve_in(top), choose_prefix(top.columns, prefix)
        options = {"input": source, "columns": asdict(layout), "sheet": sheet, "prefix": prefix}
        write_table(
            annotated(interpreter, table, layout, prefix), output, interpreter.record | options
        )


def choose_prefix(names: Sequence[str], prefix: str | None, added: Collection[str] = SCHEMA) -> str:
    """The input's columns are never overwritten."""
    taken = {name.strip().lower() for name in names}

    def clashes(candidate: str) -> list[str]:
        return [candidate + name for name in added if (candidate + name).lower() in taken]

    if prefix is not None:
        if clashes(prefix):
            raise InputError(
                f"The input already has a column {clashes(prefix)[0]!r}. Choose another --prefix."
            )
        return well_formed(prefix)
    chosen, attempt = "", 1
    while clashes(chosen):
        chosen, attempt = _PREFIX if attempt == 1 else f"hornbill{attempt}_", attempt + 1
    if chosen:
        note(
            f"The input already has a column {clashes('')[0]!r}, "
            f"so the results' names start with {chosen}"
        )
    return chosen


def annotated(
    interpreter: Interpreter, table: TableStream, layout: Layout, prefix: str
) -> Iterator[Table]:
    """The table's rows with their results, piece by piece."""
    with progress("Annotating", table.length) as advance:
        for piece in table.pieces(BATCH):
            queries = list(queries_in(piece.frame, layout))
            places = {query: at for at, query in enumerate(dict.fromkeys(queries))}
            results = results_frame(interpreter.presenter, interpreter.find(list(places)))
            results = results[pl.Series([places[query] for query in queries], dtype=pl.UInt32)]
            if piece.malformed:
                is_malformed = pl.int_range(pl.len()).is_in(piece.malformed)
                flagged = (pl.col("status") + ";malformed_row").str.strip_prefix("ok;")
                results = results.with_columns(
                    status=pl.when(is_malformed).then(flagged).otherwise("status")
                )
            yield replace(piece, frame=piece.frame.hstack(results.rename(lambda n: prefix + n)))
            advance(len(queries))
