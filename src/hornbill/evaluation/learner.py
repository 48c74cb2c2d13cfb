"""Fits either kind of relation method to some rows of a gold table, and predicts others."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hornbill.arrays import Array, Floats, Ints
from hornbill.corpus.index import StoredIndex
from hornbill.evaluation.gold import RelationGold
from hornbill.evaluation.protocols import Split
from hornbill.progress import progress
from hornbill.relations.model import Classifier, was_seen
from hornbill.relations.neighbours import Neighbours, parse_method
from hornbill.relations.stored import RelationModel, open_model, transfer_base
from hornbill.relations.trained import Trained

BASE = "tratz"
_NEVER = -30.0  # The score of a label that a fold's training rows lack.


@dataclass(frozen=True)
class Learner:
    gold: RelationGold
    method: str
    transfer: bool
    index: StoredIndex
    seed: int = 0

    def __post_init__(self) -> None:
        if self.method != "best":
            parse_method(self.method)

    @cached_property
    def labels(self) -> list[str]:
        return sorted(set(self.gold.answers))

    @cached_property
    def base(self) -> RelationModel | None:
        uses_base = self.transfer and self.method == "best"
        return open_model(BASE, self.gold.pairs.knowledge, self.index) if uses_base else None

    @property
    def is_clean(self) -> Array:
        """Whether each row is new to the model that transfer starts from."""
        return (
            ~was_seen(self.gold.pairs.pairs, self.base.seen)
            if self.base
            else np.ones(len(self.gold), bool)
        )

    def fit(self, rows: Ints) -> Classifier:
        if self.method != "best":
            examples = self.gold.take(rows)
            return Neighbours.named(self.method, examples.pairs, examples.answers, self.index)
        examples = self.gold.take(self.gold.distinct_rows(rows))
        start = transfer_base() if self.base else None
        return Trained.fit(examples.pairs, examples.answers, start, self.seed)

    def held_out_scores(self, splits: Sequence[Split]) -> Floats:
        """A score for each row and label. A row that no split scores keeps the lowest."""
        scores = np.full((len(self.gold), len(self.labels)), _NEVER)
        with progress("Cross-validating", len(splits)) as advance:
            for learned, scored in splits:
                if len(learned) and len(scored):
                    model = self.fit(learned)
                    cells = np.ix_(scored, np.searchsorted(self.labels, model.labels))
                    pairs = self.gold.take(scored).pairs
                    scores[cells] = (
                        model.scores(pairs)
                        if isinstance(model, Trained)
                        else model.predict(pairs).scores
                    )
                advance(1)
        return scores

    def answers_from(self, scores: Floats) -> list[str]:
        return [self.labels[row.argmax()] if row.max() > _NEVER else "" for row in scores]
