"""How far each word leans toward each relation, whatever its partner.

A network that reads vectors blurs a word with its neighbours. These weights restore what is
particular to the word, and add about two points of accuracy on Tratz's data.
"""

from dataclasses import dataclass

import numpy as np

from hornbill.arrays import Array, Floats
from hornbill.pairs import Pairs
from hornbill.store import Store
from hornbill.strings import Strings

_RIDGE = 0.5
_WEIGHT = 2.5  # Beside the network's log odds. Chosen on rows held out of Tratz's training file.


@dataclass(frozen=True)
class Leanings:
    words: Strings
    weights: Floats
    """Shaped (words, roles, relations)."""

    @classmethod
    def fit(cls, pairs: Pairs, targets: Floats, row_weights: Floats | None = None) -> Leanings:
        """A ridge regression from the two words to the relation."""
        from scipy.sparse import csr_array
        from sklearn.linear_model import Ridge

        words, ranks = np.unique(pairs.words, return_inverse=True)
        columns = (2 * ranks[pairs.places] + [0, 1]).ravel()
        rows = np.arange(len(columns)) // 2
        inputs = csr_array((np.ones(len(rows)), (rows, columns)), (len(pairs), 2 * len(words)))
        fitted = Ridge(_RIDGE, solver="sparse_cg").fit(inputs, targets, row_weights)
        weights = _WEIGHT * fitted.coef_.T.reshape(len(words), 2, -1)
        return cls(Strings.of(words.tolist()), weights.astype(np.float16))

    @classmethod
    def load(cls, store: Store) -> Leanings:
        return cls(store.strings("words"), store["leanings"])

    def arrays(self) -> dict[str, Array]:
        return {"words": self.words.text, "leanings": self.weights}

    def __call__(self, pairs: Pairs) -> Floats:
        rows = self.words.find_all(pairs.words)[pairs.places]
        own = self.weights[rows, [0, 1]].astype(np.float64) * (rows >= 0)[..., None]
        summed: Floats = own.sum(axis=1)
        return summed
