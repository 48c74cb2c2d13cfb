"""Analogies of the form "the glove of the foot" (Mahabal, Roth and Mittal 2018)."""

import numpy as np

from hornbill.arrays import Floats, Ints
from hornbill.corpus.index import StoredIndex
from hornbill.distribution.appmi import Appmi

type Scored = tuple[Ints, Floats]
_RELATEDNESS_WEIGHT = 0.8
_SIBLING_WEIGHT = 0.2


def squash(scores: Floats) -> Floats:
    """Levels off at 100, so that neither half of an analogy can carry it alone."""
    return 100 * scores / (99 + scores)


def companions(index: StoredIndex, domain: int, k: float) -> Scored:
    """The terms that share sentences with the domain, and how strongly it pulls each."""
    counts = index.counts("sentence")
    contexts, strengths = Appmi(counts, k).contexts_of([domain])
    terms = index.store["label-terms"][counts.words(contexts.values)]
    order = np.argsort(-strengths, kind="stable")
    order = order[(terms[order] >= 0) & (strengths[order] > 0)]
    distinct, strongest = np.unique(terms[order], return_index=True)
    return distinct, strengths[order][strongest]


def combine(alike: Scored, related: Scored, siblings: Scored | None) -> Scored:
    """Only a term that is both like the word and related to the domain can be the answer.

    Without `siblings`, the terms that are like the domain, this is the published sum. There
    likeness (in the hundreds) drowns relatedness (a logarithm, under ten), so ours takes the
    logarithm of likeness too. It also holds back siblings: France is not the Paris of Italy.
    """
    terms, left, right = np.intersect1d(
        alike[0], related[0], assume_unique=True, return_indices=True
    )
    likeness, relatedness = alike[1][left], related[1][right]
    if siblings is None:
        return terms, squash(likeness) + squash(relatedness)
    scores = np.log1p(likeness) + _RELATEDNESS_WEIGHT * relatedness
    _, own, theirs = np.intersect1d(terms, siblings[0], assume_unique=True, return_indices=True)
    scores[own] -= _SIBLING_WEIGHT * np.log1p(siblings[1][theirs])
    return terms, scores
