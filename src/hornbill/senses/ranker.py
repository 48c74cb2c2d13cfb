"""`best`: a trained ranker that weighs all the evidence for each sense."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from hornbill.arrays import Array, Floats, Ints, dot_at
from hornbill.corpus.index import StoredIndex
from hornbill.knowledge import Knowledge
from hornbill.memo import WordMemo
from hornbill.network import Network, shipped_weights
from hornbill.pairs import HEAD, MODIFIER, Pairs
from hornbill.senses.candidates import Candidates
from hornbill.senses.choice import Choice
from hornbill.senses.confidence import Confidence
from hornbill.senses.reasons import reasons
from hornbill.words import Words

# Each use of a compound in a user's corpus adds less than the last, and beyond these, nothing.
_ENOUGH_USES = 9
_MOST_CERTAIN = 0.995  # Even a word's only sense may be the wrong one.


@dataclass(frozen=True)
class Habits:
    """How senses are used in compounds: how often in each role, and with what kind of partner."""

    entries: Ints
    """Ascending. A last entry, beyond all others, has zeros and stands for those not here."""
    counts: Floats
    """As a modifier, as a head, and as the head of WordNet's own compounds."""
    partners: Array
    scales: Floats

    def evidence(self, candidates: Candidates) -> list[Array]:
        slots = candidates.inventories
        at = np.searchsorted(self.entries, slots.values)
        at[self.entries[at] != slots.values] = -1
        counts = self.counts[at].astype(np.float64)
        in_role = counts[np.arange(len(at)), candidates.slot_roles]
        columns = []
        for count in (in_role, counts[:, MODIFIER] + counts[:, HEAD], counts[:, 2]):
            total = slots.reduce(np.add, count)[slots.owners]
            share = (count + 0.5 / slots.lengths[slots.owners]) / (total + 0.5)
            columns += [np.log(share) / 2, np.log1p(count), np.log1p(total) / 2]
        usual = self.partners[at] * self.scales[at, None]
        fit = dot_at(usual, candidates.slots, candidates.pairs.words.vectors, candidates.partners)
        return [column[candidates.slots] for column in columns] + candidates.with_lead(fit)


def features(evidence: Mapping[str, list[Array]]) -> Floats:
    return np.array([column for columns in evidence.values() for column in columns], float).T


def partner_inputs(words: Words) -> Floats:
    return np.hstack([10 * words.vectors, 10 * words.usual_senses])


class Ranker:
    """With a user's index, that corpus's sentences count as a context for each constituent."""

    def __init__(
        self, index: StoredIndex | None = None, confidence: Confidence | None = None
    ) -> None:
        self._confidence = confidence or Confidence.shipped()
        self.store = store = shipped_weights("senses")
        self._index = (
            index if index and not index.is_built_in and "sentence" in index.kinds else None
        )
        self._habits = Habits(
            *(store[name] for name in ("entries", "counts", "partners", "scales"))
        )
        self._network = Network.load(store)
        self._of_partner, self._wishes = Network.load(store, "of-partner-"), WordMemo()

    def choose(self, pairs: Pairs, explain: bool = False) -> list[Choice]:
        candidates = Candidates(pairs)
        evidence = candidates.evidence() | {"habits": self._habits.evidence(candidates)}
        inputs = features(evidence)
        extra = self._extra_evidence(candidates)
        scores = self._network(inputs)[:, 0] + sum(extra.values())
        items = candidates.items
        # A score of zero stands for a sense that WordNet lacks.
        mass = items.reduce(np.add, np.exp(scores))
        order = np.lexsort((-scores.round(8), items.owners))
        ranked = self._confidence(
            items, items.softmax(self.store.about["sharpness"] * scores)[order]
        )
        entries = candidates.entries[order].tolist()
        shares = (ranked * np.minimum(mass / (mass + 1), _MOST_CERTAIN)[items.owners]).tolist()
        bounds = items.offsets.tolist()
        choices = [
            Choice(entries[start:end], shares[start:end])
            for start, end in zip(bounds, bounds[1:], strict=False)
        ]
        if explain:
            for item, choice in enumerate(choices):
                if len(choice.entries) > 1:
                    rivals = order[bounds[item] : bounds[item] + 2]
                    choice.evidence = reasons(
                        candidates, rivals, self._leads(evidence, inputs, extra, rivals)
                    )
        return choices

    def _extra_evidence(self, candidates: Candidates) -> dict[str, Floats]:
        """Terms that are added to the network's score."""
        pairs, about = candidates.pairs, self.store.about
        wishes = self._wishes.rows(pairs.words, partial(self._wishes_of, pairs.knowledge))
        wishes = wishes.reshape(2 * len(pairs.words), -1)
        asking = 2 * candidates.partners + candidates.roles
        extra = {"partner": 10 * candidates.closeness(wishes[:, :-1], asking) + wishes[asking, -1]}
        if any(pair.context for pair in pairs.pairs):
            topics = pairs.knowledge.topics(
                [pair.context for pair in pairs.pairs], [pair[:2] for pair in pairs.pairs]
            )
            extra["sentence"] = about["context_weight"] * candidates.advantage(
                topics, candidates.rows
            )
        if self._index:
            # The compound's own sentences or, where the corpus has none, the word's.
            terms = self._index.term_rows([*pairs.spellings, *pairs.words])
            topics = pairs.knowledge.company(self._index, terms)
            words = len(pairs) + candidates.slot_words[candidates.slots]
            which = np.where(
                np.asarray(topics.any(axis=1))[candidates.rows], candidates.rows, words
            )
            uses = self._index.frequencies(terms[: len(pairs)])
            sentences = np.sqrt(np.clip(uses, 1, _ENOUGH_USES))[candidates.rows]
            extra["field"] = (
                about["context_weight"] * sentences * candidates.advantage(topics, which)
            )
        return extra

    def _wishes_of(self, knowledge: Knowledge, lemmas: list[str]) -> Floats:
        """What each word asks of its partner's sense, in each role: a direction, then a bias."""
        wanted = self._of_partner(partner_inputs(Words(knowledge, lemmas)))
        offered = self.store["of-sense"]
        wishes: Floats = wanted.reshape(-1, offered.shape[1]) @ offered.T
        return wishes.reshape(len(lemmas), -1)

    def _leads(
        self,
        evidence: Mapping[str, list[Array]],
        inputs: Floats,
        extra: Mapping[str, Floats],
        rivals: Ints,
    ) -> dict[str, float]:
        """What the winner would lose if it had the runner-up's evidence of each kind."""
        winner, runner_up = inputs[rivals]
        kinds = np.repeat(list(evidence), [len(columns) for columns in evidence.values()])
        swapped = np.array(
            [winner, *(np.where(kinds == kind, runner_up, winner) for kind in evidence)]
        )
        scores = self._network(swapped)[:, 0]
        leads = dict(zip(evidence, (scores[0] - scores[1:]).tolist(), strict=True))
        for kind, values in extra.items():
            leads[kind] = leads.get(kind, 0) + float(values[rivals[0]] - values[rivals[1]])
        return {kind: self.store.about["sharpness"] * lead for kind, lead in leads.items()}
