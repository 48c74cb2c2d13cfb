"""The compounds in a table's rows."""

from collections.abc import Iterator
from itertools import repeat

import polars as pl

from hornbill.structure.forms import Query
from hornbill.tables.table import Layout, as_text


def queries_in(frame: pl.DataFrame, layout: Layout) -> Iterator[Query]:
    """`layout` must be resolved."""
    columns = (
        repeat("", len(frame)) if name is None else map(as_text, frame[name])
        for name in layout.names
    )
    return map(Query._make, zip(*columns, strict=True))
