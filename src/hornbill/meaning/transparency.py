"""How literal a compound is, and how far each constituent keeps its own meaning in it."""

from functools import cached_property

import numpy as np

from hornbill.arrays import Array, Floats, row_dot, sigmoid
from hornbill.lexicon.wordnet import Lexicon
from hornbill.network import Network, shipped_weights
from hornbill.pairs import HEAD, MODIFIER, Pairs

OPAQUE_BELOW = 0.4
_VECTOR_WIDTH = 48
_OWNERS = ("organism.n.01",)
_PARTS = ("body_part.n.01", "body_covering.n.01")


def transparency_features(pairs: Pairs) -> Floats:
    knowledge = pairs.knowledge
    lexicon, vectors, index = knowledge.lexicon, knowledge.vectors, knowledge.index
    is_listed = pairs.listed >= 0
    rows = vectors.vocabulary.find_all([pair.modifier + pair.head for pair in pairs.pairs])
    as_one_word = vectors.listed(rows) * (rows >= 0)[:, None]
    modifiers, heads = pairs.places.T
    both = pairs.words.directions[modifiers] + pairs.words.directions[heads]
    columns: list[Array] = [
        is_listed,
        rows >= 0,
        pairs.has_company,
        np.log1p(index.frequencies(pairs.terms)) / 2,
        5 * row_dot(pairs.words.vectors[modifiers], pairs.words.vectors[heads]),
        5 * row_dot(pairs.words.usual_senses[modifiers], pairs.words.usual_senses[heads]),
        4 * row_dot(pairs.listed_vectors, both),
        4 * row_dot(pairs.company, both),
        is_listed
        * np.log1p([len(lexicon.lemmas(s)) if s >= 0 else 0 for s in pairs.listed.tolist()]),
    ]
    ranks = np.log1p(vectors.ranks(pairs.words)) / 2 - 4
    for role in (MODIFIER, HEAD):
        words = pairs.places[:, role]
        senses = pairs.words.nouns.take(words)
        synsets, usage = lexicon.senses.values[senses.values], knowledge.usage(senses)
        is_kind = pairs.is_kind_of(senses.owners, synsets)
        same_topic = is_listed[senses.owners] & (
            lexicon.topics[synsets] == lexicon.topics[pairs.listed][senses.owners]
        )
        cosines = np.zeros(len(synsets))
        at = np.flatnonzero(is_listed[senses.owners])
        cosines[at] = row_dot(vectors.senses(synsets[at]), pairs.listed_vectors[senses.owners[at]])
        columns += [
            *(
                5 * row_dot(one, own[words])
                for one in (pairs.listed_vectors, pairs.company)
                for own in (pairs.words.directions, pairs.words.usual_senses)
            ),
            5 * row_dot(as_one_word, pairs.words.vectors[words]),
            5 * senses.reduce(np.maximum, cosines),
            *(2 * senses.reduce(np.add, usage * found) for found in (is_kind, same_topic)),
            *(2.0 * senses.reduce(np.maximum, found) for found in (is_kind, same_topic)),
            2 * pairs.in_own_gloss[:, role],
            np.log1p(senses.lengths),
            ranks[words],
        ]
    directions = (
        pairs.words.directions[modifiers],
        pairs.words.directions[heads],
        pairs.listed_vectors,
    )
    return np.column_stack([*columns, *(3 * one[:, :_VECTOR_WIDTH] for one in directions)])


class Transparency:
    @cached_property
    def _network(self) -> Network:
        return Network.load(shipped_weights("transparency"))

    def rate(self, pairs: Pairs) -> Floats:
        """From 0 to 1: for the compound, its modifier and its head."""
        return sigmoid(self._network(transparency_features(pairs)))


def head_stands_for_owner(lexicon: Lexicon, compound: int, head: str, head_sense: int) -> bool:
    """Whether a creature is named after a part of its body, as the hornbill is after its bill."""
    ancestors = lexicon.store.ragged("ancestors")
    if head_sense >= len(ancestors):
        return False
    above, above_head = set(ancestors[compound].tolist()), set(ancestors[head_sense].tolist())
    return (
        not above.isdisjoint(map(lexicon.synset_named, _OWNERS))
        and not above_head.isdisjoint(map(lexicon.synset_named, _PARTS))
        and above.isdisjoint(lexicon.synsets(head))
    )
