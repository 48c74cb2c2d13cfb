"""Kernel ridge regression on compounds: a teacher for the `tratz` network.

Together the two are right more often than either. But the kernel needs a large encoder and the
labelled rows, and neither is shipped, so the network learns their joint answers instead.
"""

from collections.abc import Iterator

import numpy as np
import scipy.linalg
from threadpoolctl import threadpool_limits

from hornbill.arrays import Floats, Ints, unit
from hornbill.pairs import HEAD, MODIFIER, Pairs
from hornbill.relations.features import word_features

# Chosen on held-out training rows.
_FALL_OFF, _SAME_WORD, _BOTH_WORDS, _WHOLE_PHRASE, _RIDGE = 0.5, 0.05, 4, 3, 0.2
_CHUNK = 2000


def kernel_ridge(pairs: Pairs, phrases: Floats, targets: Floats, trust: Floats) -> Floats:
    """Scores for all the pairs, of which the first have targets. `phrases` encode the pairs."""
    known = np.flatnonzero(targets.any(axis=1))
    words = word_features(pairs.words)
    words = unit(words - words[np.unique(pairs.places[known])].mean(axis=0))
    phrases = unit((phrases - phrases[known].mean(axis=0)) / phrases[known].std(axis=0))

    def in_role(rows: Ints, role: int) -> Floats:
        ours = pairs.places[rows, role]
        theirs, which = np.unique(pairs.places[known, role], return_inverse=True)
        alike = np.exp(_FALL_OFF * (words[ours] @ words[theirs].T - 1))
        alike[ours[:, None] == theirs] += _SAME_WORD
        return alike.take(which, axis=1)

    def likeness(rows: Ints) -> Iterator[Floats]:
        """High where either word is alike, and higher where both are."""
        for chunk in np.array_split(rows, 1 + len(rows) // _CHUNK):
            modifiers, heads = in_role(chunk, MODIFIER), in_role(chunk, HEAD)
            whole = np.exp(phrases[chunk] @ phrases[known].T - 1)
            yield modifiers + heads * (1 + _BOTH_WORDS * modifiers) + _WHOLE_PHRASE * whole

    kernel = np.vstack(list(likeness(known)))
    kernel[np.diag_indices(len(known))] += _RIDGE / trust[known]
    with threadpool_limits(1):  # On two threads, OpenBLAS crashed on a matrix this large.
        factor = scipy.linalg.cho_factor(kernel.T, overwrite_a=True, check_finite=False)
    weights = scipy.linalg.cho_solve(factor, targets[known].astype(np.float32), check_finite=False)
    return np.vstack([chunk @ weights for chunk in likeness(np.arange(len(pairs)))])
