"""The shipped vectors of words and senses. They share one space, of which senses keep the front."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from hornbill.arrays import Floats, Ints, unit
from hornbill.memo import WordMemo
from hornbill.network import Layer
from hornbill.store import REINSTALL, SHIPPED, Format, Store

FORMAT = Format("hornbill vectors", 1, REINSTALL)
WORD_WIDTH = 256
SENSE_WIDTH = 160
_LEVELS = 31  # Six bits. Eight change no score, and make the wheel 9 MB larger.


def quantise(vectors: Floats) -> Ints:
    """Only directions are kept, so each row may have a scale of its own."""
    scaled: Floats = vectors * _LEVELS / np.abs(vectors).max(axis=1, keepdims=True)
    return scaled.round().astype(np.int8)


class Vectors:
    def __init__(self) -> None:
        self.store = Store(SHIPPED / "vectors", FORMAT)
        self.vocabulary = self.store.strings("words")
        self._unlisted = WordMemo()

    def senses(self, synsets: Ints) -> Floats:
        return unit(self.store["sense-vectors"][synsets].astype(np.float32))

    def listed(self, rows: Ints) -> Floats:
        return unit(self.store["word-vectors"][rows].astype(np.float32))

    def ranks(self, words: Sequence[str]) -> Ints:
        """0 for the most frequent word; the size of the vocabulary for a word outside it."""
        rows = self.vocabulary.find_all(words)
        return np.where(rows >= 0, self.store["word-ranks"][rows], len(self.vocabulary))

    def words(self, words: Sequence[str]) -> Floats:
        """A word outside the vocabulary is encoded, and mapped into the space."""
        rows = self.vocabulary.find_all(words)
        vectors = self.listed(rows)
        if missing := np.flatnonzero(rows < 0).tolist():
            vectors[missing] = self._unlisted.rows([words[at] for at in missing], self._encode)
        return vectors

    def _encode(self, texts: list[str]) -> Floats:
        from hornbill.encoder import shared_encoder

        return unit(Layer(self.store["bridge"])(shared_encoder().encode(texts)))


shared_vectors = cache(Vectors)
