"""Parsed tokens in one form, whichever format and label scheme they came in."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np

from hornbill.arrays import Array, Ints
from hornbill.corpus.column import Column
from hornbill.lexicon.morphology import is_mostly_noun
from hornbill.lexicon.morphology import lemma as lemma_of
from hornbill.lexicon.spelling import fold, tidy
from hornbill.lexicon.wordnet import Lexicon

# Penn and TreeTagger tags by their first letters; the longest match wins.
_UNIVERSAL = {
    "NNP": "PROPN", "NP": "PROPN", "NN": "NOUN", "V": "VERB", "MD": "AUX", "JJ": "ADJ",
    "RB": "ADV", "WRB": "ADV", "IN": "ADP", "RP": "ADP", "TO": "PART", "POS": "PART", "CC": "CCONJ",
    "CD": "NUM", "DT": "DET", "PDT": "DET", "WDT": "DET", "PRP": "PRON", "PP": "PRON", "WP": "PRON",
    "EX": "PRON", "UH": "INTJ", "SYM": "SYM", "$": "SYM", "FW": "X", "XX": "X", "ADD": "X",
}  # fmt: skip
_WORDNET_POS = {"NOUN": "n", "VERB": "v", "AUX": "v", "ADJ": "a"}


@dataclass(frozen=True, eq=False)
class Tokens:
    opens: Array
    """Whether a sentence starts with the token."""
    space: Array
    heads: Ints
    """A root is its own head."""
    form: Column
    tag: Column
    dep: Column
    pos: Column
    lemma: Column
    nouny: Array
    """What the parser called an adjective but is more likely a noun, as in *olive oil*."""
    has_own_trees: bool
    """Whether the trees came with the corpus, and not from a parser here."""

    @classmethod
    def of(
        cls,
        opens: Array,
        space: Array,
        heads: Ints,
        form: Column,
        tag: Column,
        dep: Column,
        pos: Column | None = None,
        lemma: Column | None = None,
        has_own_trees: bool = False,
    ) -> Tokens:
        """Fills in the universal tags and the lemmas, where the source has none."""
        pos = pos or tag.map(_universal)
        lexicon, words = None if lemma else Lexicon.open(), form
        if lemma:
            words = lemma.replaced(pos.is_in("PROPN") | lemma.is_in("_", "<unknown>"), form)
        pairs, which = np.unique(words.codes * len(pos.strings) + pos.codes, return_inverse=True)
        keys = (divmod(pair, len(pos.strings)) for pair in pairs.tolist())
        found = [_base(lexicon, words.strings[word], pos.strings[kind]) for word, kind in keys]
        lemma = Column([base for base, _ in found], which)
        nouny = np.array([is_nouny for _, is_nouny in found], bool)[which]
        helps = pos.is_in("VERB") & (dep.is_in("aux", "auxpass") | lemma.is_in("be"))
        pos = pos.replaced(helps, Column(["AUX"], np.zeros(len(heads), int)))
        return cls(opens, space, heads, form, tag, dep, pos, lemma, nouny, has_own_trees)

    def __len__(self) -> int:
        return len(self.heads)

    @cached_property
    def sentences(self) -> Ints:
        """The number of each token's sentence."""
        opened: Ints = np.cumsum(self.opens)
        return opened - 1

    @cached_property
    def written(self) -> list[str]:
        return with_spaces(self.form, self.space)

    @cached_property
    def sentence_texts(self) -> list[str]:
        return join_sentences(self.written, self.opens)


def with_spaces(form: Column, space: Array) -> list[str]:
    """Each token with the space that follows it, if one does."""
    return form.replaced(space, form.map(lambda text: f"{text} ")).tolist()


def join_sentences(written: list[str], opens: Array) -> list[str]:
    bounds = [*np.flatnonzero(opens).tolist(), len(written)]
    return ["".join(written[start:end]).rstrip() for start, end in pairwise(bounds)]


def _universal(tag: str) -> str:
    prefixes = (tag[:length] for length in (3, 2, 1))
    return next((_UNIVERSAL[prefix] for prefix in prefixes if prefix in _UNIVERSAL), "PUNCT")


@lru_cache(maxsize=1 << 18)
def _base(lexicon: Lexicon | None, word: str, pos: str) -> tuple[str, bool]:
    """The lemma, and whether it is `nouny`. Without a lexicon, the word is a lemma already."""
    plain = word.lower() if word.isascii() and word.isalnum() else fold(tidy(word))
    if lexicon is None or pos not in _WORDNET_POS:
        return plain, False
    base = lemma_of(lexicon, plain, _WORDNET_POS[pos])
    return base, pos == "ADJ" and is_mostly_noun(lexicon, base)
