"""Scores, and how sure one can be of them."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from hornbill.arrays import Array, Floats, Ints

_RESAMPLES = 1000
_BINS = 10


def interval(statistic: Callable[[Ints], float], count: int) -> list[float]:
    """The 95% percentile bootstrap interval of a statistic of some rows."""
    return np.percentile(_resampled(statistic, count), [2.5, 97.5]).tolist()  # type: ignore[no-any-return]


def _resampled(statistic: Callable[[Ints], float], count: int) -> Floats:
    random = np.random.default_rng(0)
    return np.array([statistic(random.integers(0, count, count)) for _ in range(_RESAMPLES)])


def accuracy(right: Array) -> dict[str, Any]:
    return {
        "items": len(right),
        "accuracy": float(right.mean()),
        "accuracy_interval": interval(lambda rows: right[rows].mean(), len(right)),
    }


def paired_comparison(right: Array, other: Array) -> dict[str, Any]:
    """The gain in accuracy over another method on the same items, with McNemar's exact test."""
    from scipy.stats import binomtest

    gains = right.astype(float) - other
    wins, losses = int((gains > 0).sum()), int((gains < 0).sum())
    return {
        "accuracy": float(other.mean()),
        "difference": float(gains.mean()),
        "difference_interval": interval(lambda rows: gains[rows].mean(), len(gains)),
        "p_value": float(binomtest(wins, wins + losses).pvalue) if wins + losses else 1.0,
    }


def classification(gold: Sequence[str], predicted: Sequence[str]) -> dict[str, Any]:
    """An empty prediction is no answer: wrong, but not a class."""
    names, codes = np.unique([*gold, *predicted], return_inverse=True)
    size = len(names)
    cells = codes[: len(gold)] * size + codes[len(gold) :]
    is_class = names != ""

    def table(rows: Ints | slice) -> Ints:
        return np.bincount(cells[rows], minlength=size * size).reshape(size, size)

    def f1(confusion: Ints) -> Floats:
        scores: Floats = (
            2 * confusion.diagonal() / np.maximum(confusion.sum(0) + confusion.sum(1), 1)
        )
        return scores

    def macro(confusion: Ints) -> float:
        return float(f1(confusion)[is_class & (confusion.sum(0) + confusion.sum(1) > 0)].mean())

    def weighted(confusion: Ints) -> float:
        return float(np.average(f1(confusion), weights=confusion.sum(1)))

    whole = table(slice(None))
    hits, support = whole.diagonal(), whole.sum(1)
    return {
        **accuracy(np.array(gold) == np.array(predicted)),
        "macro_f1": macro(whole),
        "macro_f1_interval": interval(lambda rows: macro(table(rows)), len(gold)),
        "weighted_f1": weighted(whole),
        "weighted_f1_interval": interval(lambda rows: weighted(table(rows)), len(gold)),
        "majority_baseline": float(support.max() / len(gold)),
        "classes": {
            str(names[at]): {
                "items": int(support[at]),
                "precision": float(hits[at] / max(whole[:, at].sum(), 1)),
                "recall": float(hits[at] / max(support[at], 1)),
                "f1": float(f1(whole)[at]),
            }
            for at in np.flatnonzero(is_class)
        },
        "confusion": {
            "labels": [name or "(no answer)" for name in names.tolist()],
            "gold_by_predicted": whole.tolist(),
        },
    }


def calibration(right: Array, confidence: Floats) -> dict[str, Any]:
    """Expected calibration error in ten bins, and accuracy on the most confident rows."""
    bins = np.minimum((confidence * _BINS).astype(int), _BINS - 1)
    order = np.argsort(-confidence, kind="stable")
    sizes = {share: max(1, round(share * len(order))) for share in (0.1, 0.25, 0.5, 0.75, 0.9, 1.0)}
    return {
        "calibration_error": float(
            np.abs(np.bincount(bins, confidence - right)).sum() / len(right)
        ),
        "accuracy_by_coverage": [
            {
                "coverage": share,
                "least_probability": float(confidence[order[size - 1]]),
                "accuracy": float(right[order[:size]].mean()),
            }
            for share, size in sizes.items()
        ],
    }


def kappa(observed: float, chance: float) -> float:
    """Agreement beyond chance, as a share of what is possible."""
    return (observed - chance) / (1 - chance) if chance < 1 else 0.0
