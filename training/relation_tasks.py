"""What the relation network learns from.

One hidden layer learns four tasks at once: Tratz's labels, and model labels in his scheme, in
Ó Séaghdha's and as paraphrases. That layer is also where users' own models start from.
"""

import re
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from hornbill.arrays import Array, Floats, Ints
from hornbill.fitting import Schedule, cross_entropy, fit_network
from hornbill.lexicon.morphology import lemma
from hornbill.lexicon.wordnet import Lexicon
from hornbill.meaning.wording import FORMS
from hornbill.network import Layer, Network
from hornbill.pairs import Pairs
from hornbill.relations.features import pair_features
from hornbill.relations.leanings import Leanings
from hornbill.relations.model import checksums, was_seen
from hornbill.relations.schemes import ADJECTIVAL, SCHEMES
from hornbill.relations.trained import Trained
from hornbill.structure.function_words import PARTICLES
from training.labels import model_labelled, pairs_of
from training.workspace import Workspace

SCHEDULE = Schedule(
    width=768, epochs=40, rate=2e-3, input_dropout=0.4, dropout=0.5, decay=0.3, batch=256
)
TRATZ, OSEAGHDHA = sorted(SCHEMES["tratz"]), sorted(SCHEMES["oseaghdha"])
_SCORED = ("relations/tratz-dev", "relations/oseaghdha", "paraphrases/semeval2013-dev")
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
    pairs: Pairs

    def columns(self, task: str) -> slice:
        start = sum(
            self.targets[name].shape[1]
            for name in list(self.targets)[: list(self.targets).index(task)]
        )
        return slice(start, start + self.targets[task].shape[1])

    def head(self, network: Network, task: str) -> Floats:
        return network.output.weights[:, self.columns(task)].copy()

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


def verb_of(link: str) -> str:
    """A link without a verb stands for itself."""
    first, *rest = link.split()
    if first in PARTICLES or not rest:
        return link
    verb = rest[0] if first == "that" else first
    return "find" if verb == "found" else lemma(Lexicon.open(), verb, "v")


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


def scored_compounds(workspace: Workspace) -> Ints:
    """Compounds that any figure is measured on stay out of training, in every spelling."""
    tables = (workspace.table(f"{name}.tsv") for name in _SCORED)
    return checksums(pair for table in tables for pair in pairs_of(table).pairs)


def gather_tasks(workspace: Workspace) -> Tasks:
    original = workspace.table("relations/tratz-train.tsv").rename({"relation": "tratz"})
    table = pl.concat(
        [
            original.with_columns(original=True),
            model_labelled("relations").with_columns(original=False),
        ],
        how="diagonal",
    )
    table = table.filter(~was_seen(pairs_of(table).pairs, scored_compounds(workspace)))
    table = table.with_columns(pl.col("tratz").replace("", ADJECTIVAL))
    pairs, is_original = pairs_of(table), table["original"].to_numpy()
    readings = [read_paraphrases(cell) for cell in table["paraphrases"]]
    links = sorted(
        link
        for link, uses in Counter(link for row in readings for link, _ in row).items()
        if uses >= _LEAST_USES
    )
    links.sort(key=verb_of)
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
        pairs,
    )


def tratz_model(tasks: Tasks, network: Network, rows: Ints) -> Trained:
    rows = rows[tasks.targets["tratz"][rows].any(axis=1)]
    leanings = Leanings.fit(
        tasks.pairs.take(rows),
        np.sign(tasks.targets["tratz"][rows]),
        np.where(tasks.is_original[rows], 1, 0.15),
    )
    return Trained(replace(network, output=Layer(tasks.head(network, "tratz"))), leanings, TRATZ)
