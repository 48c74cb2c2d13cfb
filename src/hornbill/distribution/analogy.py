"""Analogies of the form "the glove of the foot" (Mahabal, Roth and Mittal 2018)."""

from __future__ import annotations

import numpy as np

from hornbill.arrays import Floats, Ints
from hornbill.corpus.index import StoredIndex
from hornbill.distribution.appmi import Appmi

_RELATEDNESS_WEIGHT = 0.8


def squash(scores: Floats) -> Floats:
    """Levels off at 100, so that neither half of an analogy can carry it alone."""
    return 100 * scores / (99 + scores)


def companions(index: StoredIndex, domain: int, k: float) -> tuple[Ints, Floats]:
    """The terms that share sentences with the domain, and how strongly it pulls each."""
    counts = index.counts("sentence")
    contexts, strengths = Appmi(counts, k).contexts_of([domain])
    terms = index.store["label-terms"][counts.words(contexts.values)]
    order = np.argsort(-strengths, kind="stable")
    order = order[(terms[order] >= 0) & (strengths[order] > 0)]
    distinct, strongest = np.unique(terms[order], return_index=True)
    return distinct, strengths[order][strongest]


def combine(
    alike: tuple[Ints, Floats], related: tuple[Ints, Floats], as_published: bool
) -> tuple[Ints, Floats]:
    """Only a term that is both like the word and related to the domain can be the answer.

    In the published sum, likeness (in the hundreds) drowns relatedness (a logarithm, under ten).
    Taking the logarithm of likeness too puts the two on one scale.
    """
    terms, left, right = np.intersect1d(
        alike[0], related[0], assume_unique=True, return_indices=True
    )
    likeness, relatedness = alike[1][left], related[1][right]
    if as_published:
        return terms, squash(likeness) + squash(relatedness)
    return terms, np.log1p(likeness) + _RELATEDNESS_WEIGHT * relatedness
