"""Splits closed compounds, and tells them from words that only look like them (*carpet*)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hornbill.arrays import Array, Floats, Ints, row_dot, softmax
from hornbill.knowledge import Knowledge
from hornbill.lexicon.morphology import lemma
from hornbill.network import Network, shipped_weights
from hornbill.pairs import Pair, Pairs
from hornbill.structure.function_words import FUNCTION_WORDS, PARTICLES

WRONG, COMPOUND, OTHER = range(3)  # OTHER is two words, but not a modifier and a head.
_SHORT_PARTS = frozenset({"ox", "ax", "go", "do", "ad", "tv"}) | FUNCTION_WORDS
_SUFFIXES = "er ed ing ly y ion ness less age ant ate ist ic al able ment".split()
_VECTOR_WIDTH = 96
_PLAUSIBLE = 0.5
# The labels lack the compounds that figures are measured on, about half of the real ones.
_PRIOR = np.log([1, 2, 1])
_WRITTEN_OPEN = 6  # In log odds.
_HEAD_START = 2  # To refuse *background* a relation does more harm than to give *seesaw* one.


class Cut(NamedTuple):
    """A place where a word falls into two known words, with the lemma of each and of the whole."""

    row: int
    at: int
    left: str
    right: str
    whole: str
    inflected_left: bool


@dataclass(frozen=True)
class Split:
    at: int
    probability: float
    is_modifier_head: bool


def cuts_of(knowledge: Knowledge, words: Sequence[str]) -> list[Cut]:
    lexicon, known = knowledge.lexicon, knowledge.vectors.vocabulary.rows

    def base(part: str) -> str | None:
        if len(part) < 3:
            return part if part in _SHORT_PARTS and part in known else None
        found = part if part in FUNCTION_WORDS else lemma(lexicon, part)
        return found if found in known else part if part in known else None

    cuts = []
    for row, word in enumerate(words):
        for at in range(2, len(word) - 1):
            start = word[:at]
            might_be_word = start in known or start[-1] == "s" or ("n", start) in lexicon.irregular
            if might_be_word and (left := base(start)) and (right := base(word[at:])):
                forms = (start + right, lemma(lexicon, word), word)
                whole = next((form for form in forms if form in lexicon), forms[0])
                cuts.append(Cut(row, at, left, right, whole, left != start))
    return cuts


def part_features(parts: Pairs, cuts: Sequence[Cut], record: Array) -> Floats:
    """`record` counts each word's good and bad cuts, as a left part and as a right one."""
    lexicon, vectors = parts.knowledge.lexicon, parts.knowledge.vectors
    facts = [
        [
            *(np.log1p(len(lexicon.entries(word, pos))) for pos in "nvar"),
            np.log1p(lexicon.tag_count(word, "n")) / 2,
            all(lexicon.is_name(word, synset) for synset in lexicon.synsets(word)),
            word in PARTICLES,
            *(len(word) <= length for length in (2, 3, 4)),
            word.endswith(("ed", "ing")),
        ]
        for word in parts.words
    ]
    ranks = np.log1p(vectors.ranks(parts.words))[:, None] / 2 - 4
    counts = np.log1p(record[vectors.vocabulary.find_all(parts.words)].astype(np.float32))
    of_words = np.hstack([facts, ranks, 1.5 * counts, 4 * parts.words.vectors[:, :_VECTOR_WIDTH]])
    left, right = parts.places.T
    joint: list[Array] = [
        np.array([cut.inflected_left for cut in cuts]),
        4 * row_dot(parts.words.vectors[left], parts.words.vectors[right]),
    ]
    return np.column_stack([of_words[left], of_words[right], *joint])


def whole_features(parts: Pairs, cuts: Sequence[Cut]) -> Floats:
    """What is known of the unsplit word: all zeros for a new one."""
    knowledge = parts.knowledge
    lexicon, vectors = knowledge.lexicon, knowledge.vectors
    wholes = [cut.whole for cut in cuts]
    rows = vectors.vocabulary.find_all(wholes)
    own = vectors.listed(rows) * (rows >= 0)[:, None]
    first: Ints = np.array(
        [next((s for p in "nav" for s in lexicon.synsets(w, p)), -1) for w in wholes]
    )
    meaning = vectors.senses(first) * (first >= 0)[:, None]
    columns: list[Array] = [rows >= 0, (rows >= 0) * (6 - np.log1p(vectors.ranks(wholes)) / 2)]
    for places in parts.places.T:
        senses = parts.words.nouns.take(places)
        cosines = row_dot(knowledge.sense_vectors(senses.values), meaning[senses.owners])
        columns += [
            5 * row_dot(own, parts.words.vectors[places]),
            5 * row_dot(meaning, parts.words.directions[places]),
            5 * senses.reduce(np.maximum, cosines),
        ]
    in_gloss = [
        2 * (first >= 0) * knowledge.mentions(np.maximum(first, 0), words)
        for words in ([cut.left for cut in cuts], [cut.right for cut in cuts])
    ]
    facts = [
        [
            *(pos in lexicon.entries_by_pos(cut.whole) for pos in "nvar"),
            synset >= 0 and cut.whole not in lexicon.lemmas(synset),
            *mentions,
            any(f"{cut.left}{joint}{cut.right}" in lexicon for joint in " -"),
            _is_derived(knowledge, cut),
        ]
        for cut, synset, *mentions in zip(cuts, first.tolist(), *in_gloss, strict=True)
    ]
    return np.column_stack([*columns, facts])


def _is_derived(knowledge: Knowledge, cut: Cut) -> bool:
    stems = (cut.whole.removesuffix(suffix) for suffix in _SUFFIXES if cut.whole.endswith(suffix))
    return any(stem in knowledge.lexicon or f"{stem}e" in knowledge.lexicon for stem in stems)


def _is_written_open(parts: Pairs, cuts: Sequence[Cut], words: Sequence[str]) -> Array:
    """Cuts of a new word into a compound that the corpus spells with a space: *salesteam*."""
    index, lexicon = parts.knowledge.index, parts.knowledge.lexicon
    rows = zip(cuts, parts.spellings, parts.terms.tolist(), strict=True)
    return np.array(
        [
            row >= 0 and words[cut.row] not in lexicon and index.spellings[row] == spelling
            for cut, spelling, row in rows
        ]
    )


def parts_of(knowledge: Knowledge, cuts: Sequence[Cut]) -> Pairs:
    return Pairs(knowledge, [Pair(cut.left, cut.right) for cut in cuts])


def best_splits(cuts: Sequence[Cut], scores: Floats, count: int) -> list[Split | None]:
    splits: list[Split | None] = [None] * count
    for cut, shares in zip(cuts, softmax(scores + _PRIOR).tolist(), strict=True):
        best = splits[cut.row]
        if 1 - shares[WRONG] > (best.probability if best else _PLAUSIBLE):
            has_head = _HEAD_START * shares[COMPOUND] > shares[OTHER]
            splits[cut.row] = Split(cut.at, 1 - shares[WRONG], has_head)
    return splits


class Splitter:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge

    @cached_property
    def _weights(self) -> tuple[Network, Array]:
        store = shipped_weights("splitter")
        return Network.load(store), store["record"]

    def split(self, words: Sequence[str]) -> list[Split | None]:
        """The best split of each folded word, or None if it is no compound."""
        if not (words and (cuts := cuts_of(self._knowledge, words))):
            return [None] * len(words)
        network, record = self._weights
        parts = parts_of(self._knowledge, cuts)
        scores = network(
            np.hstack([part_features(parts, cuts, record), whole_features(parts, cuts)])
        )
        scores[_is_written_open(parts, cuts, words), COMPOUND] += _WRITTEN_OPEN
        return best_splits(cuts, scores, len(words))
