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
from hornbill.meaning.wording import FORMS
from hornbill.network import WEIGHTS, Layer, Network
from hornbill.pairs import Pairs
from hornbill.relations.features import pair_features
from hornbill.relations.leanings import Leanings
from hornbill.relations.model import checksums, was_seen
from hornbill.relations.schemes import ADJECTIVAL, SCHEMES
from hornbill.relations.stored import save_model
from hornbill.relations.trained import Trained
from hornbill.store import SHIPPED
from hornbill.structure.function_words import PARTICLES
from training.labels import model_labelled, pairs_of
from training.workspace import Workspace

SCHEDULE = Schedule(
    width=768, epochs=40, rate=2e-3, input_dropout=0.4, dropout=0.5, decay=0.3, batch=256
)
TRATZ, OSEAGHDHA = sorted(SCHEMES["tratz"]), sorted(SCHEMES["oseaghdha"])
_LEAST_USES = 9
_PARAPHRASE = re.compile(r"(.+?) (an? M|the Ms?|Ms?)")
_RANK_WEIGHTS = (0.5, 0.3, 0.2)
# Here the head holds the verb already: consumption of coal, not consumption that burns coal.
_READ_WITH_OF = ("OBJECTIVE", "RELATIONAL-NOUN-COMPLEMENT", "AMOUNT-OF", "VARIETY&GENUS_OF")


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


def association(counts: Floats, prior_weight: float) -> Floats:
    """How much likelier each column is in each row than overall, as a logarithm."""
    overall = counts.sum(axis=0) / counts.sum()
    smoothed = (counts + prior_weight * overall) / (
        counts.sum(axis=1, keepdims=True) + prior_weight
    )
    ratios: Floats = np.log(smoothed / overall).astype(np.float32)
    return ratios


def verb_of(link: str) -> str:
    """A link without a verb stands for itself."""
    first, *rest = link.split()
    if first in PARTICLES or not rest:
        return link
    verb = rest[0] if first == "that" else first
    return "find" if verb == "found" else lemma(Lexicon.open(), verb, "v")


def corpus_patterns(links: list[str]) -> list[list[tuple[str, int]]]:
    """The index's patterns that attest each link: from head to modifier, and the other way."""
    forward, backward = [], []
    for column, link in enumerate(links):
        (first, *rest), verb = link.split(), verb_of(link)
        if verb == link:
            forward.append((link, column))
        elif first == "that":
            forward.append((" ".join([verb, *rest[1:]]), column))
        else:
            forward.append((" ".join(["be", verb, *rest]), column))
            backward += [(verb, column)] * (rest == ["by"])
    return [forward, backward]


def tratz_model(tasks: Tasks, network: Network, rows: Ints) -> Trained:
    rows = rows[tasks.targets["tratz"][rows].any(axis=1)]
    leanings = Leanings.fit(
        tasks.pairs.take(rows),
        np.sign(tasks.targets["tratz"][rows]),
        np.where(tasks.is_original[rows], 1, 0.15),
    )
    return Trained(replace(network, output=Layer(tasks.head(network, "tratz"))), leanings, TRATZ)


def held_out_sharpness(tasks: Tasks) -> float:
    rows = np.arange(len(tasks.inputs))
    is_held = tasks.is_original & (rows % 8 == 0)
    model = tratz_model(tasks, tasks.fit(rows[~is_held]), rows[~is_held])
    scores = model.scores(tasks.pairs.take(rows[is_held]))
    answers = tasks.targets["tratz"][is_held].argmax(axis=1)
    print(f"held-out accuracy {(scores.argmax(axis=1) == answers).mean():.3f}", flush=True)
    return best_sharpness(scores, answers)


def save_paraphraser(tasks: Tasks, network: Network) -> None:
    verbs, starts = np.unique([verb_of(link) for link in tasks.links], return_index=True)
    has_verb = np.array([verb_of(link) != link for link in tasks.links])
    agreement = 0.3 * association(np.sign(tasks.targets["tratz"]).T @ tasks.targets["link"], 30)
    agreement[np.isin(TRATZ, _READ_WITH_OF), tasks.links.index("of")] += 3
    arrays = {
        "link-scores": tasks.head(network, "link"),
        "form-scores": tasks.head(network, "form"),
        "link-forms": association(tasks.link_forms, 4),
        "agreement": agreement,
        # A bare preposition says little, and joins almost any two nouns somewhere in the corpus.
        "corpus-weights": np.where(has_verb, 0.8, 0.1).astype(np.float32),
        "verb-offsets": np.append(starts, len(tasks.links)),
    }
    arrays["link-scores"][-1] += 0.7 * has_verb
    about = {
        "links": tasks.links,
        "verbs": verbs.tolist(),
        "patterns": corpus_patterns(tasks.links),
    }
    WEIGHTS.save(SHIPPED / "paraphrases", about, arrays)


def main() -> None:
    workspace = Workspace.from_arguments(__doc__)
    tasks = gather_tasks(workspace)
    sharpness, everything = held_out_sharpness(tasks), np.arange(len(tasks.inputs))
    network = tasks.fit(everything)
    tratz = replace(tratz_model(tasks, network, everything), sharpness=sharpness)
    save_model(SHIPPED / "tratz", tratz, "best", tasks.seen, {"rows": len(everything)})
    schemes = np.hstack([tasks.head(network, task) for task in ("modelled", "oseaghdha")])
    WEIGHTS.save(SHIPPED / "transfer", {}, {"output": schemes})
    save_paraphraser(tasks, network)
    report = train(workspace.data / "relations/oseaghdha.tsv", SHIPPED / "oseaghdha")
    print(f"oseaghdha accuracy {report['accuracy']:.3f}")


if __name__ == "__main__":
    main()
