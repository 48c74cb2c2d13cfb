"""The two folders that every training script is given."""

import argparse
import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from hornbill.arrays import Floats

LABELS = Path(__file__).parent / "labels"
SENSE_DEV = ("masc", "semeval", "bell-schaefer", "ladec")


def read_tsv(path: Path) -> pl.DataFrame:
    return pl.read_csv(path, separator="\t", quote_char=None, infer_schema=False).fill_null("")


@dataclass(frozen=True)
class Workspace:
    data: Path
    work: Path

    @classmethod
    def from_arguments(cls, description: str | None) -> Workspace:
        parser = argparse.ArgumentParser(description=description)
        parser.add_argument("data", type=Path, help="the corpora and labelled files")
        parser.add_argument(
            "work", type=Path, nargs="?", default=Path("build"), help="for slow steps' results"
        )
        arguments = parser.parse_args()
        return cls(arguments.data, arguments.work)

    def table(self, name: str) -> pl.DataFrame:
        return read_tsv(self.data / name)

    def encoded(
        self, name: str, texts: Sequence[str], encode: Callable[[Sequence[str]], Floats]
    ) -> Floats:
        """Encode the texts, unless an earlier run did."""
        digest = hashlib.sha256("\n".join(texts).encode()).hexdigest()[:12]
        path = self.work / f"{name}-{digest}.npy"
        if not path.exists():
            self.work.mkdir(parents=True, exist_ok=True)
            np.save(path, encode(texts))
        vectors: Floats = np.load(path)
        return vectors
