"""The relation classifier as a scikit-learn estimator."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from hornbill.arrays import Array, Floats
from hornbill.corpus.index import StoredIndex
from hornbill.errors import InputError
from hornbill.evaluation.gold import RelationGold, listing, read_pairs
from hornbill.evaluation.learner import Learner
from hornbill.knowledge import shared_knowledge
from hornbill.lexicon.wordnet import Lexicon
from hornbill.pairs import Pairs
from hornbill.structure.forms import Query


class RelationClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """`X` holds compounds: strings, or rows of a modifier and a head.

    With `transfer`, scores on compounds of the Tratz data are not clean: it starts from them.
    """

    def __init__(
        self,
        method: str = "best",
        transfer: bool = True,
        index: str | None = None,
        random_state: int = 0,
    ) -> None:
        self.method = method
        self.transfer = transfer
        self.index = index
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:  # noqa: N803
        pairs = _pairs(X)
        self.classes_, columns = np.unique(np.asarray(y), return_inverse=True)
        if len(pairs) != len(columns):
            raise InputError(f"There are {len(pairs)} compounds, but {len(columns)} labels.")
        gold = RelationGold(pairs, [f"{column:06}" for column in columns], pairs.spellings)
        learner = Learner(
            gold, self.method, self.transfer, StoredIndex.open(self.index), self.random_state
        )
        self.classifier_ = learner.fit(np.arange(len(gold)))
        return self

    def predict_proba(self, X: Any) -> Floats:  # noqa: N803
        """A neighbour method gives its answer the whole of the probability."""
        check_is_fitted(self)
        return self.classifier_.predict(_pairs(X)).scores

    def predict(self, X: Any) -> Array:  # noqa: N803
        columns = self.predict_proba(X).argmax(axis=1)
        labels: Array = self.classes_[columns]
        return labels


def _pairs(compounds: Any) -> Pairs:
    rows = np.asarray(compounds, dtype=object).reshape(len(compounds), -1).astype(str).tolist()
    if len(rows[0]) > 2:
        raise InputError("X must have one column of compounds, or two of constituents.")
    queries = [Query(row[0]) if len(row) == 1 else Query("", *row) for row in rows]
    knowledge = shared_knowledge(Lexicon.open())
    pairs = read_pairs(knowledge, queries)
    if unsplit := [query.name for query, pair in zip(queries, pairs, strict=True) if not pair]:
        raise InputError(
            f"Not compounds: {listing(unsplit)}. Give their parts, with a space between."
        )
    return Pairs(knowledge, list(filter(None, pairs)))
