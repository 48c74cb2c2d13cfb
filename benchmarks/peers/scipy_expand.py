"""Category Builder as plain SciPy products, on matrices that are worked out beforehand."""

import numpy as np
from scipy.sparse import csr_array, hstack, vstack

from hornbill.arrays import Ints
from hornbill.distribution.appmi import Appmi
from hornbill.distribution.index import EXPANSION_KINDS, FOCUS, RHO, Index, K


class SciPyExpander:
    def __init__(self, index: Index) -> None:
        forward, backward, terms = [], [], len(index.terms)
        for kind in EXPANSION_KINDS:
            appmi, contexts = Appmi(index.counts(kind), K), len(index.counts(kind).array("keys"))
            for blocks, (rows, weights), width in (
                (forward, appmi.contexts_of(np.arange(terms)), contexts),
                (backward, appmi.terms_of(np.arange(contexts)), terms),
            ):
                blocks.append(csr_array((weights, rows.values, rows.offsets), (len(rows), width)))
                blocks[-1].eliminate_zeros()
        self._forward, self._backward = hstack(forward, "csr"), vstack(backward, "csr")

    def expand(self, seeds: list[int], top: int = 20) -> Ints:
        rows = self._forward[seeds]
        weights = (rows.sign().sum(axis=0) / len(seeds)) ** RHO * rows.sum(axis=0)
        kept = np.argpartition(-weights, FOCUS)[:FOCUS]
        scores = weights[kept] @ self._backward[kept]
        scores[seeds] = 0
        best = np.argpartition(-scores, top)[:top]
        return best[np.argsort(-scores[best])]
