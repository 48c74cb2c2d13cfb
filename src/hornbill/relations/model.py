"""What every relation method answers with, and what every stored model carries."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from hornbill.arrays import Array, Floats, Ints
from hornbill.corpus.index import key_of
from hornbill.pairs import Pair, Pairs


@dataclass(frozen=True)
class Prediction:
    scores: Floats
    """One row a pair, one column a label. Ties go to the earlier label."""
    are_probabilities: bool
    evidence: list[str] | None = None


class Classifier(Protocol):
    @property
    def labels(self) -> list[str]: ...

    def predict(self, pairs: Pairs) -> Prediction: ...


def identity(pair: Pair) -> str:
    """The same for all the spellings and plurals of a compound."""
    return key_of(pair.modifier.removesuffix("s") + pair.head.removesuffix("s"))


def checksums(pairs: Iterable[Pair]) -> Ints:
    """Enough to tell that a model has seen a compound, without storing it or its label."""
    return np.array([zlib.crc32(identity(pair).encode()) for pair in pairs], np.uint32)


def was_seen(pairs: Iterable[Pair], seen: Ints) -> Array:
    return np.isin(checksums(pairs), seen)
