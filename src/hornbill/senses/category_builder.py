"""`category-builder`: the method of Schackow, Conrad and Plag (2022).

The compound and one constituent are the seeds, and the constituent's best-scoring synonym wins.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hornbill.arrays import Floats
from hornbill.corpus.index import StoredIndex
from hornbill.distribution.appmi import Appmi
from hornbill.distribution.category_builder import Focus, focus
from hornbill.distribution.reasons import contributions, weightiest
from hornbill.lexicon.wordnet import Lexicon
from hornbill.pairs import Pairs
from hornbill.senses.choice import Choice
from hornbill.senses.synonyms import choose_by_synonym, synonyms_of

_ENOUGH_OCCURRENCES = 5


@dataclass(frozen=True)
class CategoryBuilder:
    index: StoredIndex
    rho: float = 1.5
    k: float = 5.0
    kinds: Sequence[str] = ("dependency",)
    constituent_as_seed: bool = True

    def choose(self, pairs: Pairs, explain: bool = False) -> list[Choice]:
        return [
            self._choose(pairs.knowledge.lexicon, word, spelling, explain)
            for pair, spelling in zip(pairs.pairs, pairs.spellings, strict=True)
            for word in pair[:2]
        ]

    def shares(
        self, word: str, compound: str, candidates: Sequence[str]
    ) -> tuple[list[str], Floats, list[Focus]]:
        """The candidates that the corpus has, what each context adds to each, and the contexts."""
        rows = self.index.term_rows([compound, word, *candidates])
        seeds, known = rows[: 1 + self.constituent_as_seed].tolist(), np.flatnonzero(rows[2:] >= 0)
        associations = [Appmi(self.index.counts(kind), self.k) for kind in self.kinds]
        foci = [focus(association, seeds, self.rho) for association in associations]
        return (
            [candidates[at] for at in known.tolist()],
            contributions(associations, foci, rows[2:][known]),
            foci,
        )

    def _choose(self, lexicon: Lexicon, word: str, compound: str, explain: bool) -> Choice:
        synonyms = synonyms_of(lexicon, word, compound)
        names, shares, foci = self.shares(word, compound, list(synonyms))
        choice = choose_by_synonym(
            lexicon, word, synonyms, dict(zip(names, shares.sum(axis=1), strict=True))
        )
        if choice.synonym is None:
            return choice
        if self.index.frequencies(self.index.term_rows([compound]))[0] < _ENOUGH_OCCURRENCES:
            choice.flags = ("little_evidence",)
        if explain:
            shown = weightiest(self.index, self.kinds, foci, shares[[names.index(choice.synonym)]])[
                0
            ]
            choice.evidence = [
                f"{word}: the synonym '{choice.synonym}' wins, "
                f"through the contexts {'; '.join(shown)}"
            ]
        return choice
