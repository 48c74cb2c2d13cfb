"""The one layout of everything hornbill stores: NumPy arrays beside a JSON header.

`header.json` holds `format` (what the folder is), `version` (of that format), `about` (free
facts on how it was made) and, for each `NAME.npy`, its size and CRC-32. Nothing is pickled.
"""

import json
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from hornbill.arrays import Array, Ragged
from hornbill.errors import InputError, StoreError
from hornbill.strings import Strings

HEADER = "header.json"
SHIPPED = Path(__file__).parent / "data"
REINSTALL = "Install hornbill again."
_MAX_CHECKED_BYTES = 1 << 30  # Reading a larger array would cost more than most queries do.


@dataclass(frozen=True)
class Format:
    name: str
    version: int
    repair: str
    other_files: tuple[str, ...] = ()

    def holds(self, folder: Path) -> bool:
        """Whether the folder claims to be of this format, in any version or state."""
        header = folder / HEADER
        return header.is_file() and f'"format": "{self.name}"'.encode() in header.read_bytes()

    def check_replaceable(self, folder: Path) -> None:
        """Only an empty folder, or one of this format with nothing else in it, is ever replaced."""
        if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
            return
        header = (folder / HEADER).read_text("utf-8", "replace") if self.holds(folder) else ""
        own = {f"{name}.npy" for name in re.findall(r'"([^"]+)": \{\s*"bytes"', header)}
        own |= {HEADER, ".DS_Store", *self.other_files}
        if not header or any(path.name not in own for path in folder.iterdir()):
            raise InputError(
                f"{folder} holds something other than a {self.name}. Choose another -o."
            )

    def save(
        self, folder: Path, about: Mapping[str, Any], arrays: Mapping[str, Array | Ragged | Strings]
    ) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        plain: dict[str, Array] = {}
        for name, value in arrays.items():
            if isinstance(value, Ragged):
                narrow = np.int32 if value.offsets[-1] < 2**31 else np.int64
                plain |= {name: value.values, f"{name}-offsets": value.offsets.astype(narrow)}
            else:
                plain[name] = value.text if isinstance(value, Strings) else value
        files = {}
        for name, array in plain.items():
            path = folder / f"{name}.npy"
            array = np.ascontiguousarray(array)
            np.save(path, array, allow_pickle=False)
            files[name] = {"bytes": path.stat().st_size, "crc32": zlib.crc32(array.data)}
        header = {"format": self.name, "version": self.version, "about": about, "arrays": files}
        (folder / HEADER).write_text(json.dumps(header, indent=1) + "\n", encoding="utf-8")


class Store:
    """An opened folder. Arrays are memory-mapped, and checked when first used."""

    def __init__(self, folder: Path, kind: Format, repair: str | None = None) -> None:
        self.folder = folder
        self._kind = kind
        self._repair = repair or (REINSTALL if folder.is_relative_to(SHIPPED) else kind.repair)
        self._loaded: dict[str, Array] = {}
        if not kind.holds(folder):
            raise StoreError(f"{folder} is not a complete {kind.name}. {self._repair}")
        try:
            header = json.loads((folder / HEADER).read_bytes())
            if header["version"] > kind.version:
                raise StoreError(
                    f"{folder} is a {kind.name} of version {header['version']}, and this release "
                    f"reads up to version {kind.version}. Upgrade hornbill."
                )
            self.about: dict[str, Any] = header["about"]
            self._files: dict[str, dict[str, int]] = header["arrays"]
            for name, facts in self._files.items():
                if (folder / f"{name}.npy").stat().st_size != facts["bytes"]:
                    raise self.damaged(f"{name}.npy has the wrong size")
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise self.damaged(str(error)) from error

    @property
    def fingerprint(self) -> str:
        """Tells this content from any other, for the record that goes with each result."""
        return f"{zlib.crc32(json.dumps(self._files, sort_keys=True).encode()):08x}"

    def __contains__(self, name: str) -> bool:
        return name in self._files

    def __getitem__(self, name: str) -> Array:
        if name not in self._loaded:
            try:
                array = np.asarray(np.load(self.folder / f"{name}.npy", mmap_mode="r"))
            except (OSError, ValueError, EOFError) as error:
                raise self.damaged(f"{name}.npy cannot be read") from error
            small = array.nbytes <= _MAX_CHECKED_BYTES
            if small and zlib.crc32(array.data) != self._files[name]["crc32"]:
                raise self.damaged(f"{name}.npy fails its checksum")
            self._loaded[name] = array
        return self._loaded[name]

    def ragged(self, name: str) -> Ragged:
        return Ragged(self[f"{name}-offsets"], self[name])

    def strings(self, name: str) -> Strings:
        return Strings(self[name])

    def damaged(self, how: str) -> StoreError:
        return StoreError(
            f"The {self._kind.name} in {self.folder} is damaged: {how}. {self._repair}"
        )
