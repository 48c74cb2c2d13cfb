"""What hornbill knows before it sees a compound: WordNet, the vectors and the built-in index."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache

import numpy as np

from hornbill.arrays import Floats, Ints, Ragged, unit
from hornbill.corpus.index import StoredIndex
from hornbill.lexicon.morphology import lemma
from hornbill.lexicon.wordnet import Lexicon
from hornbill.vectors import SENSE_WIDTH, shared_vectors

_COMMON_RANK = 400  # A word of this rank in frequency counts half in a sentence's topic.
_COMPANIONS = 40


class Knowledge:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.vectors = shared_vectors()
        self.gloss_words = lru_cache(maxsize=None)(self._gloss_words)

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

    def mentions(self, synset: int, word: str) -> bool:
        return f" {word} " in self.gloss_words(synset)

    def _gloss_words(self, synset: int) -> str:
        """The words of a synset's names and definition, less any final s, between spaces."""
        text = (
            f" {' '.join(self.lexicon.lemmas(synset))} {self.lexicon.definitions[synset]} ".lower()
        )
        return re.sub(r"\W+", " ", f"{text} {text.replace('s ', ' ')}")

    def topics(self, sentences: Sequence[str], leaving_out: Sequence[tuple[str, ...]]) -> Floats:
        """What each sentence is about, as a direction among the senses; zero for no sentence."""
        known = self.vectors.vocabulary.rows
        bags = []
        for sentence, skipped in zip(sentences, leaving_out, strict=True):
            bases = (lemma(self.lexicon, word) for word in re.findall("[a-z]+", sentence.lower()))
            bags.append([known[base] for base in bases if base in known and base not in skipped])
        words = Ragged.of(bags)
        return self._blend(words, np.ones(len(words.values)))

    def company(self, index: StoredIndex, spellings: Sequence[str]) -> Floats:
        """The same for the nouns that keep each term company in a corpus's sentences."""
        counts = index.counts("sentence")
        terms = index.term_rows(spellings)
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


shared_knowledge = cache(Knowledge)
