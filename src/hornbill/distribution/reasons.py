"""Which contexts gave a word its Category Builder score."""

from collections.abc import Sequence

import numpy as np

from hornbill.arrays import Floats, Ints
from hornbill.corpus.index import StoredIndex
from hornbill.distribution.appmi import Appmi
from hornbill.distribution.category_builder import Focus

_SHOWN = 3


def contributions(associations: Sequence[Appmi], foci: Sequence[Focus], terms: Ints) -> Floats:
    """A row for each term and a column for each context of the foci. A row sums to the score."""
    blocks = zip(associations, foci, strict=True)
    return np.hstack([one.pull_between(terms, own.contexts) * own.weights for one, own in blocks])


def weightiest(
    index: StoredIndex, kinds: Sequence[str], foci: Sequence[Focus], shares: Floats
) -> list[tuple[str, ...]]:
    """For each row of `contributions`, its largest in words."""
    names = [
        (kind, c) for kind, one in zip(kinds, foci, strict=True) for c in one.contexts.tolist()
    ]
    best = np.argsort(-shares, axis=1, kind="stable")[:, :_SHOWN]
    described = {at: index.describe(*names[at]) for at in np.unique(best).tolist()}
    return [
        tuple(described[at] for at in row if share[at] > 0)
        for row, share in zip(best.tolist(), shares, strict=True)
    ]
