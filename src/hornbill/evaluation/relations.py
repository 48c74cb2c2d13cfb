"""Scores a relation method or model on a gold table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from hornbill.arrays import Array, Ints
from hornbill.corpus.index import StoredIndex
from hornbill.errors import InputError, check_choice
from hornbill.evaluation.gold import RelationGold, listing
from hornbill.evaluation.learner import BASE, Learner
from hornbill.evaluation.metrics import calibration, classification
from hornbill.evaluation.outcome import Outcome
from hornbill.evaluation.protocols import PROTOCOLS, Split, k_fold, leave_one_out, unseen_words
from hornbill.pairs import Pairs
from hornbill.relations.model import checksums, was_seen
from hornbill.relations.neighbours import Neighbours
from hornbill.relations.stored import RelationModel

_CURVE_SHARES = (0.1, 0.25, 0.5, 1.0)
_MAX_TRAINED_LEAVE_ONE_OUT = 500


def honest_learner(learner: Learner, notes: list[str]) -> Learner:
    """Rows that the base model saw cannot be scored. If most are such, transfer is off."""
    seen = int((~learner.is_clean).sum())
    if seen > len(learner.gold) / 2:
        notes.append(
            f"Transfer is off, because the {BASE} model was trained on {seen} of these rows."
        )
        return replace(learner, transfer=False)
    if seen:
        notes.append(
            f"Some rows ({seen}) are not scored, because the {BASE} model, where transfer starts, "
            "was trained on them."
        )
    return learner


def score_model(model: RelationModel, gold: RelationGold) -> Outcome:
    labels, notes = model.classifier.labels, list(gold.notes)
    if not set(labels) & set(gold.answers):
        raise InputError(
            f"The table's relations ({listing(sorted(set(gold.answers)))}) are not the model's "
            f"({listing(labels)})."
        )
    clean = ~was_seen(gold.pairs.pairs, model.seen)
    if clean.mean() < 0.05:
        raise InputError(
            f"The model was trained on {(~clean).sum()} of these {len(gold)} compounds, "
            "so its score would "
            "mean nothing. Use compounds that it has not seen, "
            "or cross-validate with --method best."
        )
    if not clean.all():
        notes.append(
            f"Some rows ({(~clean).sum()}) are not scored, because the model was trained on them."
        )
    prediction = model.classifier.predict(gold.pairs)
    predicted = [labels[column] for column in prediction.scores.argmax(axis=1)]
    outcome = _outcome(
        gold, predicted, clean, {"model": model.name, "protocol": "given model", "notes": notes}
    )
    if prediction.are_probabilities:
        outcome.report.update(
            calibration(outcome.right[: len(gold)][clean], prediction.scores.max(axis=1)[clean])
        )
    return outcome


@dataclass(frozen=True)
class Experiment:
    gold: RelationGold
    index: StoredIndex
    protocol: str | None = None
    test: RelationGold | None = None
    folds: int = 5
    transfer: bool = True
    seed: int = 0

    def protocol_for(self, methods: Sequence[str]) -> str:
        if self.test:
            if self.protocol:
                raise InputError("Give --test or --protocol, not both.")
            return "test file"
        protocol = self.protocol or ("k-fold" if "best" in methods else "leave-one-out")
        check_choice("protocol", protocol, PROTOCOLS)
        if (
            protocol == "leave-one-out"
            and "best" in methods
            and len(self.gold) > _MAX_TRAINED_LEAVE_ONE_OUT
        ):
            raise InputError(
                f"Leave-one-out would train {len(self.gold):,} networks. Use --protocol k-fold."
            )
        return protocol

    def run(self, method: str, protocol: str, learning_curve: bool = False) -> Outcome:
        gold = self._everything()
        notes = [*self.gold.notes, *(self.test.notes if self.test else ())]
        learner = honest_learner(Learner(gold, method, self.transfer, self.index, self.seed), notes)
        wanted = np.arange(len(self.gold) if self.test else 0, len(gold))
        clean = learner.is_clean[wanted]
        if self.test:
            repeated = was_seen(self.test.pairs.pairs, checksums(self.gold.pairs.pairs))
            notes += [
                f"Some test rows ({repeated.sum()}) are not scored, "
                "because they are in the training table."
            ] * bool(repeated.any())
            clean &= ~repeated
        if not clean.any():
            raise InputError(
                "Every row to be scored was also trained on. Give other rows, or use --no-transfer."
            )
        if learner.base and protocol == "unseen-words":
            notes.append(
                f"The {BASE} model has seen many of the words. "
                "Use --no-transfer for wholly unseen ones."
            )
        facts: dict[str, Any] = {
            "method": method,
            "protocol": protocol,
            "transfer": learner.base is not None,
            "notes": notes,
        }
        if learning_curve:
            facts["learning_curve"] = self._curve(
                learner, "k-fold" if protocol == "leave-one-out" else protocol, wanted[clean]
            )
        if protocol == "leave-one-out" and method != "best":
            if gold.groups.max() == 0:
                raise InputError("Leave-one-out needs at least two different compounds.")
            nearest = Neighbours.named(method, gold.pairs, gold.answers, self.index).leave_one_out(
                gold.groups
            )
            predicted = [gold.answers[row] for row in nearest]
        else:
            predicted = learner.answers_from(
                learner.held_out_scores(self._splits(gold, protocol))[wanted]
            )
        return _outcome(self.test or gold, predicted, clean, facts)

    def _everything(self) -> RelationGold:
        gold, test = self.gold, self.test
        if test is None:
            return gold
        pairs = Pairs(gold.pairs.knowledge, [*gold.pairs.pairs, *test.pairs.pairs])
        return RelationGold(pairs, gold.answers + test.answers, gold.names + test.names)

    def _splits(self, gold: RelationGold, protocol: str) -> list[Split]:
        if protocol == "test file":
            return [(np.arange(len(self.gold)), np.arange(len(self.gold), len(gold)))]
        if protocol == "leave-one-out":
            return leave_one_out(gold)
        return (k_fold if protocol == "k-fold" else unseen_words)(gold, self.folds, self.seed)

    def _curve(self, learner: Learner, protocol: str, scored: Ints) -> list[dict[str, float]]:
        random, points = np.random.default_rng(self.seed), []
        shuffled = [
            (random.permutation(learned), held)
            for learned, held in self._splits(learner.gold, protocol)
        ]
        for share in _CURVE_SHARES:
            splits = [
                (np.sort(rows[: max(1, round(share * len(rows)))]), held) for rows, held in shuffled
            ]
            right = (
                np.array(learner.answers_from(learner.held_out_scores(splits)))
                == learner.gold.answers
            )
            size = round(float(np.mean([len(rows) for rows, _ in splits])))
            points.append({"training_rows": size, "accuracy": float(right[scored].mean())})
        return points


def _outcome(
    gold: RelationGold, predicted: list[str], clean: Array, facts: dict[str, Any]
) -> Outcome:
    """An entry that could not be split has no answer, which counts as wrong."""
    names = gold.names + [name for name, _ in gold.unreadable]
    answers = np.array(gold.answers + [label for _, label in gold.unreadable])
    given = np.array(predicted + [""] * len(gold.unreadable))
    scored = np.append(clean, np.ones(len(gold.unreadable), bool))
    figures = classification(answers[scored].tolist(), given[scored].tolist())
    report = {"task": "relations", **facts, **figures, "left_out_as_seen": int((~scored).sum())}
    return Outcome(names, answers.tolist(), given.tolist(), answers == given, scored, report)
