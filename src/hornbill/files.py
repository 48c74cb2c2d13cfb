"""Writing files and folders so that they are either whole or absent."""

from __future__ import annotations

import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def atomically(target: Path) -> Iterator[Path]:
    """Yield a path beside `target`, and rename what was written there into place on success."""
    draft = target.with_name(f".draft-{uuid.uuid4().hex[:8]}-{target.name}")
    try:
        yield draft
        draft.replace(target)
    finally:
        if draft.is_dir():
            shutil.rmtree(draft)
        elif draft.exists():
            draft.unlink()
