"""Relation models on disk: the shipped ones, and those that `hornbill train` writes."""

import os
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from hornbill.arrays import Array, Ints
from hornbill.corpus.index import StoredIndex
from hornbill.errors import InputError, StoreError
from hornbill.files import replace_folder
from hornbill.knowledge import Knowledge
from hornbill.network import Layer, Network, shipped_weights
from hornbill.pairs import Pair, Pairs
from hornbill.relations.model import Classifier
from hornbill.relations.schemes import SCHEMES
from hornbill.relations.trained import Trained
from hornbill.store import SHIPPED, Format, Store

FORMAT = Format("hornbill relation model", 1, "Make it with `hornbill train LABELLED -o MODEL`.")


@dataclass(frozen=True)
class RelationModel:
    name: str
    classifier: Classifier
    seen: Ints
    """Checksums of the compounds that it learned from, directly or by transfer."""


@cache
def shipped_classifier(name: str) -> Trained:
    return Trained.load(Store(SHIPPED / name, FORMAT))


@cache
def transfer_base() -> Network:
    """The `tratz` model's hidden layer, with outputs for both shipped schemes."""
    schemes = shipped_weights("transfer")["output"]
    return Network(shipped_classifier("tratz").network.hidden, Layer(schemes))


def open_model(
    name: str | os.PathLike[str], knowledge: Knowledge, index: StoredIndex
) -> RelationModel:
    path = SHIPPED / str(name) if name in SCHEMES else Path(name)
    if not path.exists():
        raise InputError(
            f"Unknown relation model {str(name)!r}. Choose {' or '.join(SCHEMES)}, "
            "or give the path of a model that `hornbill train` wrote."
        )
    store = Store(path, FORMAT)
    about = store.about
    classifier: Classifier
    if name in SCHEMES:
        classifier = shipped_classifier(str(name))
    elif about["method"] == "best":
        if about["vectors"] != knowledge.vectors.store.fingerprint:
            raise StoreError(
                f"{path} was trained on other word vectors than this release has. {FORMAT.repair}"
            )
        classifier = Trained.load(store)
    else:
        from hornbill.relations.neighbours import Neighbours

        examples = Pairs(
            knowledge, [Pair(modifier, head) for modifier, head, _ in about["examples"]]
        )
        classifier = Neighbours.named(
            about["method"], examples, [row[2] for row in about["examples"]], index
        )
    return RelationModel(f"{name} {store.fingerprint}", classifier, store["seen"])


def save_model(
    path: Path, classifier: Classifier, method: str, seen: Ints, facts: Mapping[str, Any]
) -> None:
    from hornbill.relations.neighbours import Neighbours
    from hornbill.vectors import shared_vectors

    about = {**facts, "method": method, "labels": classifier.labels}
    arrays: dict[str, Array] = {"seen": seen}
    if isinstance(classifier, Trained):
        about["vectors"] = shared_vectors().store.fingerprint
        about["sharpness"] = classifier.sharpness
        arrays |= classifier.arrays()
    elif isinstance(classifier, Neighbours):
        rows = zip(classifier.examples.pairs, classifier.answers, strict=True)
        about["examples"] = [[pair.modifier, pair.head, answer] for pair, answer in rows]
    FORMAT.check_replaceable(path)
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".draft-") as scratch:
            FORMAT.save(Path(scratch, "new"), about, arrays)
            replace_folder(Path(scratch, "new"), path, Path(scratch, "old"))
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
