"""Finds compounds in parsed text."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import polars as pl

from hornbill.arrays import Array
from hornbill.corpus.tokens import Tokens
from hornbill.knowledge import Knowledge
from hornbill.lexicon.morphology import is_common_noun, lemma
from hornbill.structure.function_words import FUNCTION_WORDS
from hornbill.structure.limits import MAX_WORDS
from hornbill.structure.splitter import Splitter

_BINDING = ("compound", "nn", "NMOD", "nmod", "amod")
_SUBJECT = ("nsubj", "nsubjpass", "nsubj:pass", "csubj", "expl", "SBJ")
_ALIKE = 0.3  # Heads that share a modifier are near in meaning: storage and treatment.
_SHORTEST_CLOSED = 6


@dataclass(frozen=True, slots=True)
class Mention:
    """Tokens `first` to `last`. `text` leaves out a first head that shares its modifier."""

    first: int
    last: int
    text: str


class Finder:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._splitter = Splitter(knowledge)
        self._is_closed: dict[str, bool] = {}
        self._is_ordinary = lru_cache(1 << 17)(self._is_ordinary_noun)

    def find(self, tokens: Tokens) -> list[Mention]:
        """In the order of the text."""
        table = tokens.table
        written = (table["form"] + table["space"].replace_strict({True: " ", False: ""}, return_dtype=pl.String)).to_list()
        is_head, is_modifier = self._nouns(tokens)
        chains = self._chains(tokens, is_head, is_modifier)
        mentions = [Mention(first, last, "".join(written[first : last + 1]).strip()) for first, last in chains]
        is_free = is_head.copy()
        for first, last in chains:
            is_free[first : last + 1] = False
        for first, last, other in self._shared(tokens, chains, is_free):
            mentions.append(Mention(first, other, "".join([*written[first:last], written[other]]).strip()))
        mentions += [Mention(at, at, written[at].strip()) for at in self._closed(tokens, is_free)]
        return sorted(mentions, key=lambda mention: (mention.first, mention.last))

    def _nouns(self, tokens: Tokens) -> tuple[Array, Array]:
        """Which tokens can be a head, and which a modifier. A name can be neither."""
        forms = tokens.table["form"]
        is_word = forms.str.contains(r"^\p{L}[\w&-]*$").to_numpy() & ~tokens.has("lemma", *FUNCTION_WORDS)
        is_head = tokens.has("pos", "NOUN") & is_word
        is_modifier = is_head | (tokens.table["nouny"].fill_null(False).to_numpy() & is_word)
        names = np.flatnonzero(tokens.has("pos", "PROPN") & is_word)
        opens = tokens.table["opens"].to_numpy()
        for at, form in zip(names.tolist(), forms.gather(names), strict=True):
            is_head[at] = form.islower() and self._is_ordinary(form)
            is_abbreviation = form.upper() == form or "-" in form
            is_modifier[at] = is_abbreviation or form.islower() or (opens[at] and self._is_ordinary(form.lower()))
        return is_head, is_modifier

    def _is_ordinary_noun(self, word: str) -> bool:
        lexicon = self._knowledge.lexicon
        return is_common_noun(lexicon, lemma(lexicon, word))

    def _chains(self, tokens: Tokens, is_head: Array, is_modifier: Array) -> list[tuple[int, int]]:
        """Runs of nouns, each of which but the last modifies a later one."""
        heads, sentences, size = tokens.heads, tokens.sentences, len(tokens)
        places = np.arange(size)
        is_hyphen = tokens.has("form", "-", "‐", "‑") & ~tokens.table["space"].to_numpy()
        following = np.minimum(places + 1 + np.roll(is_hyphen, -1), size - 1)
        binds = is_modifier & tokens.has("dep", *_BINDING) & (heads >= following) & (following > places)
        binds &= is_modifier[following] & (sentences[following] == sentences)
        binds &= ~self._lacks_comma(tokens)
        chains, end = [], -1
        for first in np.flatnonzero(binds).tolist():
            if first > end:
                run = [first]
                while binds[run[-1]]:
                    run.append(int(following[run[-1]]))
                end = run[-1]
                while run and not is_head[run[-1]]:
                    run.pop()
                if 1 < len(run) <= MAX_WORDS and any(heads[at] <= run[-1] for at in run[:-1]):
                    chains.append((first, run[-1]))
        return chains

    @staticmethod
    def _lacks_comma(tokens: Tokens) -> Array:
        """Nouns that end an opening phrase: *After the storm villagers rebuilt the bridge*.

        Read as a compound, the two nouns leave the preposition or the main verb without its own.
        """
        heads, sentences = tokens.heads, tokens.sentences
        places, size = np.arange(len(tokens)), len(tokens)
        starts = np.flatnonzero(tokens.table["opens"].to_numpy())
        opens_with_preposition = (tokens.has("pos", "ADP", "SCONJ") & ~tokens.has("lemma", "if", "because", "although", "while", "that", "when"))[starts][sentences]
        verbs = np.flatnonzero(tokens.has("pos", "VERB", "AUX") & ~tokens.has("dep", "amod"))
        first_verb = np.append(verbs, size)[np.searchsorted(verbs, starts)][sentences]
        is_clause = tokens.has("dep", *_SUBJECT)
        others = tokens.has("pos", "NOUN", "PROPN", "PRON", "NUM") & (places < first_verb - 2) & (heads != first_verb - 1) & (heads != first_verb - 2)
        commas = tokens.has("form", ",") & (places < first_verb)
        has_subject_elsewhere = np.bincount(sentences, is_clause & (places > first_verb) & (heads[heads] == heads)) > 0
        is_plain = (np.bincount(sentences, others | commas) == 0) & ~has_subject_elsewhere
        marked: Array = opens_with_preposition & (places == first_verb - 2) & is_plain[sentences]
        return marked

    def _shared(self, tokens: Tokens, chains: list[tuple[int, int]], is_free: Array) -> list[tuple[int, int, int]]:
        """Bare nouns listed after a chain's head that plausibly take its modifier too."""
        is_joint = tokens.has("lemma", "and", "or", ",", "/", "&")
        is_conjunct = is_free & tokens.has("dep", "conj", "COORD") & np.roll(is_joint, 1)
        lemmas, found = tokens.table["lemma"], []
        for first, last in chains:
            at = last + 1
            while at < len(tokens) and (is_joint[at] or (is_conjunct[at] and tokens.heads[at] >= last)):
                if not is_joint[at] and self._can_share(lemmas[last - 1], lemmas[last], lemmas[at]):
                    found.append((first, last, at))
                at += 1
        return found

    def _can_share(self, modifier: str, head: str, other: str) -> bool:
        index, vectors = self._knowledge.index, self._knowledge.vectors
        rows = vectors.vocabulary.find_all([modifier, head, other])
        is_attested = bool(index.term_rows([f"{modifier} {other}"])[0] >= 0)
        if is_attested or (rows < 0).any():
            return is_attested
        first, second, third = vectors.listed(rows)
        return bool(third @ second > max(_ALIKE, third @ first + 0.1))

    def _closed(self, tokens: Tokens, is_free: Array) -> list[int]:
        places = np.flatnonzero(is_free & (tokens.table["form"].str.len_chars() >= _SHORTEST_CLOSED).to_numpy())
        words = tokens.table["form"].gather(places).str.to_lowercase().to_list()
        known = self._is_closed = self._is_closed if len(self._is_closed) < 500_000 else {}
        new = [word for word in set(words) if word not in known and len(word) < 40]
        known.update(zip(new, (bool(s and s.is_modifier_head) for s in self._splitter.split(new)), strict=True))
        return [at for at, word in zip(places.tolist(), words, strict=True) if known.get(word)]
