"""Plain readings of a compound: the head, a link such as *made from*, and the modifier."""

from __future__ import annotations

import re
from functools import cached_property

import numpy as np

from hornbill.arrays import Floats, Ints
from hornbill.corpus.index import StoredIndex
from hornbill.lexicon.morphology import plural
from hornbill.lexicon.wordnet import Lexicon
from hornbill.network import Layer, shipped_weights
from hornbill.pairs import HEAD, MODIFIER, Pairs
from hornbill.relations.stored import shipped_classifier

FORMS = ("M", "Ms", "a M", "the M")


class Paraphraser:
    """Shares its hidden layer with the `tratz` model, whose relation it must agree with."""

    def __init__(self, index: StoredIndex) -> None:
        self._index = index
        self._store = store = shipped_weights("paraphrases")
        self._links: list[str] = store.about["links"]
        self._relation = shipped_classifier("tratz")
        self._link_scores, self._form_scores = (
            Layer(store["link-scores"]),
            Layer(store["form-scores"]),
        )

    def paraphrase(self, pairs: Pairs, written: list[tuple[str, str]], top: int) -> list[list[str]]:
        hidden = pairs.shared(self._relation.activations)
        relations = self._relation.network.output(hidden).argmax(axis=1)
        scores = (
            self._link_scores(hidden) + self._store["agreement"][relations] + self._attested(pairs)
        )
        best = np.argsort(-scores, axis=1)[:, :top] if top > 1 else scores.argmax(axis=1)[:, None]
        forms = (self._form_scores(hidden)[:, None] + self._store["link-forms"][best]).argmax(
            axis=2
        )
        lexicon = pairs.knowledge.lexicon
        return [
            [
                f"{head} {self._links[link]} {noun_phrase(lexicon, modifier, FORMS[form])}"
                for link, form in zip(links, shapes, strict=True)
            ]
            for (modifier, head), links, shapes in zip(
                written, best.tolist(), forms.tolist(), strict=True
            )
        ]

    @cached_property
    def _links_by_pattern(self) -> list[tuple[Ints, Ints]]:
        """For each direction, the index's labels that match a link, and those links."""
        found = []
        for patterns in self._store.about["patterns"]:
            labels = self._index.labels.find_all([pattern for pattern, _ in patterns])
            found.append(
                (labels[labels >= 0], np.array([link for _, link in patterns], int)[labels >= 0])
            )
        return found

    def _attested(self, pairs: Pairs) -> Floats:
        """A bonus for each link that joins the two nouns in the corpus."""
        seen = np.zeros((len(pairs), len(self._links)))
        if "joins" not in self._index.kinds:
            return seen
        counts = self._index.counts("joins")
        terms, words = self._index.term_rows(pairs.words), self._index.labels.find_all(pairs.words)
        for first, (labels, links) in zip((HEAD, MODIFIER), self._links_by_pattern, strict=True):
            cells = counts.cells_with_word(
                terms[pairs.places[:, first]], words[pairs.places[:, 1 - first]]
            )
            which, matched = np.nonzero(
                counts.relations(counts.by_term[0].values[cells.values])[:, None] == labels
            )
            np.add.at(
                seen, (cells.owners[which], links[matched]), counts.by_term[1][cells.values[which]]
            )
        bonus: Floats = np.log1p(np.minimum(seen, 4)) * self._store["corpus-weights"]
        return bonus


def noun_phrase(lexicon: Lexicon, noun: str, form: str) -> str:
    if form == "Ms":
        return plural(lexicon, noun)
    if form == "a M" and not re.search(r"[^su]s$", noun):
        starts_with_vowel = re.match(
            r"(?!uni[^mn]|us[eu]|eu|one|ut[ie]|ur[ai])[aeiou]|hour|hon[eo][sru]|heir", noun
        )
        return f"{'an' if starts_with_vowel else 'a'} {noun}"
    return f"the {noun}" if form == "the M" else noun
