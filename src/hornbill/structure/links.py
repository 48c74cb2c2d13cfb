"""Which neighbouring words belong to one noun compound.

A corpus's own trees are trusted. A small parser's are only evidence, to be weighed with what is
known of the words: it often takes a modifier for an adjective, a verb or a name.
"""

from functools import cached_property, lru_cache

import numpy as np

from hornbill.arrays import Array, Floats, Ints, row_dot
from hornbill.corpus.tokens import Tokens
from hornbill.knowledge import Knowledge
from hornbill.lexicon.morphology import lemma
from hornbill.network import Network, shipped_weights
from hornbill.structure.function_words import FUNCTION_WORDS

_TAGS = "NOUN PROPN ADJ VERB AUX DET ADP PUNCT NUM CCONJ PRON PART".split()
_LABELS = "compound amod nmod nsubj dobj pobj ROOT conj appos npadvmod attr".split()
_ERAS = ("AD", "BC", "BCE", "CE")
_SUBJECT = ("nsubj", "nsubjpass", "csubj", "expl")
_SHAPES = ("[A-ZÀ-Þ].*", r"[A-ZÀ-Þ\d&-]+", r".*\d.*", ".", ".*s", ".*ing")
_VECTOR_WIDTH = 32
_LOG_ODDS_NEEDED = -0.4  # A little under even odds gives the best F1.


def is_word(tokens: Tokens) -> Array:
    spelled = tokens.form.matches(r"[^\W\d_][\w&-]*")
    words: Array = spelled & ~tokens.lemma.is_in(*FUNCTION_WORDS) & ~tokens.form.is_in(*_ERAS)
    return words


def neighbours(tokens: Tokens) -> tuple[Ints, Ints]:
    """Words with only a space or a hyphen between them, of which one at least is tagged a noun."""
    size, words = len(tokens), is_word(tokens) & tokens.pos.is_in("NOUN", "PROPN", "ADJ", "VERB")
    is_hyphen = tokens.form.is_in("-", "‐", "‑") & ~tokens.space
    left = np.flatnonzero(words[: size - 1])
    right = np.minimum(left + 1 + is_hyphen[left + 1], size - 1)
    nouns = tokens.pos.is_in("NOUN", "PROPN")
    keep = (
        words[right]
        & (nouns[left] | nouns[right])
        & (tokens.sentences[left] == tokens.sentences[right])
    )
    return left[keep], right[keep]


def links_in_trees(tokens: Tokens, left: Ints, right: Ints) -> Array:
    nouns = tokens.pos.is_in("NOUN")
    modifies = tokens.dep.is_in("compound", "nn", "NMOD")[left] & (tokens.heads[left] >= right)
    linked: Array = nouns[left] & nouns[right] & modifies & nouns[tokens.heads[left]]
    return linked


class Linker:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._word_facts = lru_cache(1 << 17)(self._look_up)

    @cached_property
    def _network(self) -> Network:
        return Network.load(shipped_weights("links"))

    def links(self, tokens: Tokens) -> tuple[Ints, Ints]:
        left, right = neighbours(tokens)
        if not len(left):
            return left, right
        if tokens.has_own_trees:
            linked = links_in_trees(tokens, left, right)
        else:
            scores = self._network(self.features(tokens, left, right))
            linked = (scores[:, 1] - scores[:, 0] > _LOG_ODDS_NEEDED) | self._is_plain(
                tokens, left, right
            )
            linked &= ~_lacks_comma(tokens)[left]
        return left[linked], right[linked]

    def _is_plain(self, tokens: Tokens, left: Ints, right: Ints) -> Array:
        """Kinds that the treebank has too few of to learn: *IL-2 receptor*, *olive oil*."""
        lexicon = self._knowledge.lexicon
        modifies = (tokens.heads[left] == right) & tokens.pos.is_in("NOUN")[right]
        plain: Array = modifies & tokens.form.take(left).matches(r"[A-Z]+-?\d+")
        # A bare verb cannot be a subject, so it is a noun: *the door handle broke*.
        is_mistagged = tokens.tag.is_in("VB", "VBP") & tokens.dep.is_in("nsubj", "nsubjpass")
        plain |= tokens.tag.is_in("NN")[left] & is_mistagged[right]
        for at in np.flatnonzero(modifies & tokens.nouny[left]).tolist():
            modifier, head = tokens.lemma[left[at]], tokens.lemma[right[at]]
            plain[at] = f"{modifier} {head}" in lexicon and lexicon.tag_count(modifier, "a") <= 2
        return plain

    def features(self, tokens: Tokens, left: Ints, right: Ints) -> Floats:
        heads, size = tokens.heads, len(tokens)
        forms = tokens.form.take(np.append(left, right)).map(str.lower)
        which = forms.codes.reshape(2, -1)
        lemmas, facts = zip(*map(self._word_facts, forms.strings), strict=True)
        index, vectors = self._knowledge.index, self._knowledge.vectors
        rows = vectors.vocabulary.find_all(lemmas)
        directions = vectors.listed(rows) * (rows >= 0)[:, None]
        of_words = np.column_stack([facts, rows >= 0, 3 * directions[:, :_VECTOR_WIDTH]])
        spellings = [f"{lemmas[first]} {lemmas[second]}" for first, second in which.T.tolist()]
        tags = np.column_stack(
            [tokens.pos.is_in(tag) for tag in _TAGS]
            + [tokens.form.matches(shape) for shape in _SHAPES]
        )
        labels = np.column_stack([tokens.dep.is_in(label) for label in _LABELS])
        before, after = np.maximum(left - 1, 0), np.minimum(right + 1, size - 1)
        has_before = tokens.sentences[before] == tokens.sentences[left]
        has_after = (tokens.sentences[after] == tokens.sentences[left]) & (after > right)
        columns = [
            *(tags[at] for at in (left, right)),
            tags[before] * (has_before & (before < left))[:, None],
            tags[after] * has_after[:, None],
            *(labels[at] for at in (left, right)),
            *(of_words[side] for side in which),
            tokens.nouny[left],
            heads[left] == right,
            heads[left] > right,
            heads[right] == left,
            right - left > 1,
            tokens.opens[left],
            np.log1p(index.frequencies(index.term_rows(spellings))) / 2,
            [spelling in self._knowledge.lexicon for spelling in spellings],
            3 * row_dot(directions[which[0]], directions[which[1]]),
        ]
        return np.column_stack(columns).astype(np.float32)

    def _look_up(self, form: str) -> tuple[str, list[float]]:
        """A word's noun lemma, and how far it is a noun, an adjective, a verb and a name."""
        lexicon = self._knowledge.lexicon
        bases = {pos: lemma(lexicon, form, pos) for pos in "nav"}
        sizes = [
            size
            for pos, base in bases.items()
            for size in (len(lexicon.entries(base, pos)), lexicon.tag_count(base, pos))
        ]
        synsets = lexicon.synsets(bases["n"])
        names = sum(lexicon.is_name(bases["n"], synset) for synset in synsets) / max(
            len(synsets), 1
        )
        return bases["n"], [*(np.log1p(sizes) / 2).tolist(), names, bases["n"] != form]


def _lacks_comma(tokens: Tokens) -> Array:
    """Nouns that end an opening phrase: *After the storm villagers rebuilt the bridge*.

    Read as one compound, the two nouns before the verb would leave it without a subject.
    """
    heads, sentences, places = tokens.heads, tokens.sentences, np.arange(len(tokens))
    starts = np.flatnonzero(tokens.opens)
    is_preposition = tokens.pos.is_in("ADP") & ~tokens.lemma.is_in(
        "if", "because", "although", "while", "that", "though", "unless", "whereas"
    )
    verbs = np.flatnonzero(tokens.pos.is_in("VERB", "AUX") & ~tokens.dep.is_in("amod"))
    verb = np.append(verbs, len(tokens))[np.searchsorted(verbs, starts)][sentences]
    other_noun = (
        tokens.pos.is_in("NOUN", "PROPN", "PRON", "NUM") & (places < verb - 2) & (heads < verb - 2)
    )
    comma = tokens.form.is_in(",") & (places < verb)
    later_subject = tokens.dep.is_in(*_SUBJECT) & (places > verb) & (heads[heads] == heads)
    is_plain = np.bincount(sentences, other_noun | comma | later_subject) == 0
    marked: Array = (is_preposition[starts] & is_plain)[sentences] & (places == verb - 2)
    return marked
