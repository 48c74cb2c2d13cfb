"""Which of three or more words belong together: [[oil company] executive]."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from hornbill.arrays import Array, Floats, row_dot
from hornbill.knowledge import Knowledge
from hornbill.network import Network, shipped_weights
from hornbill.pairs import HEAD, MODIFIER, Pair, Pairs

type Triple = tuple[str, str, str]
_VECTOR_WIDTH = 64


def attraction_inputs(pairs: Pairs) -> Floats:
    return 10 * pairs.words.vectors


def triple_features(knowledge: Knowledge, triples: Sequence[Triple], attraction: Network) -> Floats:
    """How firmly each two of the words go together, and what kind of word each is."""
    pairs = Pairs(
        knowledge, [Pair(t[i], t[j]) for t in triples for i, j in ((0, 1), (1, 2), (0, 2))]
    )
    index, lexicon = knowledge.index, knowledge.lexicon
    modifiers, heads = pairs.places[:, MODIFIER], pairs.places[:, HEAD]
    terms, labels = index.term_rows(pairs.words), index.labels.find_all(pairs.words)
    frequencies = np.log1p(index.frequencies(terms))
    together = np.log1p(index.frequencies(pairs.terms))
    # Learned from the corpus's compounds, so it also speaks for pairs that the corpus lacks.
    as_modifier, as_head = np.hsplit(attraction(attraction_inputs(pairs)), 2)
    columns: list[Array] = [
        together,
        (together > 0) * (2 * together - frequencies[modifiers] - frequencies[heads] + 14) / 3,
        2 * (pairs.listed >= 0),
        4 * row_dot(pairs.words.vectors[modifiers], pairs.words.vectors[heads]),
        row_dot(as_modifier[modifiers], as_head[heads]),
    ]
    for kind in ("grammar", "joins"):
        counts = index.counts(kind)
        cells = counts.cells_with_word(terms[heads], labels[modifiers])
        columns.append(
            np.log1p(cells.reduce(np.add, counts.by_term[1][cells.values].astype(float)))
        )
    shares = [
        [np.log1p(lexicon.tag_count(w, pos) + len(lexicon.entries(w, pos))) / 2 for pos in "nav"]
        for w in pairs.words
    ]
    of_words = np.column_stack(
        [shares, frequencies / 2 - 4, 4 * pairs.words.vectors[:, :_VECTOR_WIDTH]]
    )
    first, second, third = modifiers[0::3], heads[0::3], heads[1::3]
    bonds = np.column_stack(columns).reshape(len(triples), -1)
    return np.hstack([bonds, of_words[first], of_words[second], of_words[third]])


class Bracketer:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge

    @cached_property
    def _networks(self) -> tuple[Network, Network]:
        store = shipped_weights("bracketing")
        return Network.load(store), Network.load(store, "attraction-")

    def branches_left(self, triples: Sequence[Triple]) -> list[bool]:
        if not triples:
            return []
        network, attraction = self._networks
        scores = network(triple_features(self._knowledge, triples, attraction))
        return [left > right for left, right in scores.tolist()]

    def next_joins(self, chains: Sequence[Sequence[str]]) -> list[int]:
        """In each chain, the first word that binds tighter to the next than that does onward."""
        triples = [(c[at], c[at + 1], c[at + 2]) for c in chains for at in range(len(c) - 2)]
        verdicts = iter(self.branches_left(triples))
        return [[*(next(verdicts) for _ in chain[2:]), True].index(True) for chain in chains]
