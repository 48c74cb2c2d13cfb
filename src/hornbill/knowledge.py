"""What hornbill knows before it sees a compound: WordNet, the vectors and the built-in index."""

import re
from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np

from hornbill.arrays import Array, Floats, Ints, Ragged, unit
from hornbill.corpus.index import StoredIndex
from hornbill.lexicon.morphology import lemma
from hornbill.lexicon.wordnet import Lexicon
from hornbill.vectors import SENSE_WIDTH, shared_vectors

_COMMON_RANK = 400  # A word of this rank in frequency counts half in a sentence's topic.
_COMPANIONS = 40
_NOT_WORD = re.compile(r"\W+")


class Knowledge:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.vectors = shared_vectors()
        self._gloss = cache(self._read_gloss)

    @cached_property
    def index(self) -> StoredIndex:
        return StoredIndex.open()

    def entries(self, words: Sequence[str], pos: str = "n") -> Ragged:
        """Each word's senses of one part of speech, as entries of the lexicon."""
        found = [self.lexicon.entries(word, pos) for word in words]
        starts = np.array([entries.start for entries in found], np.int64)
        return Ragged.of_spans(starts, np.array([len(entries) for entries in found], np.int64))

    def usage(self, entries: Ragged) -> Floats:
        """Each sense's share of its word's uses, from tag counts and sense order."""
        weights = self.lexicon.tag_counts[entries.values] + 1 / (1 + entries.ranks)
        shares: Floats = weights / entries.reduce(np.add, weights)[entries.owners]
        return shares

    def sense_vectors(self, entries: Ints) -> Floats:
        return self.vectors.senses(self.lexicon.senses.values[entries])

    def mentions(self, synsets: Ints, words: Sequence[str]) -> Array:
        """Whether each synset's names or definition have its word, or the word with a final s."""
        glosses = zip(map(self._gloss, synsets.tolist()), words, strict=True)
        return np.array([word in gloss and _has_word(gloss, word) for gloss, word in glosses], bool)

    def _read_gloss(self, synset: int) -> str:
        lexicon = self.lexicon
        return f" {' '.join(lexicon.lemmas(synset))} {lexicon.definitions[synset]} ".lower()

    def topics(self, sentences: Sequence[str], leaving_out: Sequence[tuple[str, ...]]) -> Floats:
        """What each sentence is about, as a direction among the senses; zero for no sentence."""
        known = self.vectors.vocabulary.rows
        bags = []
        for sentence, skipped in zip(sentences, leaving_out, strict=True):
            bases = (lemma(self.lexicon, word) for word in re.findall("[a-z]+", sentence.lower()))
            bags.append([known[base] for base in bases if base in known and base not in skipped])
        words = Ragged.of(bags)
        return self._blend(words, np.ones(len(words.values)))

    def company(self, index: StoredIndex, terms: Ints) -> Floats:
        """The same for the nouns that keep each term company in a corpus's sentences."""
        counts = index.counts("sentence")
        contexts, joint = counts.of_terms(terms)
        surprise = np.log(counts.lift(terms, contexts, joint))
        weights = np.sqrt(joint) * np.maximum(surprise, 0.1)
        best = np.lexsort((-weights, contexts.owners))[contexts.ranks < _COMPANIONS]
        labels, which = np.unique(counts.words(contexts.values[best]), return_inverse=True)
        rows = self.vectors.vocabulary.find_all([index.labels[label] for label in labels.tolist()])[
            which
        ]
        words = Ragged.of_lengths(np.minimum(contexts.lengths, _COMPANIONS), rows)
        return self._blend(words, weights[best] * (rows >= 0))

    def _blend(self, words: Ragged, weights: Floats) -> Floats:
        rows, which = np.unique(words.values, return_inverse=True)
        ranks = self.vectors.store["word-ranks"][words.values] + 1
        weights = (weights * ranks / (ranks + _COMMON_RANK)).astype(np.float32)
        return unit(words.weighted_sum(weights, self.vectors.listed(rows)[:, :SENSE_WIDTH], which))


def _has_word(text: str, word: str) -> bool:
    return f" {word} " in _NOT_WORD.sub(" ", f"{text} {text.replace('s ', ' ')}")


shared_knowledge = cache(Knowledge)
