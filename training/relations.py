"""Trains the `tratz` and `oseaghdha` models and the paraphraser.

One hidden layer learns four tasks at once: Tratz's labels, and model labels in his scheme, in
Ó Séaghdha's and as paraphrases. That layer is also where users' own models start from.
"""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from hornbill.arrays import Array, Floats, Ints
from hornbill.evaluation.train import train
from hornbill.fitting import Schedule, best_sharpness, cross_entropy, fit_network
from hornbill.lexicon.morphology import lemma
from hornbill.lexicon.wordnet import Lexicon
from hornbill.meaning.paraphrases import FORMS
from hornbill.network import WEIGHTS, Layer, Network
from hornbill.relations.features import pair_features
from hornbill.relations.model import checksums, was_seen
from hornbill.relations.schemes import ADJECTIVAL, SCHEMES
from hornbill.relations.stored import save_model
from hornbill.relations.trained import Trained
from hornbill.store import SHIPPED
from hornbill.structure.function_words import PARTICLES
from training.labels import model_labelled, pairs_of
from training.workspace import Workspace

SCHEDULE = Schedule(
    width=768, epochs=50, rate=2e-3, input_dropout=0.4, dropout=0.5, decay=0.3, batch=256
)
TRATZ, OSEAGHDHA = sorted(SCHEMES["tratz"]), sorted(SCHEMES["oseaghdha"])
_LEAST_USES = 9
_PARAPHRASE = re.compile(r"(.+?) (an? M|the Ms?|Ms?)")
_RANK_WEIGHTS = (0.5, 0.3, 0.2)


@dataclass(frozen=True)
class Tasks:
    inputs: Floats
    targets: dict[str, Floats]
    links: list[str]
    link_forms: Floats
    is_original: Array
    seen: Ints

    def columns(self, task: str) -> slice:
        start = sum(
            self.targets[name].shape[1]
            for name in list(self.targets)[: list(self.targets).index(task)]
        )
        return slice(start, start + self.targets[task].shape[1])

    def fit(self, rows: Ints, schedule: Schedule = SCHEDULE) -> Network:
        parts = [
            (self.columns(name), cross_entropy(targets[rows]))
            for name, targets in self.targets.items()
        ]

        def gradient(outputs: Floats, batch: Ints) -> Floats:
            return np.hstack([slope(outputs[:, columns], batch) for columns, slope in parts])

        return fit_network(self.inputs[rows], parts[-1][0].stop, gradient, schedule)


def one_hot(labels: pl.Series, scheme: list[str]) -> Floats:
    return (labels.fill_null("").to_numpy()[:, None] == np.array(scheme, object)).astype(np.float32)


def read_paraphrases(cell: str | None) -> list[tuple[str, int]]:
    """Each link, with the form that the modifier takes after it."""
    matches = (_PARAPHRASE.fullmatch(text.strip()) for text in (cell or "").split(";")[:3])
    return [
        (
            re.sub("^(who|which) ", "that ", match[1]),
            FORMS.index(match[2].replace("an ", "a ").replace("the Ms", "the M")),
        )
        for match in matches
        if match
    ]


def gather_tasks(workspace: Workspace) -> Tasks:
    original = workspace.table("relations/tratz-train.tsv").rename({"relation": "tratz"})
    table = pl.concat(
        [
            original.with_columns(original=True),
            model_labelled("relations").with_columns(original=False),
        ],
        how="diagonal",
    )
    # Compounds that any figure is measured on stay out, in every spelling.
    scored = (
        "relations/tratz-dev.tsv",
        "relations/oseaghdha.tsv",
        "paraphrases/semeval2013-dev.tsv",
    )
    kept_out = checksums(pair for name in scored for pair in pairs_of(workspace.table(name)).pairs)
    table = table.filter(~was_seen(pairs_of(table).pairs, kept_out))
    table = table.with_columns(pl.col("tratz").replace("", ADJECTIVAL))
    pairs, is_original = pairs_of(table), table["original"].to_numpy()
    readings = [read_paraphrases(cell) for cell in table["paraphrases"]]
    links = sorted(
        link
        for link, uses in Counter(link for row in readings for link, _ in row).items()
        if uses >= _LEAST_USES
    )
    of_link, of_form, link_forms = (
        np.zeros((len(table), len(links)), np.float32),
        np.zeros((len(table), len(FORMS)), np.float32),
        np.zeros((len(links), len(FORMS))),
    )
    columns = {link: column for column, link in enumerate(links)}
    for row, reading in enumerate(readings):
        for (link, form), weight in zip(reading, _RANK_WEIGHTS, strict=False):
            weight *= 1.6 if len(reading) == 1 else 1
            of_form[row, form] += weight
            if link in columns:
                of_link[row, columns[link]] += weight
                link_forms[columns[link], form] += 1
    tratz = one_hot(table["tratz"], TRATZ)
    targets = {
        "tratz": tratz * np.where(is_original, 1, 0.4)[:, None],
        "modelled": tratz * ~is_original[:, None] * 0.4,
        "oseaghdha": one_hot(table["oseaghdha"], OSEAGHDHA),
        "link": of_link,
        "form": of_form * 0.7,
    }
    return Tasks(
        pair_features(pairs),
        targets,
        links,
        link_forms,
        is_original,
        np.unique(checksums(pairs.pairs)),
    )


def association(counts: Floats, prior_weight: float) -> Floats:
    """How much likelier each column is in each row than overall, as a logarithm."""
    overall = counts.sum(axis=0) / counts.sum()
    smoothed = (counts + prior_weight * overall) / (
        counts.sum(axis=1, keepdims=True) + prior_weight
    )
    ratios: Floats = np.log(smoothed / overall).astype(np.float32)
    return ratios


def corpus_patterns(links: list[str]) -> list[list[tuple[str, int]]]:
    """The index's patterns that attest each link: from head to modifier, and the other way."""
    lexicon, forward, backward = Lexicon.open(), [], []
    for column, link in enumerate(links):
        first, *rest = link.split()
        if first == "that" and rest:
            forward.append((" ".join([lemma(lexicon, rest[0], "v"), *rest[1:]]), column))
        elif first in PARTICLES or not rest:
            forward.append((link, column))
        else:
            verb = lemma(lexicon, first, "v")
            forward.append((" ".join(["be", verb, *rest]), column))
            backward += [(verb, column)] * (rest == ["by"])
    return [forward, backward]


def main() -> None:
    workspace = Workspace.from_arguments(__doc__)
    tasks = gather_tasks(workspace)
    everything = np.arange(len(tasks.inputs))
    held = tasks.is_original & (everything % 8 == 0)
    relation = tasks.targets["tratz"].argmax(axis=1)
    scores = tasks.fit(everything[~held])(tasks.inputs[held])[:, tasks.columns("tratz")]
    sharpness = best_sharpness(scores, relation[held])
    print(
        f"held-out accuracy {(scores.argmax(axis=1) == relation[held]).mean():.3f}, "
        f"sharpness {sharpness:.2f}"
    )
    network = tasks.fit(everything)
    heads = {
        task: np.ascontiguousarray(network.output.weights[:, tasks.columns(task)])
        for task in tasks.targets
    }
    tratz = Trained(replace(network, output=Layer(heads["tratz"])).scaled(sharpness), TRATZ)
    save_model(SHIPPED / "tratz", tratz, "best", tasks.seen, {"rows": len(everything)})
    has_verb = np.array(
        [
            link not in PARTICLES and link not in ("like", "as", "during", "per")
            for link in tasks.links
        ]
    )
    arrays = {
        "link-scores": heads["link"],
        "form-scores": heads["form"],
        "link-forms": association(tasks.link_forms, 4),
        "agreement": 0.3 * association(np.eye(len(TRATZ))[relation].T @ tasks.targets["link"], 30),
        # A bare preposition says little, and joins almost any two nouns somewhere in the corpus.
        "corpus-weights": np.where(has_verb, 0.8, 0.1).astype(np.float32),
    }
    arrays["link-scores"][-1] += 1.5 * has_verb
    WEIGHTS.save(
        SHIPPED / "paraphrases",
        {"links": tasks.links, "patterns": corpus_patterns(tasks.links)},
        arrays,
    )
    print(
        "oseaghdha",
        train(workspace.data / "relations/oseaghdha.tsv", SHIPPED / "oseaghdha")["accuracy"],
    )


if __name__ == "__main__":
    main()
