"""`hornbill.Index`: the questions that an index answers."""

import math
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from hornbill.arrays import Floats, Ints
from hornbill.corpus.index import StoredIndex
from hornbill.distribution import analogy
from hornbill.distribution.appmi import Appmi
from hornbill.distribution.category_builder import Focus, best_first, focus, narrow, spread
from hornbill.distribution.reasons import contributions, weightiest
from hornbill.distribution.sketch import Collocate, Contrast, Sketcher
from hornbill.errors import InputError

EXPANSION_KINDS = ("grammar", "frame", "dependency")
RHO = 3.0
FOCUS = 100
K = 5.0
# An analogy has one seed, so it needs weaker contexts too. The k of likeness, and of relatedness.
ANALOGY_KS = (8.0, 10.0)


@dataclass(frozen=True)
class Match:
    word: str
    score: float
    contexts: tuple[str, ...] = ()
    """The contexts that gave it most of its score."""


@dataclass(frozen=True)
class Sketch:
    word: str
    frequency: int
    relations: dict[str, tuple[Collocate, ...]]
    similar: tuple[Match, ...]


@dataclass(frozen=True)
class SketchDifference:
    words: tuple[str, str]
    frequencies: tuple[int, int]
    relations: dict[str, tuple[Contrast, ...]]


class Index(StoredIndex):
    """Counts from a corpus. `Index.open()` is the built-in one, made from Wikipedia."""

    @classmethod
    def build(cls, corpus: Any, output: str | os.PathLike[str], **options: Any) -> Self:
        """Index files and folders. The options are those of `hornbill index`."""
        from hornbill.corpus.build import build_index

        build_index(corpus, output, **options)
        return cls.open(output)

    def expand(
        self,
        seeds: Iterable[str],
        rho: float = RHO,
        k: float = K,
        top: int = 20,
        contexts: Sequence[str] | None = None,
    ) -> list[Match]:
        """More words of the kind that the seeds have in common, best first."""
        rows = list(dict.fromkeys(map(self.require, [seeds] if isinstance(seeds, str) else seeds)))
        if not rows:
            raise InputError("Give at least one seed word.")
        if not (0 <= rho < math.inf and math.isfinite(k)):
            raise InputError("rho must be a number from 0 up, and k a finite number.")
        associations, foci = self._category(rows, rho, k, contexts)
        terms, scores = self._best(*spread(associations, foci), rows, top)
        kinds = [association.counts.kind for association in associations]
        reasons = weightiest(self, kinds, foci, contributions(associations, foci, terms))
        return [
            Match(self.spellings[term], round(score, 3), why)
            for term, score, why in zip(terms.tolist(), scores.tolist(), reasons, strict=True)
        ]

    def analogy(
        self, word: str, domain: str, top: int = 10, as_published: bool = False
    ) -> list[Match]:
        """What is to `domain` as `word` is to its own: `analogy("paris", "italy")`."""
        rows = [self.require(word), self.require(domain)]
        k, related_k = (K, K) if as_published else ANALOGY_KS
        alike = spread(*self._category(rows[:1], RHO, k, None))
        siblings = None if as_published else spread(*self._category(rows[1:], RHO, k, None))
        related = analogy.companions(self, rows[1], related_k)
        terms, scores = self._best(*analogy.combine(alike, related, siblings), rows, top)
        return [
            Match(self.spellings[t], round(s, 3))
            for t, s in zip(terms.tolist(), scores.tolist(), strict=True)
        ]

    def sketch(self, word: str, top: int = 10, examples: bool = True) -> Sketch:
        """A word's collocates by relation, ranked by logDice, and the words most like it."""
        row = self.require(word)
        relations = self.sketcher.collocates(row, top, examples)
        similar = tuple(self.expand([word], top=top, contexts=["grammar"]))
        return Sketch(self.spellings[row], int(self.store["term-counts"][row]), relations, similar)

    def sketch_difference(self, word: str, other: str, top: int = 5) -> SketchDifference:
        first, second = self.require(word), self.require(other)
        counts = self.store["term-counts"]
        return SketchDifference(
            (self.spellings[first], self.spellings[second]),
            (int(counts[first]), int(counts[second])),
            self.sketcher.contrasts(first, second, top),
        )

    @cached_property
    def sketcher(self) -> Sketcher:
        return Sketcher(self)

    def _category(
        self, seeds: list[int], rho: float, k: float, kinds: Sequence[str] | None
    ) -> tuple[list[Appmi], list[Focus]]:
        kinds = kinds or [kind for kind in EXPANSION_KINDS if kind in self.kinds] or self.kinds
        associations = [Appmi(self.counts(kind), k) for kind in kinds]
        return associations, narrow([focus(one, seeds, rho) for one in associations], FOCUS)

    @staticmethod
    def _best(terms: Ints, scores: Floats, asked: list[int], top: int) -> tuple[Ints, Floats]:
        if top < 1:
            raise InputError("top must be at least 1.")
        best = best_first(scores, top + len(asked))
        best = best[~np.isin(terms[best], asked)][:top]
        return terms[best], scores[best]
