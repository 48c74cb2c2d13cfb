"""Merges the blocks' counts into the arrays of an index. DuckDB spills to disk as it needs."""

import errno
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
import polars as pl

from hornbill.arrays import Array
from hornbill.corpus.index import SENTENCES
from hornbill.progress import progress

_MEMORY = "1000MB"  # A lone worker merges in the process that still holds the parser.
_ROWS_AT_A_TIME = 25_000_000
_MAX_THREADS = 4  # Each thread needs its own buffers within that memory.


class Merger:
    """`parts` are folders of Parquet tables, one for each block."""

    def __init__(self, parts: Sequence[Path], scratch: Path, min_count: int, threads: int) -> None:
        self._parts, self._scratch, self._min_count = parts, scratch, int(min_count)
        self._spooled = 0
        self._db = duckdb.connect(
            config={
                "memory_limit": _MEMORY,
                "threads": min(threads, _MAX_THREADS),
                "temp_directory": str(scratch / "spill"),
                "autoinstall_known_extensions": False,
            }
        )

    def merge(self, kinds: Sequence[str], examples: bool, folder: Path) -> dict[str, Array]:
        """The index's arrays, mapped from scratch files. Example sentences go into `folder`."""
        try:
            with self._db, progress("Merging", len(kinds) + 1) as advance:
                self._db.execute("SET enable_progress_bar = false")
                for name in ("terms", *kinds, *["sentences"] * examples):
                    files = [str(part / f"{name}.parquet") for part in self._parts]
                    self._db.read_parquet(files).create_view(f"counted_{name}")
                arrays = self._vocabulary(kinds)
                advance(1)
                for kind in kinds:
                    with_examples = examples and kind == "grammar"
                    arrays |= {
                        f"{kind}-{name}": a for name, a in self._matrix(kind, with_examples).items()
                    }
                    if with_examples:
                        self._db.sql(
                            """SELECT * FROM counted_sentences SEMI JOIN
                            (SELECT first AS id FROM cells UNION ALL SELECT last FROM cells)
                            USING (id) ORDER BY id, text"""
                        ).write_parquet(
                            str(folder / SENTENCES), compression="zstd", row_group_size=8192
                        )
                    advance(1)
        except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
            raise OSError(errno.ENOSPC, str(error).splitlines()[0]) from error
        return arrays

    def _vocabulary(self, kinds: Sequence[str]) -> dict[str, Array]:
        used = " UNION ALL ".join(
            f"SELECT {column} AS label, sum(count) AS count FROM counted_{kind} GROUP BY 1"
            for kind in kinds
            for column in ("word", "relation")
        )
        self._db.execute(
            f"""CREATE TABLE terms AS
            SELECT (row_number() OVER (ORDER BY term) - 1)::INT AS id, term,
                arg_min(spelling, (-count, spelling)) AS spelling,
                sum(count)::BIGINT AS count
            FROM (SELECT term, spelling, sum(count) AS count FROM counted_terms GROUP BY ALL)
            GROUP BY term HAVING sum(count) >= {self._min_count};

            CREATE TABLE labels AS
            SELECT (row_number() OVER (ORDER BY label) - 1)::INT AS id, label
            FROM ({used}) GROUP BY label HAVING sum(count) >= {self._min_count}"""
        )
        return self._spool(
            """SELECT term AS terms, spelling AS spellings, count AS "term-counts"
            FROM terms ORDER BY id"""
        ) | self._spool(
            """SELECT label AS labels, coalesce(terms.id, -1) AS "label-terms" FROM labels
            LEFT JOIN terms ON term = replace(replace(label, ' ', ''), '-', '')
            ORDER BY labels.id"""
        )

    def _add_up(self, kind: str, examples: bool) -> None:
        """Fill the table `cells`. A context's key is its word's label, then its relation's.

        Joining and grouping in one query runs out of memory at about 100 million rows, so
        they are done apart, and the grouping in shares.
        """
        numbered = self._scratch / "numbered.parquet"
        self._db.sql(
            f"""SELECT terms.id AS term, (w.id::BIGINT << 32) + r.id AS key,
                c.count {", first, last" * examples}
            FROM counted_{kind} c JOIN terms USING (term)
            JOIN labels w ON w.label = word JOIN labels r ON r.label = relation"""
        ).write_parquet(str(numbered))
        rows = self._db.read_parquet(str(numbered))
        rows.create_view("numbered")
        shares = 1 + len(rows) // _ROWS_AT_A_TIME
        ends = ", min(first) AS first, max(last) AS last" * examples
        for share in range(shares):
            self._db.execute(
                f"""{"INSERT INTO cells" if share else "CREATE OR REPLACE TABLE cells AS"}
                SELECT term, key, sum(count)::UINTEGER AS count {ends}
                FROM numbered WHERE term % {shares} = {share} GROUP BY ALL"""
            )
        numbered.unlink()

    def _matrix(self, kind: str, examples: bool) -> dict[str, Array]:
        self._add_up(kind, examples)
        arrays = self._spool(
            """SELECT key AS keys, sum(count)::BIGINT AS "context-totals",
                count(*) AS "terms-offsets"
            FROM cells GROUP BY key ORDER BY key"""
        )
        arrays |= self._spool(
            """SELECT coalesce(total, 0)::BIGINT AS "term-totals",
                coalesce(size, 0) AS "contexts-offsets"
            FROM terms LEFT JOIN
            (SELECT term AS id, sum(count) AS total, count(*) AS size FROM cells GROUP BY 1)
            USING (id) ORDER BY id"""
        )
        arrays |= self._spool(
            'SELECT term AS terms, count AS "terms-counts" FROM cells ORDER BY key, term'
        )
        arrays |= self._spool(
            f"""SELECT key AS contexts, count AS "contexts-counts" {", first, last" * examples}
            FROM cells ORDER BY term, key""",
            arrays["keys"],
        )
        return arrays

    def _spool(self, query: str, keys: Array | None = None) -> dict[str, Array]:
        """A result's columns as arrays on disk. Sizes become offsets, and keys their rank."""
        self._spooled += 1
        result = self._scratch / f"{self._spooled}.parquet"
        self._db.sql(query).write_parquet(str(result), compression="uncompressed")
        table = pl.scan_parquet(result, glob=False)
        types: dict[str, Any] = {}
        reached = dict.fromkeys(table.collect_schema(), 0)
        # An empty batch comes first, so that an empty result still has its columns.
        for batch in chain([table.head(0).collect()], table.collect_batches(chunk_size=2_000_000)):
            for column in batch:
                if column.dtype == pl.String:
                    values = np.frombuffer((column + "\n").str.join("").item().encode(), np.uint8)
                elif column.name.endswith("-offsets"):
                    values = reached[column.name] + np.cumsum(column.to_numpy())
                    values = values if column.name in types else np.append(0, values)
                    reached[column.name] = int(values[-1])
                elif keys is not None and column.name == "contexts":
                    values = np.searchsorted(keys, column.to_numpy()).astype(np.int32)
                else:
                    values = column.to_numpy()
                types[column.name] = values.dtype
                with (self._scratch / f"{self._spooled}-{column.name}").open("ab") as file:
                    file.write(values.tobytes())
        result.unlink()
        paths = {name: self._scratch / f"{self._spooled}-{name}" for name in types}
        return {
            name: np.memmap(path, types[name], "r")
            if path.stat().st_size
            else np.zeros(0, types[name])
            for name, path in paths.items()
        }
