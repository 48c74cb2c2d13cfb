"""The figures of docs/accuracy.md for senses, relations, structure and meaning."""

from collections.abc import Mapping
from typing import Any

import numpy as np

import hornbill
from benchmarks import scores
from benchmarks.finding import finding_scores
from benchmarks.publish import publish, reported, share, with_interval
from hornbill.arrays import Array, row_dot, unit
from hornbill.evaluation.metrics import calibration
from hornbill.meaning.composition import constituent_vectors
from hornbill.senses.methods import SENSE_METHODS
from hornbill.senses.ranker import Ranker
from training.confidence import Winners
from training.labels import pairs_of
from training.links import TREEBANK
from training.meaning import listed_compounds, role_matrices
from training.workspace import SENSE_DEV, Workspace

PAGE = "accuracy.md"


def mean_of_files(right: Mapping[str, Array]) -> str:
    random = np.random.default_rng(0)
    means = np.mean([random.choice(one, (1000, len(one))).mean(1) for one in right.values()], 0)
    value = float(np.mean([one.mean() for one in right.values()]))
    return with_interval(value, np.percentile(means, [2.5, 97.5]).tolist())


def sense_calibration(workspace: Workspace) -> dict[str, dict[str, Any]]:
    """For each file and for all. The two calibrating numbers are cross-validated, in five folds."""
    winners = Winners.of(workspace)
    folds = np.arange(len(winners.right)) // 2 % 5
    held_out = np.choose(folds, [winners.probabilities(winners.fit(folds != k)) for k in range(5)])
    parts = {name: winners.files == name for name in SENSE_DEV} | {"all": folds >= 0}
    return {name: calibration(winners.right[rows], held_out[rows]) for name, rows in parts.items()}


def publish_senses(workspace: Workspace, calibrated: Mapping[str, Any]) -> None:
    runs = {f"`{name}`": scores.right_senses(workspace, name) for name in SENSE_METHODS}
    runs["`best`, with the sentence"] = scores.right_senses(workspace, context="sentence")
    sizes = [len(right) for right in runs["`best`"].values()]
    rows: list[list[object]] = [
        [title, *(float(right[name].mean()) if name in right else None for name in SENSE_DEV)]
        for title, right in runs.items()
    ]
    errors = (calibrated[name]["calibration_error"] for name in SENSE_DEV)
    rows += [["Calibration error of `best`", *errors], ["Items", *sizes]]
    publish(PAGE, "senses", ("Method", *SENSE_DEV), rows)


def publish_coverage(senses: Mapping[str, Any], relations: Mapping[str, Any]) -> None:
    points = zip(senses["accuracy_by_coverage"], relations["accuracy_by_coverage"], strict=True)
    rows = [
        [
            f"{both[0]['coverage']:.0%}",
            *(point[name] for point in both for name in ("least_probability", "accuracy")),
        ]
        for both in points
    ]
    header = ("Rows kept", "Senses: least probability", "Accuracy", "Relations: least probability")
    publish(PAGE, "coverage", (*header, "Accuracy"), rows)


def publish_vectors(workspace: Workspace) -> None:
    """Both kinds of vector get matrices of their own, fitted to the same compounds."""
    kinds = (
        lambda pairs: constituent_vectors(pairs, Ranker().choose(pairs)),
        lambda pairs: pairs.words.directions[pairs.places],
    )
    learned = listed_compounds(workspace)
    matrices = [role_matrices(learned, vectors(learned)) for vectors in kinds]
    rows = []
    for name in scores.RATED:
        table = scores.rated(workspace, name).drop_nulls("transparency")
        pairs, ratings = pairs_of(table), table["transparency"].to_numpy()
        listed = pairs.listed >= 0
        composed, defined = [], []
        for vectors, matrix in zip(kinds, matrices, strict=True):
            parts = vectors(pairs)
            whole = unit(parts.reshape(len(parts), -1) @ matrix)
            composed.append(scores.correlation(row_dot(parts.sum(axis=1), whole), ratings)[0])
            fit = row_dot(whole, pairs.listed_vectors)
            defined.append(scores.correlation(fit[listed], ratings[listed])[0])
        rows.append([name, "The constituents and the composed vector", *composed])
        rows.append([name, "The composed vector and WordNet's entry", *defined])
    publish(PAGE, "vectors", ("Ratings", "Cosine between", "Sense vectors", "Word vectors"), rows)


def main() -> None:
    workspace = Workspace.from_arguments(__doc__)
    folder = workspace.data / "relations"
    tratz = hornbill.evaluate(folder / "tratz-dev.tsv", relations="tratz")
    unseen = hornbill.evaluate(
        folder / "tratz-unseen-train.tsv", test=folder / "tratz-unseen-dev.tsv", transfer=False
    )
    six = hornbill.evaluate(folder / "oseaghdha.tsv")
    calibrated, verbs = sense_calibration(workspace), scores.right_verbs(workspace)
    best, first = (scores.right_senses(workspace, name) for name in ("best", "first"))
    ladec, cordeiro = (
        with_interval(*scores.transparency_correlation(scores.rated(workspace, name))[:2])
        for name in scores.RATED
    )
    found = finding_scores(workspace.data / TREEBANK)[2]
    rows = [
        [
            "Senses, mean accuracy on four files",
            mean_of_files(best),
            f"first sense {mean_of_files(first)}",
            ".76",
        ],
        [
            "Senses, calibration error, files pooled",
            calibrated["all"]["calibration_error"],
            "",
            ".05",
        ],
        [
            "Tratz's 37 relations, weighted F1",
            reported(tratz, "weighted_f1"),
            "published .725",
            ".82",
        ],
        ["The same, calibration error", tratz["calibration_error"], "", ".05"],
        [
            "Tratz, unseen words, `--no-transfer`, weighted F1",
            reported(unseen, "weighted_f1"),
            "published .429",
            ".55",
        ],
        [
            "Ó Séaghdha's 6 relations, 5-fold accuracy",
            reported(six, "accuracy"),
            "published .501",
            ".70",
        ],
        ["Closed compounds split rightly", share(scores.right_splits(workspace)), "", ".95"],
        ["Look-alikes split wrongly", share(scores.split_look_alikes()), "", ".05"],
        [
            "Three nouns bracketed rightly",
            share(scores.right_brackets(workspace)),
            "always left .54",
            ".85",
        ],
        ["Compounds found in raw text, F1", found, "", ".80"],
        [
            "Paraphrase has one of people's three verbs",
            share(verbs["ours"]),
            f"always *make* {share(verbs['make'])}",
            ".50",
        ],
        ["The same, counting verbs tied for third", share(verbs["with ties"]), "", ""],
        ["Transparency, Spearman with LADEC", ladec, "", ".55"],
        ["Transparency, Spearman with Cordeiro et al.", cordeiro, "", ".70"],
    ]
    publish(PAGE, "headline", ("Measure", "hornbill (95% interval)", "Baseline", "Target"), rows)
    publish_senses(workspace, calibrated)
    publish_coverage(calibrated["all"], tratz)
    publish_vectors(workspace)


if __name__ == "__main__":
    main()
