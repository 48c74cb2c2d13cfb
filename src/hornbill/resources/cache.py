"""The cache folder, and the one way that anything gets into it."""

import hashlib
import os
import shutil
from collections.abc import Callable
from pathlib import Path

from hornbill.errors import HornbillError, ResourceError
from hornbill.files import atomically
from hornbill.progress import note


def home() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("HORNBILL_HOME") or user_cache_path("hornbill")).expanduser()


def cached(name: str, fill: Callable[[Path], None]) -> Path:
    """The cache's folder of this name, filled once even if several processes ask together."""
    folder = home() / name
    if folder.is_dir():
        return folder
    from filelock import FileLock

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / f"{name}.lock"):
            if not folder.is_dir():
                for abandoned in folder.parent.glob(f".draft-*-{name}"):
                    shutil.rmtree(abandoned)
                with atomically(folder) as draft:
                    draft.mkdir()
                    fill(draft)
    except OSError as error:
        raise ResourceError(
            f"Cannot write to the cache {folder.parent}: {error.strerror or error}. "
            "Set HORNBILL_HOME to a folder that you can write to."
        ) from error
    return folder


def downloaded(name: str, title: str, fetch: Callable[[Path], None]) -> Path:
    """Like `cached`, for a folder whose content comes from the network."""

    def fill(folder: Path) -> None:
        if os.environ.get("HORNBILL_OFFLINE", "0") not in ("", "0"):
            raise ResourceError(
                f"{title} is not in the cache {home()}, and HORNBILL_OFFLINE forbids downloads. "
                "Run `hornbill download` once without it."
            )
        note(f"Downloading {title}, once only.")
        try:
            fetch(folder)
        except HornbillError:
            raise
        except Exception as error:  # Three client libraries, with no base error in common.
            raise ResourceError(
                f"Could not download {title}: {error}\n"
                "Check the network connection, then run `hornbill download`."
            ) from error

    return cached(name, fill)


def verify(path: Path, sha256: str) -> None:
    with path.open("rb") as file:
        found = hashlib.file_digest(file, "sha256").hexdigest()
    if found != sha256:
        raise ResourceError(
            f"{path.name} arrived damaged (SHA-256 {found}, not {sha256}). "
            "Run `hornbill download` to try again."
        )
