"""A pair of words as numbers.

Stored models depend on these columns and on the shipped vectors. Changing either needs a new
version of the model format, with a migration.
"""

import numpy as np

from hornbill.arrays import Floats, row_dot
from hornbill.pairs import HEAD, MODIFIER, Pairs
from hornbill.words import Words

_SUFFIXES = (
    "ing", "ion", "ment", "er", "or", "ist", "ity", "ness", "ance", "ence", "al", "age", "ure",
    "ship", "ism", "ant", "ee", "man", "y", "s",
)  # fmt: skip
_NOUN_TOPICS = range(3, 29)  # WordNet's lexicographer files, from noun.Tops to noun.time.
_SCALE = 10  # Brings the parts of a unit vector near 1.


def word_features(words: Words) -> Floats:
    knowledge, nouns = words.knowledge, words.nouns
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
        [*map(word.endswith, _SUFFIXES), *map(lexicon.entries_by_pos(word).__contains__, "nva")]
        for word in words
    ]
    parts = [
        _SCALE * 0.8 * words.vectors,
        _SCALE * words.usual_senses,
        2 * np.sqrt(topics),
        2 * np.sqrt(kinds),
        np.array(shapes),
    ]
    return np.hstack(parts, dtype=np.float32)


def joint_features(pairs: Pairs) -> Floats:
    modifiers, heads = pairs.places[:, MODIFIER], pairs.places[:, HEAD]
    is_listed = pairs.listed >= 0
    joint = [
        row_dot(pairs.words.vectors[modifiers], pairs.words.vectors[heads]),
        row_dot(pairs.words.usual_senses[modifiers], pairs.words.usual_senses[heads]),
        row_dot(pairs.listed_vectors, pairs.words.directions[modifiers]),
        row_dot(pairs.listed_vectors, pairs.words.directions[heads]),
        is_listed / 2,
    ]
    return (6 * np.column_stack(joint)).astype(np.float32)


def pair_features(pairs: Pairs) -> Floats:
    """The modifier's features, the head's, then the joint ones."""
    return np.hstack([*word_features(pairs.words)[pairs.places.T], joint_features(pairs)])
