"""What each source of evidence adds to the sense ranker. Retrains it without each, or with more."""

from dataclasses import dataclass

import numpy as np
import polars as pl
import torch
from sklearn.cluster import KMeans

from benchmarks.publish import publish
from hornbill.arrays import Array, Floats, Ints, row_dot, unit
from hornbill.corpus.index import StoredIndex
from hornbill.encoder import shared_encoder
from hornbill.senses.category_builder import CategoryBuilder
from hornbill.senses.choice import Choice
from hornbill.vectors import SENSE_WIDTH, shared_vectors
from training import senses
from training.senses import Items, Model
from training.workspace import SENSE_DEV, Workspace

_HELD_OUT_FOLD = 0
_FITTED_ON = 3000  # Held-out items that set the weight of a further kind of evidence.
_CLUSTERS = 4
_KINDS = {
    "frequency": "sense order, tag counts and the word's own vector",
    "habits": "each sense's usual partners in the labels",
    "partner": "the other constituent's meaning",
    "dictionary": "WordNet's entry for the compound",
    "corpus": "the compound's sentences in the corpus",
}


@dataclass(frozen=True)
class Study:
    """The training items and the dev items in one table. Only `learned` rows are learned from."""

    items: Items
    evidence: dict[str, list[Array]]
    learned: Ints
    held_out: Ints
    dev: list[Ints]

    @classmethod
    def prepare(cls, workspace: Workspace) -> Study:
        table = senses.training_table(workspace).with_columns(part=pl.lit(""))
        dev = (
            workspace.table(f"senses/{name}-dev.tsv").with_columns(
                source=pl.lit("drawn"), part=pl.lit(name)
            )
            for name in SENSE_DEV
        )
        items = Items.of(pl.concat([table, *(one.select(table.columns) for one in dev)]))
        part, folds = items.table["part"].to_numpy(), senses.folds_of(items)
        folds[part != ""] = _HELD_OUT_FOLD  # A fold's habits come from the other folds alone.
        is_drawn = (items.table["source"] == "drawn").to_numpy()
        evidence = senses.out_of_fold_evidence(
            items, senses.dictionary_counts(items), folds, part == ""
        )
        held_out = np.flatnonzero((folds == _HELD_OUT_FOLD) & (part == "") & is_drawn)
        return cls(
            items,
            evidence,
            np.flatnonzero(folds != _HELD_OUT_FOLD),
            held_out,
            [np.flatnonzero(part == name) for name in SENSE_DEV],
        )

    def fit(self, without: tuple[str, ...] = (), rows: Ints | None = None) -> Model:
        model = Model(self.items, senses.masked(self.evidence, without), "partner" not in without)
        return model.fit(self.learned if rows is None else rows)

    @torch.no_grad()
    def accuracy(self, model: Model, rows: Ints, extra: Floats | None = None) -> float:
        scores, gold = model(rows, extra)
        return float((gold[np.arange(len(rows)), scores[:, :-1].argmax(1)] > 0).float().mean())

    def scores(self, model: Model, extra: Floats | None = None) -> list[float]:
        on_dev = np.mean([self.accuracy(model, rows, extra) for rows in self.dev])
        return [self.accuracy(model, self.held_out[_FITTED_ON:], extra), float(on_dev)]

    @torch.no_grad()
    def with_more(self, model: Model, values: Floats) -> list[float]:
        rows = self.held_out[:_FITTED_ON]
        weight = min(
            np.arange(0, 8, 0.1),
            key=lambda w: float(senses.surprise(*model(rows, w * values)).mean()),
        )
        return self.scores(model, weight * values)


def further_evidence(study: Study) -> dict[str, Floats]:
    """A value for each candidate of the scored items, centred within its item."""
    rows = np.concatenate([study.held_out, *study.dev])
    scored = Items.of(study.items.table[rows])
    every, own = scored.all, scored.candidates
    pairs, first = every.pairs, own.values[own.offsets[:-1]]
    index = pairs.knowledge.index

    def closeness(directions: Floats) -> Floats:
        return row_dot(
            every.slot_vectors[every.slots[own.values]],
            unit(directions[:, :SENSE_WIDTH])[own.owners],
        )

    def by_rank(choices: list[Choice]) -> Floats:
        chosen = [choices[2 * row + role] for row, role in enumerate(every.roles[first])]
        best = np.array([choice.entries[0] if choice.synonym else -1 for choice in chosen])
        return (every.entries[own.values] == best[own.owners]).astype(float)

    bridge = pairs.knowledge.vectors.store["bridge"]
    words = [pair[role] for pair, role in zip(pairs.pairs, every.roles[first], strict=True)]
    clusters = {word: context_clusters(index, word) for word in set(words)}
    cues = pairs.company + pairs.words.directions[every.partners[first]]
    nearest = [
        clusters[word][np.argmax(clusters[word] @ cue)]
        for word, cue in zip(words, cues, strict=True)
    ]
    found = {
        "a sentence vector of the compound (MiniLM)": closeness(
            shared_encoder().encode(pairs.spellings) @ bridge[:-1] + bridge[-1]
        ),
        "the nearest cluster of the word's contexts": closeness(np.array(nearest)),
        "Category Builder, the paper's contexts": by_rank(CategoryBuilder(index).choose(pairs)),
        "Category Builder, richer contexts": by_rank(
            CategoryBuilder(index, kinds=("grammar", "frame")).choose(pairs)
        ),
        "Category Builder, richer contexts and related words": related_words(scored),
    }
    cells = study.items.candidates.positions(rows).values
    for name, values in found.items():
        found[name] = np.zeros(len(study.items.gold))
        found[name][cells] = values - (own.reduce(np.add, values) / own.lengths)[own.owners]
    return found


def context_clusters(index: StoredIndex, word: str) -> Floats:
    """Clusters of the nouns that share the word's sentences."""
    counts, vectors = index.counts("sentence"), shared_vectors()
    contexts, _ = counts.of_terms(index.term_rows([word]))
    rows = vectors.vocabulary.find_all(
        [index.labels[label] for label in counts.words(contexts.values)]
    )
    if (rows >= 0).sum() < 2 * _CLUSTERS:
        return np.zeros((1, SENSE_WIDTH))
    return unit(
        KMeans(_CLUSTERS, random_state=0)
        .fit(vectors.listed(rows[rows >= 0])[:, :SENSE_WIDTH])
        .cluster_centers_
    )


def related_words(items: Items) -> Floats:
    """Category Builder's best score among each sense's synonyms, hypernyms and hyponyms."""
    every, own = items.all, items.candidates
    lexicon, index = every.pairs.knowledge.lexicon, every.pairs.knowledge.index
    builder, values = CategoryBuilder(index, kinds=("grammar",)), []
    for item, spelling in enumerate(every.pairs.spellings):
        word = every.pairs.pairs[item][every.roles[own[item][0]]]
        relatives = [
            {
                name.lower()
                for near in (s, *lexicon.linked(s, ("@", "~")))
                for name in lexicon.lemmas(near)
            }
            - {word, spelling}
            for s in every.synsets[own[item]].tolist()
        ]
        names, shares, _ = builder.shares(word, spelling, sorted(set().union(*relatives)))
        scores = dict(zip(names, shares.sum(axis=1), strict=True))
        best = np.array(
            [max((scores.get(name, 0) for name in group), default=0) for group in relatives]
        )
        values.append(best / max(best.max(), 1e-9))
    return np.concatenate(values)


def main() -> None:
    study = Study.prepare(Workspace.from_arguments(__doc__))
    model = study.fit()
    rows = [["All the evidence", *study.scores(model)]]
    rows += [
        [f"Without {title}", *study.scores(study.fit((kind,)))] for kind, title in _KINDS.items()
    ]
    rows += [
        [f"With {name}", *study.with_more(model, values)]
        for name, values in further_evidence(study).items()
    ]
    header = (
        "Ranker",
        f"{len(study.held_out) - _FITTED_ON:,} held-out model labels",
        "Mean of the four dev files",
    )
    publish("accuracy.md", "evidence", header, rows)


if __name__ == "__main__":
    main()
