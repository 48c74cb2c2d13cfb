"""Six measures of similarity between noun senses.

Each picks the cheapest shared ancestor, then turns its cost into a score. So one search serves
them all, for one pair and for a whole matrix.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import numpy as np

from hornbill.arrays import Array, Floats, Ints
from hornbill.errors import check_choice
from hornbill.lexicon.information import DEFAULT_TABLE, information_content
from hornbill.lexicon.wordnet import Lexicon

_MAX_DEPTH = 20
_LEVEL = 64  # One level of depth outweighs any distance, so Wu-Palmer ties go to the nearer.


def path(edges: Any) -> Any:
    """0.2 for dog and cat."""
    return 1 / (edges + 1)


def lch(edges: Any) -> Any:
    """Leacock and Chodorow: 2.028 for dog and cat."""
    return np.log(2 * (_MAX_DEPTH - 1) / (edges + 1))


def wup(cost: Any) -> Any:
    """Wu and Palmer: 0.857 for dog and cat."""
    depth, edges = _MAX_DEPTH - cost // _LEVEL, cost % _LEVEL
    return 2 * depth / (edges + 2 * depth)


def res(shared: Any, total: Any, same: Any) -> Any:
    """Resnik: 7.912 for dog and cat, with the Brown counts."""
    return shared


def lin(shared: Any, total: Any, same: Any) -> Any:
    """Lin: 0.877 for dog and cat, with the Brown counts."""
    return same + (1 - same) * 2 * shared / (total + (total == 0))


def jcn(shared: Any, total: Any, same: Any) -> Any:
    """Jiang and Conrath: 0.450 for dog and cat, with the Brown counts; infinite at distance 0."""
    with np.errstate(divide="ignore"):
        return np.divide(1, np.where(same, 0, total - 2 * shared))


_BY_EDGES: dict[str, Callable[[Any], Any]] = {"path": path, "lch": lch, "wup": wup}
_BY_CONTENT: dict[str, Callable[[Any, Any, Any], Any]] = {"lin": lin, "res": res, "jcn": jcn}
MEASURES = (*_BY_EDGES, *_BY_CONTENT)


class Measure:
    def __init__(self, lexicon: Lexicon, name: str, table: str = DEFAULT_TABLE) -> None:
        check_choice("measure", name, MEASURES)
        self._name = name
        self._ancestors = lexicon.store.ragged("ancestors")
        self._distances = lexicon.store["distances"]
        self._costs: Array
        if name in _BY_EDGES:
            depths = lexicon.store["depths"].astype(np.int16)
            self._costs = (_MAX_DEPTH - depths) * np.int16(_LEVEL if name == "wup" else 0)
            self._scores = _BY_EDGES[name](np.arange(_MAX_DEPTH * _LEVEL))
        else:
            self._content = information_content(lexicon, table)
            self._costs = np.where(np.isinf(self._content), 0, -self._content)
        self._routes = lru_cache(maxsize=None)(self._find_routes)

    def pair(self, first: int, second: int) -> float:
        up, down = self._routes(first)[0], self._routes(second)[1]
        cost = min([cost + down[ancestor] for ancestor, cost in up.items() if ancestor in down])
        return float(self._score(cost, first, second))

    def matrix(self, rows: Ints, columns: Ints) -> Floats:
        """The score of each row synset with each column synset."""
        above = self._ancestors.positions(columns)
        shared, places = np.unique(self._ancestors.values[above.values], return_inverse=True)
        never = _MAX_DEPTH * _LEVEL
        # The last row stands for every ancestor that no column has.
        down = np.full((len(shared) + 1, len(columns)), never, np.int16)
        down[places, above.owners] = self._edges(above.values)
        place_of = np.full(len(self._ancestors), len(shared))
        place_of[shared] = np.arange(len(shared))

        routes = self._ancestors.positions(rows)
        ancestors = self._ancestors.values[routes.values]
        up = (self._costs[ancestors] + self._edges(routes.values))[:, None]
        places = place_of[ancestors]
        costs = np.empty((len(rows), len(columns)), self._costs.dtype)
        bounds = routes.offsets.tolist()
        for row in range(len(rows)):
            route = slice(bounds[row], bounds[row + 1])
            (down[places[route]] + up[route]).min(axis=0, out=costs[row])
        scores: Floats = self._score(costs, rows[:, None], columns)
        return scores

    def _edges(self, positions: Ints | slice) -> Ints:
        return self._distances[positions] * np.uint8(self._name in _BY_EDGES)

    def _find_routes(self, synset: int) -> tuple[dict[int, Any], dict[int, int]]:
        """For each ancestor, the cost of going up to it and of coming down from it."""
        ancestors = self._ancestors[synset]
        edges = self._edges(slice(*self._ancestors.offsets[synset : synset + 2]))
        keys = ancestors.tolist()
        up = dict(zip(keys, (self._costs[ancestors] + edges).tolist(), strict=True))
        return up, dict(zip(keys, edges.tolist(), strict=True))

    def _score(self, cost: Any, first: Any, second: Any) -> Any:
        if self._name in _BY_EDGES:
            return self._scores[cost]
        total = self._content[first] + self._content[second]
        return _BY_CONTENT[self._name](abs(cost), total, first == second)


shared_measure = cache(Measure)
