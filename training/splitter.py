"""Trains the splitter on the model-labelled closed words, and scores it on a tenth held out."""

import zlib
from collections import Counter

import numpy as np
import polars as pl

from hornbill.arrays import Array, Floats, Ints
from hornbill.fitting import Schedule, cross_entropy, fit_network
from hornbill.knowledge import Knowledge, shared_knowledge
from hornbill.lexicon.wordnet import Lexicon
from hornbill.network import WEIGHTS
from hornbill.store import SHIPPED
from hornbill.structure.splitter import (
    COMPOUND,
    OTHER,
    WRONG,
    Cut,
    cuts_of,
    part_features,
    parts_of,
    whole_features,
)
from training.labels import model_labelled

_FOLDS = 10
_COINED = 4000
# How much each kind of example weighs.
_WEIGHT = {"real": 1.0, "as if new": 0.25, "coined": 0.4}


def is_held_out(word: str) -> bool:
    return zlib.crc32(word.encode()) % 10 == 0


def labelled_cuts(knowledge: Knowledge, table: pl.DataFrame) -> tuple[list[Cut], Ints]:
    cuts = cuts_of(knowledge, table["compound"].to_list())
    rows = table.select("modifier", "kind").rows()
    classes = [
        WRONG
        if cut.at != len(rows[cut.row][0])
        else OTHER
        if rows[cut.row][1] == "other"
        else COMPOUND
        for cut in cuts
    ]
    return cuts, np.array(classes)


def record_of(knowledge: Knowledge, cuts: list[Cut], classes: Ints) -> Array:
    """Each word's wrong, compound and other cuts on each side, and WordNet's open compounds."""
    known = knowledge.vectors.vocabulary.rows
    record = np.zeros((len(known), 8), np.int64)
    for cut, kind in zip(cuts, classes, strict=True):
        record[known[cut.left], kind] += 1
        record[known[cut.right], 3 + kind] += 1
    phrases = [word.split() for word in knowledge.lexicon.words.all if word.count(" ") == 1]
    for side in (0, 1):
        for word, count in Counter(phrase[side] for phrase in phrases).items():
            if word in known:
                record[known[word], 6 + side] = count
    return np.minimum(record, 255).astype(np.uint8)


def main() -> None:
    knowledge = shared_knowledge(Lexicon.open())
    table = model_labelled("closed")
    table = table.filter(pl.Series([not is_held_out(word) for word in table["compound"]]))
    # Open compounds closed up stand for the new ones that people coin.
    coined = (
        model_labelled("senses")
        .filter(pl.col("senses").str.contains(".n.", literal=True))
        .sample(_COINED, seed=0)
    )
    coined = coined.select(
        compound=pl.col("modifier") + pl.col("head"), modifier="modifier", kind=pl.lit("noun")
    )
    coined = coined.filter(
        pl.Series([word not in knowledge.vectors.vocabulary.rows for word in coined["compound"]])
    )
    cuts, classes = labelled_cuts(knowledge, table)
    record = record_of(knowledge, cuts, classes)
    inputs: list[Floats] = []
    targets: list[Floats] = []

    def add(some: list[Cut], kinds: Ints, counts: Array, source: str) -> None:
        parts = parts_of(knowledge, some)
        whole = whole_features(parts, some) * (source != "as if new")
        inputs.append(np.hstack([part_features(parts, some, counts), whole]))
        targets.append(np.eye(3)[kinds] * _WEIGHT[source])

    folds = np.array([cut.row % _FOLDS for cut in cuts])
    for fold in range(_FOLDS):  # A cut must not see its own label in the record.
        inside = [cut for cut in cuts if cut.row % _FOLDS == fold]
        others = record_of(
            knowledge, [cut for cut in cuts if cut.row % _FOLDS != fold], classes[folds != fold]
        )
        for source in ("real", "as if new"):
            add(inside, classes[folds == fold], others, source)
    add(*labelled_cuts(knowledge, coined), record, "coined")
    schedule = Schedule(width=192, epochs=24, input_dropout=0.1, dropout=0.3)
    network = fit_network(np.vstack(inputs), 3, cross_entropy(np.vstack(targets)), schedule)
    WEIGHTS.save(SHIPPED / "splitter", {"words": len(table)}, network.arrays() | {"record": record})


if __name__ == "__main__":
    main()
