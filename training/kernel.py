"""Kernel ridge regression on compounds: a teacher for the `tratz` network.

Together the two are right more often than either. But the kernel needs a large encoder and the
labelled rows, and neither is shipped, so the network learns their joint answers instead.
"""

import numpy as np
import scipy.linalg

from hornbill.arrays import Floats, Ints, unit
from hornbill.pairs import HEAD, MODIFIER, Pairs
from hornbill.relations.features import word_features

# Chosen on rows held out of Tratz's training file.
_FALL_OFF, _SAME_WORD, _BOTH_WORDS, _WHOLE_PHRASE, _RIDGE = 0.5, 0.05, 4, 3, 0.2
_CHUNK = 4000


def kernel_ridge(pairs: Pairs, phrases: Floats, known: Ints, targets: Floats) -> Floats:
    """Scores for all the pairs, from the `known` rows' targets. `phrases` encode the pairs."""
    words = word_features(pairs.words)
    words = unit(words - words[np.unique(pairs.places[known])].mean(axis=0))
    phrases = unit((phrases - phrases[known].mean(axis=0)) / phrases[known].std(axis=0))

    def in_role(rows: Ints, role: int) -> Floats:
        ours, theirs = pairs.places[rows, role], pairs.places[known, role]
        cosines = words[ours] @ words[theirs].T
        return np.exp(_FALL_OFF * (cosines - 1)) + np.float32(_SAME_WORD) * (
            ours[:, None] == theirs
        )

    def likeness(rows: Ints) -> Floats:
        """High where either word is alike, and higher where both are."""
        modifiers, heads = in_role(rows, MODIFIER), in_role(rows, HEAD)
        whole = np.exp(phrases[rows] @ phrases[known].T - 1)
        return modifiers + heads * (1 + _BOTH_WORDS * modifiers) + _WHOLE_PHRASE * whole

    kernel = likeness(known)
    kernel[np.diag_indices(len(known))] += _RIDGE
    weights = scipy.linalg.solve(kernel, targets.astype(np.float32), assume_a="pos")
    chunks = np.array_split(np.arange(len(pairs)), 1 + len(pairs) // _CHUNK)
    return np.vstack([likeness(rows) @ weights for rows in chunks])
