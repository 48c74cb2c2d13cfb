"""Grammatical relations between tokens: the same from spaCy, Universal and CoNLL-2007 labels."""

import re
from functools import cached_property, lru_cache

import numpy as np
import polars as pl

from hornbill.arrays import Array, Ints
from hornbill.corpus.tokens import Tokens

type Pairs = tuple[Ints, Ints]  # Governors and their dependents.
_MAX_NAME_WORDS = 4


@lru_cache(maxsize=1 << 17)
def _is_spelled(word: str) -> bool:
    return bool(re.fullmatch(r"[\w.&' -]{1,60}", word)) and any(map(str.isalpha, word))


class Syntax:
    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.is_name = tokens.pos.is_in("PROPN")
        self.is_common = tokens.pos.is_in("NOUN")
        self.is_noun = self.is_name | self.is_common
        self.is_verb = tokens.pos.is_in("VERB")
        self.is_adjective = tokens.pos.is_in("ADJ")
        self._places = np.arange(len(tokens))
        self._name_words()
        # A name acts through one of its words, whichever the scheme made its head.
        self.heads = self._spokesman[tokens.heads]

    def _name_words(self) -> None:
        """Set `words` (lemmas, with names whole) and `is_term` (the tokens that count)."""
        tokens, heads = self.tokens, self.tokens.heads
        binds = tokens.dep.is_in("compound", "flat", "flat:name", "NMOD", "amod")
        capital = tokens.form.passes(lambda form: form[:1].isupper())
        part = self.is_name | (self.is_adjective & capital & tokens.lemma.is_in("new"))
        forward = binds & (heads > self._places) & self.is_name[heads]
        backward = binds & (heads < self._places) & self.is_name[heads]
        continues = part & np.roll(part, 1) & (np.roll(forward, 1) | backward)
        continues &= ~tokens.opens
        starts = np.flatnonzero(~continues)
        sizes = np.diff(starts, append=len(tokens))
        run = np.cumsum(~continues) - 1
        leaves_run = (run[heads] != run) | (heads == self._places)
        self._spokesman = np.maximum.reduceat(
            np.where(leaves_run, self._places, starts[run]), starts
        )[run]
        self.starts = starts[run]
        in_name = np.flatnonzero(sizes[run] > 1)
        lemmas = tokens.lemma.series
        names = (
            pl.DataFrame({"at": self._spokesman[in_name], "word": lemmas.gather(in_name)})
            .group_by("at", maintain_order=True)
            .agg(pl.col("word").str.join(" "))
        )
        self.words = lemmas.clone().scatter(names["at"], names["word"]) if len(names) else lemmas
        spelled = tokens.lemma.passes(_is_spelled)
        spelled[names["at"].to_numpy()] = [_is_spelled(name) for name in names["word"].to_list()]
        speaks = (self._spokesman == self._places) & (sizes[run] <= _MAX_NAME_WORDS)
        self.is_term = speaks & spelled & (self.is_noun | self.is_verb | self.is_adjective)

    def _arcs(self, governors: Array, dependents: Array, *labels: str) -> Pairs:
        wanted = (
            dependents & self.tokens.dep.is_in(*labels) & (governors & self.is_term)[self.heads]
        )
        found = np.flatnonzero(wanted & self.is_term & (self.heads != self._places))
        return self.heads[found], found

    @cached_property
    def subjects(self) -> Pairs:
        return self._arcs(self.is_verb, self.is_noun, "nsubj", "SBJ")

    @cached_property
    def objects(self) -> Pairs:
        return self._arcs(self.is_verb, self.is_noun, "dobj", "obj", "OBJ")

    @cached_property
    def passive_subjects(self) -> Pairs:
        return self._arcs(self.is_verb, self.is_noun, "nsubjpass", "nsubj:pass")

    @cached_property
    def clauses(self) -> Pairs:
        """Nouns and the verbs of their relative or participial clauses."""
        return self._arcs(self.is_noun, self.is_verb, "acl", "relcl", "acl:relcl")

    @cached_property
    def adjectives(self) -> Pairs:
        return self._arcs(self.is_noun, self.is_adjective, "amod", "NMOD")

    @cached_property
    def noun_modifiers(self) -> Pairs:
        before = self.heads > self._places
        return self._arcs(self.is_noun, self.is_noun & before, "compound", "nn", "NMOD")

    @cached_property
    def compounds(self) -> Pairs:
        """Common nouns and the noun modifier that a space or a hyphen joins to them."""
        nouny = self.tokens.nouny & (self.heads > self._places)
        heads, modifiers = np.hstack([self.noun_modifiers, self._arcs(self.is_noun, nouny, "amod")])
        hyphen = self.tokens.form.is_in("-")[modifiers + 1]
        keep = self.is_common[heads] & (heads - modifiers == 1 + hyphen)
        return heads[keep], modifiers[keep]

    @cached_property
    def conjuncts(self) -> Pairs:
        """Neighbours in a list, whether the scheme hangs each on the first or on the one before."""
        first = np.where(self.tokens.dep.is_in("conj", "COORD"), self.heads, self._places)
        for _ in range(6):
            first = first[first]
        members = np.flatnonzero(self.is_term)
        members = members[np.argsort(first[members], kind="stable")]
        left, right = members[:-1], members[1:]
        keep = (first[left] == first[right]) & (self.is_noun[left] == self.is_noun[right])
        return left[keep], right[keep]

    @cached_property
    def prepositions(self) -> tuple[Ints, Ints, Ints]:
        """Governors, their prepositions, and the nouns that these introduce."""
        is_preposition = self.tokens.pos.is_in("ADP") | self.tokens.lemma.is_in("to")
        below = np.flatnonzero(self.tokens.dep.is_in("pobj", "PMOD") & is_preposition[self.heads])
        is_oblique = self.tokens.dep.is_in("nmod", "obl", "obl:agent")
        markers = np.flatnonzero(
            self.tokens.dep.is_in("case") & is_preposition & is_oblique[self.heads]
        )
        prepositions = np.concatenate([self.heads[below], markers])
        nouns = np.concatenate([below, self.heads[markers]])
        governors = self.heads[self.heads[np.concatenate([below, markers])]]
        keep = (self.is_noun & self.is_term)[nouns] & self.is_term[governors] & (governors != nouns)
        return governors[keep], prepositions[keep], nouns[keep]
