"""Trains a relation model on a user's labels, and says how well it does on rows held out."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from hornbill.corpus.index import StoredIndex
from hornbill.errors import InputError
from hornbill.evaluation.gold import RelationGold, load_frame
from hornbill.evaluation.learner import Learner
from hornbill.evaluation.metrics import classification
from hornbill.evaluation.protocols import k_fold
from hornbill.evaluation.relations import honest_learner
from hornbill.fitting import best_sharpness
from hornbill.knowledge import shared_knowledge
from hornbill.lexicon.wordnet import Lexicon
from hornbill.relations.model import Classifier, checksums
from hornbill.relations.stored import FORMAT, save_model
from hornbill.relations.trained import Trained
from hornbill.tables.table import Layout
from hornbill.version import __version__

_FOLDS = 5


@dataclass(frozen=True)
class Fitted:
    classifier: Classifier
    learner: Learner
    report: dict[str, Any]


def fit_and_score(
    gold: RelationGold, method: str, transfer: bool, index: StoredIndex, seed: int = 0
) -> Fitted:
    """The folds give the score, and the sharpness that calibrates the final model."""
    if len(set(gold.answers)) < 2:
        raise InputError(
            f"Every row has the relation {gold.answers[0]!r}. "
            "Training needs at least two relations."
        )
    notes = list(gold.notes)
    learner = honest_learner(Learner(gold, method, transfer, index, seed), notes)
    clean = learner.is_clean
    scores, answers = (
        learner.held_out_scores(k_fold(gold, _FOLDS, seed))[clean],
        np.array(gold.answers)[clean],
    )
    classifier = learner.fit(np.arange(len(gold)))
    if isinstance(classifier, Trained):
        sharpness = best_sharpness(scores, np.searchsorted(learner.labels, answers))
        classifier = replace(classifier, sharpness=sharpness)
    figures = classification(answers.tolist(), learner.answers_from(scores))
    facts = {
        "method": method,
        "transfer": learner.base is not None,
        "protocol": f"{_FOLDS}-fold",
        "rows": len(gold),
    }
    return Fitted(classifier, learner, facts | figures | {"notes": notes})


def train(
    labelled: Any,
    output: str | os.PathLike[str],
    *,
    method: str = "best",
    transfer: bool = True,
    column: str | None = None,
    modifier: str | None = None,
    head: str | None = None,
    relation_column: str | None = None,
    sheet: str | None = None,
    index: str | os.PathLike[str] | None = None,
    seed: int = 0,
) -> dict[str, Any]:
    """Write a model from a labelled file or frame, and return its cross-validated scores."""
    target = Path(output).resolve()
    FORMAT.check_replaceable(target)
    if not target.parent.is_dir():
        raise InputError(f"Cannot write {output}: the folder for it does not exist.")
    layout = Layout(column, modifier, head)
    frame = load_frame(labelled, sheet, [*layout.names, relation_column])
    gold = RelationGold.of_frame(shared_knowledge(Lexicon.open()), frame, layout, relation_column)
    fitted = fit_and_score(gold, method, transfer, StoredIndex.open(index), seed)
    base = fitted.learner.base
    seen = np.unique(np.concatenate([checksums(gold.pairs.pairs), *([base.seen] if base else [])]))
    kept = ("transfer", "rows", "protocol", "accuracy", "macro_f1")
    facts = {"hornbill": __version__, "seed": seed} | {name: fitted.report[name] for name in kept}
    save_model(target, fitted.classifier, method, seen, facts)
    return fitted.report
