"""A pair of words as numbers.

Stored models depend on these columns and on the shipped vectors. Changing either needs a new
version of the model format, with a migration.
"""

from __future__ import annotations

import numpy as np

from hornbill.arrays import Floats, row_dot
from hornbill.pairs import HEAD, MODIFIER, Pairs

_SUFFIXES = (
    "ing", "ion", "ment", "er", "or", "ist", "ity", "ness", "ance", "ence", "al", "age", "ure",
    "ship", "ism", "ant", "ee", "man", "y", "s",
)  # fmt: skip
_NOUN_TOPICS = range(3, 29)  # WordNet's lexicographer files, from noun.Tops to noun.time.
_SCALE = 10  # Brings the parts of a unit vector near 1.


def word_features(pairs: Pairs) -> Floats:
    knowledge, nouns = pairs.knowledge, pairs.nouns
    lexicon = knowledge.lexicon
    topics = np.zeros((len(nouns), len(_NOUN_TOPICS)))
    synsets, usage = lexicon.senses.values[nouns.values], knowledge.usage(nouns)
    own = lexicon.topics[synsets] - _NOUN_TOPICS.start
    np.add.at(topics, (nouns.owners, own), usage)
    common = knowledge.vectors.store["kinds"]
    above = lexicon.store.ragged("ancestors").take(synsets)
    found = np.flatnonzero(np.isin(above.values, common))
    kinds, senses = np.zeros((len(nouns), len(common))), above.owners[found]
    np.add.at(
        kinds, (nouns.owners[senses], np.searchsorted(common, above.values[found])), usage[senses]
    )
    shapes = [
        [*map(word.endswith, _SUFFIXES), *(pos in lexicon.entries_by_pos(word) for pos in "nva")]
        for word in pairs.words
    ]
    parts = [
        _SCALE * 0.8 * pairs.word_vectors,
        _SCALE * pairs.usual_senses,
        2 * np.sqrt(topics),
        2 * np.sqrt(kinds),
        np.array(shapes),
    ]
    return np.hstack(parts, dtype=np.float32)


def pair_features(pairs: Pairs) -> Floats:
    words = word_features(pairs)
    modifiers, heads = pairs.places[:, MODIFIER], pairs.places[:, HEAD]
    is_listed = pairs.listed >= 0
    joint = [
        row_dot(pairs.word_vectors[modifiers], pairs.word_vectors[heads]),
        row_dot(pairs.usual_senses[modifiers], pairs.usual_senses[heads]),
        row_dot(pairs.listed_vectors, pairs.word_directions[modifiers]),
        row_dot(pairs.listed_vectors, pairs.word_directions[heads]),
        is_listed / 2,
    ]
    return np.hstack([words[modifiers], words[heads], 6 * np.column_stack(joint)], dtype=np.float32)
