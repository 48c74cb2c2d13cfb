"""Category Builder: the words that share the contexts which some seeds have in common."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hornbill.arrays import Floats, Ints
from hornbill.distribution.appmi import Association


@dataclass(frozen=True)
class Focus:
    """The contexts that define a category, in ascending order, with their weights s(c)."""

    contexts: Ints
    weights: Floats


def focus(association: Association, seeds: Sequence[int], rho: float) -> Focus:
    """s(c) = f(c)^rho * a(c). The paper's equation 6 would apply a(c) twice; its tables do not."""
    rows, strengths = association.contexts_of(seeds)
    positive = strengths > 0
    contexts, which, having = np.unique(
        rows.values[positive], return_inverse=True, return_counts=True
    )
    return Focus(contexts, (having / len(seeds)) ** rho * np.bincount(which, strengths[positive]))


def narrow(foci: Sequence[Focus], keep: int) -> list[Focus]:
    """The heaviest contexts of all kinds together. Ties go to the earlier kind and context."""
    weights = np.concatenate([one.weights for one in foci])
    if len(weights) <= keep:
        return list(foci)
    chosen = np.zeros(len(weights), bool)
    chosen[best_first(weights, keep)] = True
    masks = np.split(chosen, np.cumsum([len(one.weights) for one in foci])[:-1])
    return [
        Focus(one.contexts[mask], one.weights[mask]) for one, mask in zip(foci, masks, strict=True)
    ]


def spread(associations: Sequence[Association], foci: Sequence[Focus]) -> tuple[Ints, Floats]:
    """The terms with a score above zero, in ascending order, and their scores."""
    terms, parts = [], []
    for association, one in zip(associations, foci, strict=True):
        rows, strengths = association.terms_of(one.contexts)
        positive = np.flatnonzero(strengths > 0)
        kept = np.diff(np.searchsorted(positive, rows.offsets))
        terms.append(rows.values[positive])
        parts.append(strengths[positive] * np.repeat(one.weights, kept))
    scores = np.asarray(np.bincount(np.concatenate(terms), np.concatenate(parts)), float)
    scored = np.flatnonzero(scores > 0)
    return scored, scores[scored]


def best_first(scores: Floats, top: int) -> Ints:
    """The places of the highest scores; ties go to the earlier."""
    floor = np.partition(scores, -top)[-top] if 0 < top < len(scores) else -np.inf
    places = np.flatnonzero(scores >= floor)
    return places[np.argsort(-scores[places], kind="stable")][:top]
