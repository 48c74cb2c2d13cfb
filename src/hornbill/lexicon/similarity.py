"""Similarity between words or named senses."""

import os
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from hornbill.arrays import Floats
from hornbill.errors import InputError
from hornbill.lexicon.information import DEFAULT_TABLE
from hornbill.lexicon.measures import shared_measure
from hornbill.lexicon.morphology import lemma
from hornbill.lexicon.spelling import fold, suggest, tidy
from hornbill.lexicon.wordnet import SYNSET_NAME, Lexicon


def similarity(
    first: str,
    second: str,
    measure: str = "wup",
    ic: str = DEFAULT_TABLE,
    wordnet: str | os.PathLike[str] | None = None,
) -> float:
    """How alike two noun senses are. A word stands for its first noun sense.

    >>> similarity("dog.n.01", "cat", measure="path")
    0.2
    """
    lexicon = Lexicon.open(wordnet)
    scorer = shared_measure(lexicon, measure.lower(), ic)
    return scorer.pair(noun_sense(lexicon, first), noun_sense(lexicon, second))


def similarity_matrix(
    rows: Iterable[str],
    columns: Iterable[str] | None = None,
    measure: str = "wup",
    ic: str = DEFAULT_TABLE,
    wordnet: str | os.PathLike[str] | None = None,
) -> Floats:
    """The similarity of each row to each column; without columns, of the rows to one another."""
    if isinstance(rows, str) or isinstance(columns, str):
        raise InputError("similarity_matrix takes lists of words. For one pair, use similarity.")
    lexicon = Lexicon.open(wordnet)
    down = np.array([noun_sense(lexicon, name) for name in rows], int)
    across = down if columns is None else np.array([noun_sense(lexicon, c) for c in columns], int)
    return shared_measure(lexicon, measure.lower(), ic).matrix(down, across)


def first_noun_sense(lexicon: Lexicon, word: str) -> int | None:
    """The first sense of the word as it stands or, failing that, of its singular."""
    written = tidy(word)
    plain = fold(written)
    for form in (written, plain, plain.replace("-", " "), plain.replace(" ", "-")):
        own = lexicon.synsets(form)
        base = lexicon.synsets(lemma(lexicon, form))
        if own or base:
            return own[0] if own and not (base and lexicon.is_name(form, own[0])) else base[0]
    return None


@lru_cache(maxsize=1 << 17)
def noun_sense(lexicon: Lexicon, name: str) -> int:
    if SYNSET_NAME.fullmatch(name.strip()):
        synset = lexicon.synset_named(name.strip())
        if lexicon.pos[synset] != ord("n"):
            raise InputError(f"{name} is not a noun, and the measures compare nouns.")
        return synset
    if (first := first_noun_sense(lexicon, name)) is None:
        nouns = (word for word in lexicon.words.all if word != name)
        raise InputError(f"WordNet has no noun {name!r}.{suggest(tidy(name), nouns)}")
    return first
