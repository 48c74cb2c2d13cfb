"""Trains the sense ranker on model-labelled compounds and SemCor. No `-dev` file is trained on."""

import zlib
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import polars as pl
import torch
from torch import nn

from hornbill.arrays import Array, Floats, Ints, Ragged
from hornbill.network import WEIGHTS
from hornbill.pairs import HEAD, ROLES, Pair, Pairs
from hornbill.relations.model import checksums, was_seen
from hornbill.senses.candidates import Candidates
from hornbill.senses.ranker import Habits, features, partner_inputs
from hornbill.store import SHIPPED
from hornbill.vectors import SENSE_WIDTH, WORD_WIDTH, quantise
from training.labels import model_labelled, pairs_of
from training.torch_layers import as_layer, as_network, optimise, two_layers
from training.workspace import SENSE_DEV, Workspace

_FOLDS = 10
_RIDGE = 1.5
_TOWER = 64
# How far an item of each source counts toward a sense's habits, and in the loss.
_HABIT_WEIGHT = {"drawn": 1.0, "written": 0.6, "semcor": 1.0}
_LOSS_WEIGHT = {"drawn": 1.0, "written": 1.0, "semcor": 2.0}
_POS = {"adjective": "a", "verb": "v"}


@dataclass(frozen=True)
class Items:
    """Labelled constituents. `candidates` and `gold` index one `Candidates` of all their pairs."""

    table: pl.DataFrame
    all: Candidates
    candidates: Ragged
    gold: Floats
    """For each of `candidates.values`: 1 for the best sense, less for one that also fits."""

    @classmethod
    def of(cls, table: pl.DataFrame) -> Items:
        every = Candidates(pairs_of(table))
        lexicon = every.pairs.knowledge.lexicon
        roles = np.array([ROLES.index(role) for role in table["constituent"]])
        own = every.items.positions(2 * np.arange(len(table)) + roles)
        labels = table["senses"].str.split(" ").to_list()
        gold = []
        for item, synset in zip(
            own.owners.tolist(), every.synsets[own.values].tolist(), strict=True
        ):
            names = [_POS.get(name, name) for name in labels[item]]
            found = [
                at
                for at, name in enumerate(names)
                if name in (lexicon.names[synset], chr(lexicon.pos[synset]))
            ]
            gold.append(0 if not found else 1 if found[0] == 0 else 0.5)
        return cls(table, every, own, np.array(gold, np.float32))


def training_table(workspace: Workspace) -> pl.DataFrame:
    columns = ["modifier", "head", "constituent", "senses", "source", "sentence"]
    table = pl.concat(
        [
            model_labelled("senses").with_columns(sentence=pl.lit("")).select(columns),
            workspace.table("senses/semcor-train.tsv")
            .with_columns(source=pl.lit("semcor"))
            .select(columns),
        ]
    )
    dev = [
        pair
        for name in SENSE_DEV
        for pair in pairs_of(workspace.table(f"senses/{name}-dev.tsv")).pairs
    ]
    pairs = pairs_of(table)
    lexicon = pairs.knowledge.lexicon
    usable = [
        pair[ROLES.index(role)] in lexicon
        and all(
            word in pairs.knowledge.vectors.vocabulary.rows or len(word) == 1 for word in pair[:2]
        )
        for pair, role in zip(pairs.pairs, table["constituent"], strict=True)
    ]
    return table.filter(np.array(usable) & ~was_seen(pairs.pairs, checksums(dev)))


def dictionary_counts(items: Items) -> dict[int, int]:
    """How many of WordNet's own compounds are kinds of each sense of their head."""
    knowledge = items.all.pairs.knowledge
    lexicon = knowledge.lexicon
    phrases = [
        word.split() for word in lexicon.words.all if word.count(" ") == 1 and lexicon.entries(word)
    ]
    pairs = Pairs(knowledge, [Pair(*phrase) for phrase in phrases])
    heads = pairs.words.nouns.take(pairs.places[:, HEAD])
    entries, counts = np.unique(
        heads.values[pairs.is_kind_of(heads.owners, lexicon.senses.values[heads.values])],
        return_counts=True,
    )
    return dict(zip(entries.tolist(), counts.tolist(), strict=True))


def fit_habits(items: Items, rows: Ints, in_dictionary: dict[int, int]) -> Habits:
    """For each word, a ridge regression from its partners' vectors to its senses."""
    every, own = items.all, items.candidates
    weights = items.table["source"].replace_strict(_HABIT_WEIGHT).to_numpy()
    first = own.values[own.offsets[:-1]]
    by_word = defaultdict(list)
    for row in rows.tolist():
        by_word[every.slot_words[every.slots[first[row]]]].append(row)
    counts: dict[int, Floats] = defaultdict(lambda: np.zeros(3))
    partners: dict[int, Floats] = {}
    for group in map(np.array, by_word.values()):
        cells = own.positions(group)
        entries, columns = np.unique(every.entries[own.values[cells.values]], return_inverse=True)
        shares = np.zeros((len(group), len(entries)))
        shares[cells.owners, columns] = items.gold[cells.values]
        shares /= np.maximum(shares.sum(axis=1, keepdims=True), 1)
        vectors = every.pairs.words.vectors[every.partners[first[group]]]
        fitted = vectors.T @ np.linalg.solve(
            vectors @ vectors.T + _RIDGE * np.eye(len(group)), shares
        )
        by_role = (np.eye(2)[every.roles[first[group]]] * weights[group, None]).T @ shares
        for at in np.flatnonzero(shares.any(axis=0)):
            counts[int(entries[at])][:2], partners[int(entries[at])] = by_role[:, at], fitted[:, at]
    for entry, count in in_dictionary.items():
        counts[entry][2] = count
    listed = [*sorted(counts), 2**30]
    table = np.array([partners.get(entry, np.zeros(WORD_WIDTH)) for entry in listed]) + 1e-12
    small = quantise(table) * np.array([entry in partners for entry in listed])[:, None]
    scales = np.abs(table).max(axis=1) / np.maximum(np.abs(small).max(axis=1), 1)
    return Habits(
        np.array(listed, np.int32),
        np.array([counts[e] for e in listed], np.float16),
        small,
        scales.astype(np.float32),
    )


def out_of_fold_evidence(
    items: Items, in_dictionary: dict[int, int], folds: Ints, usable: Array | bool = True
) -> dict[str, list[Array]]:
    """Each item sees the habits of the other folds only. Fold -1 sees none, like a rare word."""
    own = items.candidates
    evidence = {
        kind: [column[own.values] for column in columns]
        for kind, columns in items.all.evidence().items()
    }
    habits = np.zeros((11, len(own.values)), np.float32)
    for fold in np.unique(folds):
        table = fit_habits(
            items, np.flatnonzero((folds != fold) & (fold >= 0) & usable), in_dictionary
        )
        inside = Items.of(items.table.filter(folds == fold))
        habits[:, folds[own.owners] == fold] = np.array(table.evidence(inside.all))[
            :, inside.candidates.values
        ]
    return evidence | {"habits": list(habits)}


class Model(nn.Module):
    def __init__(self, items: Items, inputs: Floats, towers: bool = True) -> None:
        super().__init__()
        torch.manual_seed(0)
        self.items, self.inputs, self.towers = (
            items,
            torch.tensor(inputs, dtype=torch.float32),
            towers,
        )
        self.partners = torch.tensor(partner_inputs(items.all.pairs.words))
        self.senses = torch.tensor(items.all.slot_vectors * 10)
        self.network = two_layers(inputs.shape[1], 64, 1, 0.05)
        self.of_partner = two_layers(self.partners.shape[1], 256, 2 * _TOWER, 0.4, 0.2)
        self.of_sense = nn.Linear(SENSE_WIDTH, _TOWER)
        nn.init.zeros_(self.of_sense.weight)

    def forward(self, rows: Ints, extra: Floats | None = None) -> tuple[torch.Tensor, torch.Tensor]:
        """Padded scores, whose last column is a missing sense, and the gold marks to match."""
        every, own = self.items.all, self.items.candidates
        cells = own.positions(rows)
        scores = self.network(self.inputs[cells.values])[:, 0]
        if extra is not None:
            scores = scores + torch.tensor(extra[cells.values], dtype=torch.float32)
        if self.towers:
            first = own.values[own.offsets[rows]]
            wanted = self.of_partner(self.partners[every.partners[first]]).view(len(rows), 2, -1)
            wanted = wanted[np.arange(len(rows)), every.roles[first]]
            senses = nn.functional.dropout(
                self.senses[every.slots[own.values[cells.values]]], 0.2, self.training
            )
            scores = scores + (self.of_sense(senses) * wanted[cells.owners]).sum(1)
        shape = (len(rows), int(cells.lengths.max()) + 1)
        padded, gold = torch.full(shape, -1e4), torch.zeros(shape)
        padded[:, -1] = 0
        padded[cells.owners, cells.ranks] = scores
        gold[cells.owners, cells.ranks] = torch.tensor(self.items.gold[cells.values])
        gold[:, -1] = gold.sum(1) == 0
        return padded, gold

    def fit(self, rows: Ints, epochs: int = 5) -> Model:
        weights = torch.tensor(self.items.table["source"].replace_strict(_LOSS_WEIGHT).to_numpy())

        def loss(batch: torch.Tensor) -> torch.Tensor:
            chosen = rows[batch.numpy()]
            return (surprise(*self(chosen)) * weights[chosen]).mean()

        optimise(self, loss, len(rows), epochs, 256)
        return self


def surprise(scores: torch.Tensor, gold: torch.Tensor) -> torch.Tensor:
    return scores.logsumexp(1) - (scores + gold.log()).logsumexp(1)


@torch.no_grad()
def calibrate(model: Model, rows: Ints) -> dict[str, float]:
    """How sharp the scores should be, and how much a sentence should count, by SemCor's labels.

    People agree with the ranker less often than the labelling model does, so its own
    probabilities would be too bold.
    """
    items, pairs = model.items, model.items.all.pairs
    sentences = items.table["sentence"].gather(rows).to_list()
    topics = np.zeros((len(pairs), SENSE_WIDTH), np.float32)
    topics[rows] = pairs.knowledge.topics(sentences, [pairs.pairs[row][:2] for row in rows])
    advantage = items.all.advantage(topics, items.all.rows)[items.candidates.values]
    scores, gold = model(rows)
    context = model(rows, advantage)[0] - scores
    # SemCor has no items whose sense is missing, so that column takes no part.
    scores, gold, context = (table[gold[:, -1] == 0, :-1] for table in (scores, gold, context))

    def loss(sharpness: float, weight: float) -> float:
        return float(surprise(sharpness * (scores + weight * context), gold).mean())

    sharpness = min(np.arange(0.4, 1.5, 0.02).tolist(), key=lambda value: loss(value, 0))
    weight = min(np.arange(0, 20, 0.25).tolist(), key=lambda value: loss(sharpness, value))
    return {"sharpness": round(sharpness, 2), "context_weight": weight}


def folds_of(items: Items) -> Ints:
    folds = np.array([zlib.crc32(spelling.encode()) for spelling in items.all.pairs.spellings])
    return np.where(folds // _FOLDS % 12 == 0, -1, folds % _FOLDS)


def masked(evidence: dict[str, list[Array]], without: Collection[str]) -> Floats:
    return features(
        {
            kind: [column * (kind not in without) for column in columns]
            for kind, columns in evidence.items()
        }
    )


def arrays_of(model: Model, habits: Habits) -> dict[str, Array]:
    return {
        **as_network(model.network).arrays(),
        **as_network(model.of_partner).arrays("of-partner-"),
        "of-sense": as_layer(model.of_sense).weights,
        **vars(habits),
        "seen": np.unique(checksums(model.items.all.pairs.pairs)),
    }


def main() -> None:
    items = Items.of(training_table(Workspace.from_arguments(__doc__)))
    in_dictionary, everything = dictionary_counts(items), np.arange(len(items.table))
    inputs = features(out_of_fold_evidence(items, in_dictionary, folds_of(items)))
    has_sentence = (items.table["sentence"] != "").to_numpy()
    without_semcor = Model(items, inputs).fit(everything[~has_sentence])
    about = {"items": len(everything), **calibrate(without_semcor, everything[has_sentence])}
    print(about)
    arrays = arrays_of(
        Model(items, inputs).fit(everything), fit_habits(items, everything, in_dictionary)
    )
    WEIGHTS.save(SHIPPED / "senses", about, arrays)


if __name__ == "__main__":
    main()
