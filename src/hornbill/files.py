"""Writing files and folders so that they are either whole or absent."""

import json
import os
import shutil
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from hornbill.errors import InputError

type Location = str | os.PathLike[str]
RECORD_SUFFIX = ".hornbill.json"


@contextmanager
def atomically(target: Path) -> Iterator[Path]:
    """Yield a path beside `target`, and rename what was written there into place on success."""
    draft = target.with_name(f".draft-{uuid.uuid4().hex[:8]}-{target.name[-200:]}")
    try:
        yield draft
        draft.replace(target)
    finally:
        if draft.is_dir():
            shutil.rmtree(draft)
        elif draft.exists():
            draft.unlink()


@contextmanager
def output_file(target: Path) -> Iterator[IO[bytes]]:
    """A file for a user's results, which keeps the permissions of one that it replaces."""
    try:
        with atomically(target.resolve()) as draft, draft.open("wb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
    except OSError as error:
        raise InputError(
            f"Cannot write {target}: {error.strerror or error}. "
            "Check that there is room, and that no other program has it open."
        ) from error


def record_beside(target: Path, record: Mapping[str, Any]) -> None:
    """Say how a file was made, for formats that have no place for that."""
    with output_file(target.with_name(target.name + RECORD_SUFFIX)) as file:
        file.write(f"{json.dumps(record, indent=2)}\n".encode())


def replace_folder(new: Path, target: Path, old: Path) -> None:
    """No system swaps two folders in one step, so what was at `target` first moves to `old`."""
    if target.exists():
        target.replace(old)
    try:
        new.replace(target)
    except BaseException:
        if old.exists():
            old.replace(target)
        raise
