"""The relation of the most similar labelled compound (Nulty and Costello 2010)."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from hornbill.arrays import Floats, Ints
from hornbill.corpus.index import StoredIndex
from hornbill.errors import InputError
from hornbill.pairs import Pairs
from hornbill.relations.model import Prediction
from hornbill.relations.word_similarity import SIMILARITIES, Similarity, similarity_named

_BLOCK_CELLS = 4_000_000  # Compared at a time, so that memory does not grow with the square.


def _product(first: Floats, second: Floats) -> Floats:
    """A trace is added to each, so that where one word scores zero the other still decides."""
    return (first + 1e-6) * (second + 1e-6)


COMBINATIONS: dict[str, Callable[[Floats, Floats], Floats]] = {"sum": np.add, "product": _product}


def parse_method(method: str) -> tuple[str, str]:
    """`lch-sum` is a measure and a combination. A measure alone is summed."""
    measure, _, combination = (f"{method}-sum" if method in SIMILARITIES else method).rpartition(
        "-"
    )
    if measure not in SIMILARITIES or combination not in COMBINATIONS:
        raise InputError(
            f"Unknown relation method {method!r}. Choose best, or MEASURE-sum or MEASURE-product, "
            f"where MEASURE is one of: {', '.join(SIMILARITIES)}."
        )
    return measure, combination


class Neighbours:
    """Of equally similar compounds, the one earliest in the training table wins."""

    def __init__(
        self, similarity: Similarity, combination: str, examples: Pairs, answers: Sequence[str]
    ) -> None:
        self._similarity, self._combine = similarity, COMBINATIONS[combination]
        self.examples, self.answers = examples, list(answers)
        self.labels = sorted(set(answers))

    @classmethod
    def named(
        cls, method: str, examples: Pairs, answers: Sequence[str], index: StoredIndex
    ) -> Neighbours:
        measure, combination = parse_method(method)
        return cls(
            similarity_named(measure, examples.knowledge.lexicon, index),
            combination,
            examples,
            answers,
        )

    @cached_property
    def _keys(self) -> Ints:
        return self._similarity.keys(self.examples)

    def predict(self, pairs: Pairs) -> Prediction:
        nearest, scores = self._nearest(self._similarity.keys(pairs))
        columns = np.searchsorted(self.labels, self.answers)[nearest]
        evidence = [
            f"relation: the nearest labelled compound is '{self.examples.spellings[row]}' "
            f"({self.answers[row]}, similarity {score:.3f})"
            for row, score in zip(nearest.tolist(), scores.tolist(), strict=True)
        ]
        return Prediction(np.eye(len(self.labels))[columns], False, evidence)

    def leave_one_out(self, groups: Ints) -> Ints:
        """Each example's nearest other. Those of one group are no neighbours to each other."""
        return self._nearest(self._keys, groups)[0]

    def _nearest(self, keys: Ints, groups: Ints | None = None) -> tuple[Ints, Floats]:
        sides = []
        for asked, known in zip(keys.T, self._keys.T, strict=True):
            (rows, row_of), (columns, column_of) = (
                np.unique(k, return_inverse=True) for k in (asked, known)
            )
            sides.append((rows, row_of, columns, column_of))
        # Words repeat, so each is compared once if the table of all of them is small enough.
        tables = [
            self._similarity.matrix(r, c) if len(r) * len(c) <= 5 * _BLOCK_CELLS else None
            for r, _, c, _ in sides
        ]
        nearest, best = np.empty(len(keys), int), np.empty(len(keys))
        step = max(1, _BLOCK_CELLS // len(self._keys))
        for start in range(0, len(keys), step):
            block = slice(start, start + step)
            scores = self._combine(
                *(
                    (
                        self._similarity.matrix(rows[row_of[block]], columns)
                        if table is None
                        else table[row_of[block]]
                    ).take(column_of, axis=1)
                    for table, (rows, row_of, columns, column_of) in zip(tables, sides, strict=True)
                )
            ).round(10)
            if groups is not None:
                scores[groups[block, None] == groups] = -1
            nearest[block], best[block] = scores.argmax(axis=1), scores.max(axis=1)
        return nearest, best
