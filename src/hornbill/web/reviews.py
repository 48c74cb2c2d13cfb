"""Uploaded tables and their corrections, kept on disk so that no reload or restart loses them.

A review is a folder: `upload` as it came, `review.json` (format, version, layout, corrections)
and, once annotated, `results.parquet`.
"""

import json
import os
import shutil
import uuid
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from threading import Lock, Thread
from typing import Any

import polars as pl
from filelock import FileLock
from platformdirs import user_data_path

from hornbill.errors import HornbillError, InputError, StoreError
from hornbill.files import atomically, output_file
from hornbill.interpreter import Interpreter
from hornbill.tables.annotate import annotated, choose_prefix
from hornbill.tables.read import parse_table
from hornbill.tables.results import SCHEMA
from hornbill.tables.stream import TableStream
from hornbill.tables.table import SAMPLE_ROWS, Layout, Table

FORMAT, VERSION = "hornbill review", 1
MAX_ROWS = 500_000
_FACTS_IN_USE = Lock()  # Windows cannot replace a file while another thread reads it.


class Review:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.rows_done = 0
        self.failure: str | None = None

    @property
    def facts(self) -> dict[str, Any]:
        """Read anew each time, because another explorer may be open on the same table."""
        try:
            with _FACTS_IN_USE:
                facts: dict[str, Any] = json.loads((self.folder / "review.json").read_bytes())
        except (OSError, ValueError) as error:
            raise StoreError(
                f"The review in {self.folder} is damaged. Upload the table again."
            ) from error
        if facts["version"] > VERSION:
            raise StoreError(
                f"The review in {self.folder} is from a newer release. Upgrade hornbill."
            )
        return facts

    @cached_property
    def table(self) -> Table:
        return self._stream().whole()

    def _stream(self) -> TableStream:
        facts = self.facts
        return parse_table(
            (self.folder / "upload").read_bytes(), facts["name"], facts["sheet"], self.layout.names
        )

    @cached_property
    def layout(self) -> Layout:
        return Layout(**self.facts["layout"])

    @property
    def is_ready(self) -> bool:
        return (self.folder / "results.parquet").exists()

    @cached_property
    def results(self) -> pl.DataFrame:
        if not self.is_ready:
            raise InputError("The table is still being annotated.")
        return pl.read_parquet(self.folder / "results.parquet", glob=False)

    def annotate(self, interpreter: Interpreter) -> None:
        batches = []
        try:
            table = self._stream()
            prefix = choose_prefix(table.head(1).frame.columns, None)
            for piece in annotated(interpreter, table, self.layout, prefix):
                batches.append(piece.frame.select(pl.col(prefix + n).alias(n) for n in SCHEMA))
                self.rows_done += len(piece.frame)
            with FileLock(self.folder / "lock"):
                _save(self.folder, self.facts | {"record": interpreter.record})
            with output_file(self.folder / "results.parquet") as file:
                pl.concat(batches).write_parquet(file)
        except HornbillError as error:
            self.failure = str(error)

    def correct(self, row: int, answers: dict[str, str]) -> None:
        with FileLock(self.folder / "lock"):
            facts = self.facts
            facts["corrections"].setdefault(str(row), {}).update(answers)
            _save(self.folder, facts)


def _save(folder: Path, facts: dict[str, Any]) -> None:
    with _FACTS_IN_USE, output_file(folder / "review.json") as file:
        file.write(json.dumps(facts).encode())


class Reviews:
    def __init__(self, interpreter: Interpreter) -> None:
        self.interpreter = interpreter
        # Not in the cache folder, which a system may empty, unless the user chose one.
        self._folder = (
            Path(os.environ.get("HORNBILL_HOME") or user_data_path("hornbill")).expanduser()
            / "reviews"
        )
        self._open: dict[str, Review] = {}

    def names(self) -> list[str]:
        """Newest first."""
        uploads = sorted(
            self._folder.glob("[0-9a-f]*/upload"), key=lambda path: -path.stat().st_mtime
        )
        return [upload.parent.name for upload in uploads]

    def add(self, content: bytes, name: str, layout: Layout, sheet: str | None) -> str:
        table = parse_table(content, name, sheet, layout.names)
        if table.length > MAX_ROWS:
            raise InputError(f"The limit is {MAX_ROWS:,} rows. For more, use `hornbill annotate`.")
        facts = {
            "format": FORMAT,
            "version": VERSION,
            "name": name,
            "sheet": sheet,
            "rows": table.length,
        }
        layout = layout.resolve_in(table.head(SAMPLE_ROWS).frame)
        facts |= {"layout": asdict(layout), "corrections": {}}
        key = uuid.uuid4().hex
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with atomically(self._folder / key) as draft:
                draft.mkdir()
                (draft / "upload").write_bytes(content)
                _save(draft, facts)
        except OSError as error:
            raise StoreError(
                f"Cannot keep the table in {self._folder}: {error.strerror}."
            ) from error
        return key

    def get(self, key: str) -> Review | None:
        """The key is only compared with the folders that exist. An unfinished review resumes."""
        if key not in self.names():
            return None
        fresh = Review(self._folder / key)
        review = self._open.setdefault(key, fresh)
        if review is fresh and not review.is_ready:
            Thread(target=review.annotate, args=(self.interpreter,), daemon=True).start()
        return review

    def remove(self, review: Review) -> None:
        self._open.pop(review.folder.name, None)
        shutil.rmtree(review.folder)
