"""Asymmetric positive pointwise mutual information (Mahabal, Roth and Mittal 2018)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from hornbill.arrays import Array, Floats, Ints, Ragged
from hornbill.corpus.index import Counts

type Weighted = tuple[Ragged, Floats]
_MAX_EXPONENT = 700


def appmi(joint: Array, source: Array, target: Array, total: float, k: float) -> Floats:
    """From counts: max(0, ln(P(s,t)^2 / (P(s)^2 P(t))) + k), the pull of a source on a target."""
    strength: Floats = joint / source  # The rest is in place, which halves the time.
    strength *= strength
    strength /= target
    shift = math.log(max(total, 1)) + k
    # Most cells come to nothing, and are spared the logarithm.
    cells = strength.reshape(-1)
    positive = np.flatnonzero(cells > math.exp(min(-shift, _MAX_EXPONENT)))
    pulls = np.maximum(np.log(cells[positive]) + shift, 0)
    cells[:] = 0
    cells[positive] = pulls
    return cells.reshape(strength.shape)


class Association(Protocol):
    """The papers' two matrices, a few rows at a time."""

    def contexts_of(self, terms: Sequence[int] | Ints) -> Weighted:
        """Rows of M_VC."""

    def terms_of(self, contexts: Ints) -> Weighted:
        """Rows of M_CV."""


@dataclass(frozen=True)
class Appmi:
    """Computed from the counts as it is needed, so that any k serves."""

    counts: Counts
    k: float

    def contexts_of(self, terms: Sequence[int] | Ints) -> Weighted:
        contexts, joint = self.counts.of_terms(terms)
        of_term = self.counts.array("term-totals")[np.asarray(terms, int)][contexts.owners]
        of_context = self.counts.array("context-totals")[contexts.values]
        return contexts, appmi(joint, of_term, of_context, self.counts.total, self.k)

    def pull_between(self, terms: Ints, contexts: Ints) -> Floats:
        """A dense block of M_CV, term by context: cheaper than whole rows, for a few terms."""
        rows, counts = self.counts.by_term
        joint = np.zeros((len(terms), len(contexts)))
        for row, term in enumerate(terms.tolist()):
            if len(own := rows[term]):
                at = np.minimum(own.searchsorted(contexts), len(own) - 1)
                joint[row] = (own[at] == contexts) * counts[rows.offsets[term] + at]
        of_term = np.maximum(1, self.counts.array("term-totals")[terms, None])
        of_context = self.counts.array("context-totals")[contexts]
        return appmi(joint, of_context, of_term, self.counts.total, self.k)

    def terms_of(self, contexts: Ints) -> Weighted:
        terms, joint = self.counts.of_contexts(contexts)
        of_context = np.repeat(self.counts.array("context-totals")[contexts], terms.lengths)
        of_term = self.counts.array("term-totals").take(terms.values)
        return terms, appmi(joint, of_context, of_term, self.counts.total, self.k)
