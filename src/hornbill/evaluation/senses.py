"""Scores a sense method on a gold table: by synset, and by the synonyms of Schackow et al."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl

from hornbill.arrays import Array
from hornbill.corpus.index import StoredIndex
from hornbill.errors import InputError, check_choice
from hornbill.evaluation.gold import read_pairs
from hornbill.evaluation.metrics import accuracy, calibration, kappa
from hornbill.evaluation.outcome import Outcome
from hornbill.knowledge import Knowledge
from hornbill.pairs import ROLES, Pair, Pairs
from hornbill.relations.model import was_seen
from hornbill.senses.category_builder import CategoryBuilder
from hornbill.senses.choice import Choice, SenseMethod
from hornbill.senses.methods import SENSE_METHODS
from hornbill.senses.ranker import Ranker
from hornbill.senses.synonyms import synonyms_of
from hornbill.tables.queries import queries_in
from hornbill.tables.table import Layout, as_text, require_column

RHOS = (1.0, 1.5, 2.5, 3.0, 3.5, 4.0, 5.0)  # Those of the paper's Table 6.
_FREQUENCY_BANDS = {"0": (0, 0), "1-9": (1, 9), "10-99": (10, 99), "100+": (100, np.inf)}


@dataclass(frozen=True)
class SenseGold:
    """An item is one constituent of one compound. An entry that is no compound has empty words."""

    pairs: Pairs
    roles: list[int]
    answers: list[frozenset[int]]
    names: list[str]
    index: StoredIndex

    @classmethod
    def of_frame(
        cls, knowledge: Knowledge, frame: pl.DataFrame, layout: Layout, index: StoredIndex
    ) -> SenseGold:
        if frame.is_empty():
            raise InputError("The table has no rows.")
        queries = list(queries_in(frame, layout.resolve_in(frame)))
        pairs = [pair or Pair("", "") for pair in read_pairs(knowledge, queries)]
        roles, answers = [], []
        cells = frame.select(
            require_column(frame.columns, name) for name in ("constituent", "senses")
        )
        for query, (role, senses) in zip(queries, cells.iter_rows(), strict=True):
            try:
                check_choice("constituent", as_text(role).strip().lower(), ROLES)
                roles.append(ROLES.index(role.strip().lower()))
                answers.append(
                    frozenset(map(knowledge.lexicon.synset_named, as_text(senses).split() or [""]))
                )
            except InputError as error:
                raise InputError(f"In the row for {query.name!r}: {error}") from error
        names = [
            f"{query.name} ({ROLES[role]})" for query, role in zip(queries, roles, strict=True)
        ]
        return cls(Pairs(knowledge, pairs), roles, answers, names, index)

    @cached_property
    def words(self) -> list[str]:
        return [pair[role] for pair, role in zip(self.pairs.pairs, self.roles, strict=True)]

    def choices(self, method: SenseMethod) -> list[Choice]:
        chosen = method.choose(self.pairs)
        return [chosen[2 * item + role] for item, role in enumerate(self.roles)]

    def synsets(self, choices: list[Choice]) -> list[int | None]:
        """A method that had no evidence gave no answer."""
        synsets = self.pairs.knowledge.lexicon.senses.values
        return [
            int(synsets[c.entries[0]]) if c.entries and "no_evidence" not in c.flags else None
            for c in choices
        ]

    def right(self, choices: list[Choice]) -> Array:
        return np.array(
            [
                synset in gold
                for synset, gold in zip(self.synsets(choices), self.answers, strict=True)
            ]
        )

    @cached_property
    def synonyms(self) -> list[tuple[dict[str, int], set[str]]]:
        """Each item's synonyms, and those of them that a gold sense has."""
        lexicon, found = self.pairs.knowledge.lexicon, []
        for word, spelling, gold in zip(
            self.words, self.pairs.spellings, self.answers, strict=True
        ):
            synonyms = synonyms_of(lexicon, word, spelling)
            found.append(
                (
                    synonyms,
                    synonyms.keys() & {lemma.lower() for s in gold for lemma in lexicon.lemmas(s)},
                )
            )
        return found

    def right_synonym(self, choices: list[Choice]) -> Array:
        """A method that ranks senses answers with the first synonym in that ranking."""
        right = []
        for choice, (synonyms, good) in zip(choices, self.synonyms, strict=True):
            lexicon = self.pairs.knowledge.lexicon
            ranked = (
                lemma.lower()
                for entry in choice.entries
                for lemma in lexicon.lemmas(lexicon.senses.values[entry])
            )
            answer = choice.synonym or next((lemma for lemma in ranked if lemma in synonyms), None)
            right.append(answer in good and "no_evidence" not in choice.flags)
        return np.array(right)

    @cached_property
    def synonym_items(self) -> dict[str, Array]:
        """The items that the protocol keeps: all, and those that pass the paper's corpus filter."""
        usable = np.array([len(synonyms) > 1 and bool(good) for synonyms, good in self.synonyms])
        attested = [
            (self.index.term_rows([spelling, word, *synonyms]) >= 0).all()
            for spelling, word, (synonyms, _) in zip(
                self.pairs.spellings, self.words, self.synonyms, strict=True
            )
        ]
        return {"all": usable, "attested": usable & attested}


def score_senses(gold: SenseGold, name: str, sweep: bool = True) -> Outcome:
    check_choice("sense method", name, SENSE_METHODS)
    method, lexicon = SENSE_METHODS[name](gold.index), gold.pairs.knowledge.lexicon
    clean = (
        ~was_seen(gold.pairs.pairs, method.store["seen"])
        if isinstance(method, Ranker)
        else np.ones(len(gold.roles), bool)
    )
    if clean.mean() < 0.05:
        raise InputError(
            f"The ranker was trained on {(~clean).sum()} of these {len(clean)} items, "
            "so its score would mean nothing."
        )
    choices = gold.choices(method)
    right, synsets = gold.right(choices), gold.synsets(choices)
    inventories = [lexicon.synsets(word) for word in gold.words]
    chance = np.array(
        [
            len(gold_senses & set(own)) / max(len(own), 1)
            for gold_senses, own in zip(gold.answers, inventories, strict=True)
        ]
    )
    frequencies = gold.index.frequencies(gold.index.term_rows(gold.pairs.spellings))
    bands = {
        band: clean & (frequencies >= low) & (frequencies <= high)
        for band, (low, high) in _FREQUENCY_BANDS.items()
    }
    report: dict[str, Any] = {
        "task": "senses",
        "method": name,
        "notes": [
            f"Some items ({(~clean).sum()}) are not scored, "
            "because the ranker was trained on their compounds."
        ]
        * (not clean.all()),
        **accuracy(right[clean]),
        "left_out_as_seen": int((~clean).sum()),
        "coverage": float(np.array([synset is not None for synset in synsets])[clean].mean()),
        "chance_baseline": float(chance[clean].mean()),
        "first_sense_baseline": float(
            gold.right(gold.choices(SENSE_METHODS["first"](gold.index)))[clean].mean()
        ),
        "kappa": kappa(float(right[clean].mean()), float(chance[clean].mean())),
        "synonym_protocol": _by_synonym(gold, choices, clean),
        "accuracy_by_frequency": [
            {"frequency": band, "items": int(rows.sum()), "accuracy": float(right[rows].mean())}
            for band, rows in bands.items()
            if rows.any()
        ],
    }
    if isinstance(method, Ranker):
        confidence = np.array(
            [choice.probabilities[0] if choice.probabilities else 0 for choice in choices]
        )
        report |= calibration(right[clean], confidence[clean])
    if isinstance(method, CategoryBuilder) and sweep:
        report["rho_sweep"] = [
            {"rho": rho, **_variant(gold, replace(method, rho=rho))} for rho in RHOS
        ]
        report["without_constituent_seed"] = _variant(
            gold, replace(method, constituent_as_seed=False)
        )
    answers = [" ".join(sorted(lexicon.names[synset] for synset in one)) for one in gold.answers]
    return Outcome(
        gold.names,
        answers,
        ["" if s is None else lexicon.names[s] for s in synsets],
        right,
        clean,
        report,
    )


def _by_synonym(gold: SenseGold, choices: list[Choice], clean: Array) -> dict[str, dict[str, Any]]:
    right = gold.right_synonym(choices)
    chance = np.array([len(good) / max(len(synonyms), 1) for synonyms, good in gold.synonyms])
    return {
        name: accuracy(right[rows])
        | {
            "chance": float(chance[rows].mean()),
            "kappa": kappa(float(right[rows].mean()), float(chance[rows].mean())),
        }
        for name, kept in gold.synonym_items.items()
        if (rows := kept & clean).any()
    }


def _variant(gold: SenseGold, method: SenseMethod) -> dict[str, float]:
    choices = gold.choices(method)
    right = gold.right_synonym(choices)
    by_synonym = {
        f"synonym_accuracy_{name}": float(right[rows].mean())
        for name, rows in gold.synonym_items.items()
        if rows.any()
    }
    return {"accuracy": float(gold.right(choices).mean()), **by_synonym}
