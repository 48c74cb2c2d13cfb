"""`category-builder`: the method of Schackow, Conrad and Plag (2022).

The compound and one constituent are the seeds, and the constituent's best-scoring synonym wins.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hornbill.corpus.index import StoredIndex
from hornbill.distribution.appmi import Appmi
from hornbill.distribution.category_builder import best_first, focus
from hornbill.lexicon.wordnet import Lexicon
from hornbill.pairs import Pairs
from hornbill.senses.choice import Choice
from hornbill.senses.synonyms import choose_by_synonym, synonyms_of

_ENOUGH_OCCURRENCES = 5
_CONTEXTS_SHOWN = 4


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

    def _choose(self, lexicon: Lexicon, word: str, compound: str, explain: bool) -> Choice:
        synonyms = synonyms_of(lexicon, word, compound)
        rows = self.index.term_rows([compound, word, *synonyms])
        seeds, known = rows[: 1 + self.constituent_as_seed].tolist(), np.flatnonzero(rows[2:] >= 0)
        names = [list(synonyms)[at] for at in known]
        shares, contexts = [], []
        for kind in self.kinds:
            association = Appmi(self.index.counts(kind), self.k)
            shared = focus(association, seeds, self.rho)
            shares.append(
                association.pull_between(rows[2:][known], shared.contexts) * shared.weights
            )
            contexts += [(kind, context) for context in shared.contexts.tolist()] if explain else []
        by_context = np.hstack(shares)
        choice = choose_by_synonym(
            lexicon, word, synonyms, dict(zip(names, by_context.sum(axis=1), strict=True))
        )
        if choice.synonym and self.index.frequencies(rows[:1])[0] < _ENOUGH_OCCURRENCES:
            choice.flags = ("little_evidence",)
        if choice.synonym and explain:
            own = by_context[names.index(choice.synonym)]
            shown = [
                self.index.describe(*contexts[at])
                for at in best_first(own, _CONTEXTS_SHOWN)
                if own[at] > 0
            ]
            choice.evidence = [
                f"{word}: the synonym '{choice.synonym}' wins, through the contexts {'; '.join(shown)}"
            ]
        return choice
