"""The measures of Nulty and Costello (2010), with those that they only discuss."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

import numpy as np

from hornbill.arrays import Floats, Ints, Ragged
from hornbill.corpus.index import StoredIndex
from hornbill.distribution.sketch import Sketcher
from hornbill.lexicon.measures import MEASURES, Measure
from hornbill.lexicon.similarity import first_noun_sense
from hornbill.lexicon.wordnet import Lexicon
from hornbill.pairs import Pairs
from hornbill.senses.ranker import Ranker

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_SKETCH_RELATIONS = {"subject": ["subject_of"], "object": ["object_of"], "andor": ["and/or"]}
_SKETCH_RELATIONS["combined"] = [name for names in _SKETCH_RELATIONS.values() for name in names]
WORDNET_MEASURES = tuple(name for name in MEASURES if name in ("path", "lch", "wup", "lin"))
SIMILARITIES = (
    *WORDNET_MEASURES,
    *(f"{name}-disambiguated" for name in WORDNET_MEASURES),
    *_SKETCH_RELATIONS,
    "bag-of-words",
    "relational",
)


class Similarity(Protocol):
    def keys(self, pairs: Pairs) -> Ints:
        """Two numbers for each pair, which `matrix` compares. -1 is an unknown word."""

    def matrix(self, rows: Ints, columns: Ints) -> Floats: ...


@dataclass(frozen=True)
class WordNetSimilarity:
    measure: Measure
    ranker: Ranker | None

    def keys(self, pairs: Pairs) -> Ints:
        lexicon = pairs.knowledge.lexicon
        firsts = [first_noun_sense(lexicon, word) for word in pairs.words]
        keys: Ints = np.array([-1 if first is None else first for first in firsts])[pairs.places]
        for at, choice in enumerate(self.ranker.choose(pairs) if self.ranker else ()):
            synsets = lexicon.senses.values[list(choice.entries)].tolist()
            keys.flat[at] = next((s for s in synsets if lexicon.pos[s] == ord("n")), keys.flat[at])
        return keys

    def matrix(self, rows: Ints, columns: Ints) -> Floats:
        scores = self.measure.matrix(np.maximum(rows, 0), np.maximum(columns, 0))
        scores[rows < 0] = scores[:, columns < 0] = 0
        return scores


@dataclass(frozen=True)
class CorpusSimilarity:
    """Compares sparse rows of weights: of collocates, of nearby words or of joining patterns."""

    keys_of: Callable[[Pairs], Ints]
    weights: Callable[[Ints], csr_array]
    compare: Callable[[csr_array, csr_array], Floats]

    def keys(self, pairs: Pairs) -> Ints:
        return self.keys_of(pairs)

    def matrix(self, rows: Ints, columns: Ints) -> Floats:
        return self.compare(self.weights(rows), self.weights(columns))


def shared_weight(left: csr_array, right: csr_array) -> Floats:
    """The paper's measure: both words' scores, summed over the collocates that they share."""
    shared: Floats = (left @ right.sign().T + left.sign() @ right.T).toarray()
    return shared


def shared_share(left: csr_array, right: csr_array) -> Floats:
    """Lin's (1998) form of it. Without the division, frequent words are everyone's neighbours."""
    shares: Floats = shared_weight(left, right) / np.maximum(
        left.sum(axis=1)[:, None] + right.sum(axis=1), 1e-9
    )
    return shares


def cosine(left: csr_array, right: csr_array) -> Floats:
    lengths = [np.sqrt((side * side).sum(axis=1)) for side in (left, right)]
    cosines: Floats = (left @ right.T).toarray() / np.maximum(np.outer(*lengths), 1e-9)
    return cosines


def _sparse(rows: Ragged, weights: Floats, width: int) -> csr_array:
    from scipy.sparse import csr_array

    matrix = csr_array(
        (np.maximum(weights, 0), rows.values, rows.offsets), shape=(len(rows), width)
    )
    matrix.eliminate_zeros()
    return matrix


def _word_keys(index: StoredIndex) -> Callable[[Pairs], Ints]:
    return lambda pairs: index.term_rows(pairs.words)[pairs.places]


def sketch_similarity(
    index: StoredIndex,
    name: str,
    compare: Callable[[csr_array, csr_array], Floats] = shared_share,
    salience: bool = True,
) -> Similarity:
    """A collocate weighs its MI, times ln(count + 1) if `salience`, as in early word sketches."""
    sketcher, wanted = Sketcher(index), index.labels.find_all(_SKETCH_RELATIONS[name])

    def weights(terms: Ints) -> csr_array:
        cells = sketcher.cells(terms)
        scores = (
            cells.mi
            * np.isin(cells.relations, wanted)
            * (np.log1p(cells.counts) if salience else 1)
        )
        return _sparse(cells.contexts, scores, len(index.counts("grammar").array("keys")))

    return CorpusSimilarity(_word_keys(index), weights, compare)


def _bag_of_words(index: StoredIndex) -> Similarity:
    counts = index.counts("sentence")

    def weights(terms: Ints) -> csr_array:
        contexts, joint = counts.of_terms(terms)
        return _sparse(
            contexts, np.log(counts.lift(terms, contexts, joint)), len(counts.array("keys"))
        )

    return CorpusSimilarity(_word_keys(index), weights, cosine)


def _relational(index: StoredIndex) -> Similarity:
    """The two keys are the patterns from head to modifier, and those from modifier to head."""
    counts = index.counts("joins")

    def keys(pairs: Pairs) -> Ints:
        terms, labels = (
            index.term_rows(pairs.words)[pairs.places],
            index.labels.find_all(pairs.words)[pairs.places],
        )
        return np.where((terms[:, ::-1] >= 0) & (labels >= 0), (terms[:, ::-1] << 32) + labels, -1)

    def weights(keys: Ints) -> csr_array:
        cells = counts.cells_with_word(keys >> 32, keys & 0xFFFFFFFF)
        patterns = Ragged(cells.offsets, counts.relations(counts.by_term[0].values[cells.values]))
        return _sparse(
            patterns, np.log1p(counts.by_term[1][cells.values].astype(float)), len(index.labels)
        )

    return CorpusSimilarity(keys, weights, cosine)


def similarity_named(name: str, lexicon: Lexicon, index: StoredIndex) -> Similarity:
    if name in _SKETCH_RELATIONS:
        return sketch_similarity(index, name)
    if name == "bag-of-words":
        return _bag_of_words(index)
    if name == "relational":
        return _relational(index)
    measure, _, disambiguated = name.partition("-")
    # The paper took its information content from the unsmoothed Brown counts.
    return WordNetSimilarity(
        Measure(lexicon, measure, "brown"), Ranker(index) if disambiguated else None
    )
