"""Array types, and the few array operations that several modules share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[Any]
type Floats = NDArray[np.floating[Any]]
type Ints = NDArray[np.integer[Any]]


def offsets_of(lengths: Sequence[int] | Array) -> Ints:
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def spans(starts: Ints, lengths: Ints) -> Ints:
    """The ranges `start .. start + length`, one after another."""
    offsets = offsets_of(lengths)
    positions: Ints = np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])
    return positions


@dataclass(frozen=True)
class Ragged:
    """Lists of unequal length: list `i` is `values[offsets[i] : offsets[i + 1]]`."""

    offsets: Ints
    values: Array

    @classmethod
    def of(cls, lists: Sequence[Sequence[Any]], dtype: Any = np.int32) -> Ragged:
        values = np.array(list(chain.from_iterable(lists)), dtype=dtype)
        return cls(offsets_of([len(row) for row in lists]), values)

    @classmethod
    def of_lengths(cls, lengths: Ints, values: Array) -> Ragged:
        return cls(offsets_of(lengths), values)

    @classmethod
    def of_spans(cls, starts: Ints, lengths: Ints) -> Ragged:
        return cls(offsets_of(lengths), spans(starts, lengths))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, row: int) -> Array:
        return self.values[self.offsets[row] : self.offsets[row + 1]]

    @property
    def lengths(self) -> Ints:
        return np.diff(self.offsets)

    @cached_property
    def owners(self) -> Ints:
        """For each value, the list that it is in."""
        return np.repeat(np.arange(len(self)), self.lengths)

    @property
    def ranks(self) -> Ints:
        """For each value, its place in its list."""
        ranks: Ints = np.arange(len(self.values)) - self.offsets[self.owners]
        return ranks

    def positions(self, rows: Ints) -> Ragged:
        """Where the values of the given lists lie."""
        return Ragged.of_spans(self.offsets[rows], self.offsets[rows + 1] - self.offsets[rows])

    def take(self, rows: Ints) -> Ragged:
        positions = self.positions(rows)
        return Ragged(positions.offsets, self.values[positions.values])

    def reduce(self, operation: np.ufunc, values: Array, empty: float = 0) -> Array:
        """Fold `values`, which lie parallel to this object's, list by list."""
        filled = self.lengths > 0
        folded = np.full((len(self), *values.shape[1:]), empty, values.dtype)
        if filled.any():
            folded[filled] = operation.reduceat(values, self.offsets[:-1][filled], axis=0)
        return folded

    def weighted_sum(self, weights: Floats, vectors: Floats, which: Ints | None = None) -> Floats:
        """For each list, the sum of its values' weights times `vectors[which]`.

        Adds every list's first term, then every second: several times quicker than `reduceat`.
        """
        which = np.arange(len(self.values)) if which is None else which
        order = np.argsort(-self.lengths, kind="stable")
        starts, lengths = self.offsets[order], self.lengths[order]
        sums = np.zeros((len(self), vectors.shape[1]), vectors.dtype)
        for rank, longer in enumerate(
            np.searchsorted(-lengths, -np.arange(lengths.max(initial=0)))
        ):
            at = starts[:longer] + rank
            sums[:longer] += weights[at, None] * vectors[which[at]]
        return sums[np.argsort(order)]

    def softmax(self, scores: Floats) -> Floats:
        owners = self.owners
        weights: Floats = np.exp(scores - self.reduce(np.maximum, scores)[owners])
        weights /= self.reduce(np.add, weights)[owners]
        return weights

    def entropies(self) -> Floats:
        """Shannon entropy, in bits, of each list's values taken as a distribution."""
        shares = self.values / np.maximum(self.reduce(np.add, self.values), 1e-300)[self.owners]
        return self.reduce(np.add, shares * np.log2(1 / np.maximum(shares, 1e-300)))


def unit(vectors: Floats) -> Floats:
    """Rows scaled to length one. A row of zeros stays as it is."""
    scaled: Floats = vectors / np.maximum(np.sqrt(row_dot(vectors, vectors)), 1e-9)[..., None]
    return scaled


def row_dot(left: Floats, right: Floats) -> Floats:
    products: Floats = np.einsum("...j,...j->...", left, right)
    return products


def dot_at(left: Floats, left_rows: Ints, right: Floats, right_rows: Ints) -> Floats:
    """`row_dot` of chosen rows, gathered a few at a time so that they stay in the cache."""
    products = np.empty(len(left_rows), np.result_type(left, right))
    for start in range(0, len(products), 256):
        block = slice(start, start + 256)
        products[block] = row_dot(left[left_rows[block]], right[right_rows[block]])
    return products


def softmax(scores: Floats) -> Floats:
    weights: Floats = scores - scores.max(axis=-1, keepdims=True)
    np.exp(weights, out=weights)
    weights /= weights.sum(axis=-1, keepdims=True)
    return weights


def sigmoid(scores: Floats) -> Floats:
    squashed: Floats = 0.5 + 0.5 * np.tanh(scores / 2)
    return squashed


def entropy(weights: Iterable[float]) -> float:
    return float(Ragged.of([list(weights)], float).entropies()[0])
