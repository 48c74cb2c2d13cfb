"""Ways to divide labelled compounds into rows to learn from and rows to score."""

import numpy as np

from hornbill.arrays import Ints
from hornbill.errors import InputError
from hornbill.evaluation.gold import RelationGold

type Split = tuple[Ints, Ints]
PROTOCOLS = ("leave-one-out", "k-fold", "unseen-words")


def k_fold(gold: RelationGold, folds: int, seed: int) -> list[Split]:
    """Stratified, with all the spellings and plurals of a compound in one fold."""
    groups = gold.groups
    _, first = np.unique(groups, return_index=True)
    if folds < 2 or len(first) < 2:
        raise InputError("Cross-validation needs at least two folds and two different compounds.")
    shuffled = np.random.default_rng(seed).permutation(len(first))
    dealt = shuffled[np.argsort(np.array(gold.answers)[first[shuffled]], kind="stable")]
    return _splits(np.argsort(dealt)[groups] % folds)


def leave_one_out(gold: RelationGold) -> list[Split]:
    return _splits(gold.groups)


def unseen_words(gold: RelationGold, folds: int, seed: int) -> list[Split]:
    """Words are dealt into folds. A row's model sees no word of the row's two folds."""
    of_word = np.random.default_rng(seed).permutation(len(gold.pairs.words)) % max(folds, 3)
    of_row = np.sort(of_word[gold.pairs.places], axis=1)
    return [
        (
            np.flatnonzero(~np.isin(of_row, both).any(axis=1)),
            np.flatnonzero((of_row == both).all(axis=1)),
        )
        for both in np.unique(of_row, axis=0)
    ]


def _splits(folds: Ints) -> list[Split]:
    return [
        (np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)) for fold in np.unique(folds)
    ]
