"""Trains the transparency ratings on model labels, and the composition of vectors on WordNet."""

import numpy as np
import polars as pl
from sklearn.linear_model import Ridge

from hornbill.arrays import Floats, Ints, sigmoid
from hornbill.fitting import Schedule, fit_network
from hornbill.meaning.composition import constituent_vectors
from hornbill.meaning.transparency import transparency_features
from hornbill.network import WEIGHTS
from hornbill.pairs import Pairs
from hornbill.relations.model import checksums, was_seen
from hornbill.senses.ranker import Ranker
from hornbill.store import SHIPPED
from training.labels import model_labelled, pairs_of
from training.workspace import Workspace

RATINGS = ("transparency", "modifier_transparency", "head_transparency")
RATED = ("closed/ladec-dev.tsv", "transparency/cordeiro-dev.tsv")


def unscored(workspace: Workspace, table: pl.DataFrame) -> pl.DataFrame:
    """Without the compounds that people rated, on which the figures are measured."""
    rated = checksums(pair for name in RATED for pair in pairs_of(workspace.table(name)).pairs)
    return table.filter(~was_seen(pairs_of(table).pairs, rated))


def fit_transparency(workspace: Workspace) -> None:
    table = pl.concat(
        [
            model_labelled(name).select("modifier", "head", *RATINGS)
            for name in ("closed", "relations", "transparency")
        ]
    )
    table = unscored(workspace, table.filter(pl.col("transparency") != ""))
    targets = table.select(pl.col(RATINGS).cast(int)).to_numpy() / 9

    def gradient(outputs: Floats, rows: Ints) -> Floats:
        return sigmoid(outputs) - targets[rows]  # type: ignore[no-any-return]

    schedule = Schedule(width=256, epochs=30, input_dropout=0.1, dropout=0.4)
    network = fit_network(transparency_features(pairs_of(table)), len(RATINGS), gradient, schedule)
    WEIGHTS.save(SHIPPED / "transparency", {"rows": len(table)}, network.arrays())


def listed_compounds(workspace: Workspace) -> Pairs:
    closed = model_labelled("closed").filter(pl.col("kind") == "noun").select("modifier", "head")
    knowledge = pairs_of(closed).knowledge
    known = knowledge.vectors.vocabulary.rows
    phrases = [
        words
        for word in knowledge.lexicon.words.all
        if len(words := word.split()) == 2 and all(w in known for w in words)
    ]
    table = pl.concat([closed, pl.DataFrame(phrases, ["modifier", "head"], orient="row")])
    candidates = pairs_of(unscored(workspace, table))
    return candidates.take(np.flatnonzero(candidates.listed >= 0))


def role_matrices(pairs: Pairs, parts: Floats) -> Floats:
    """CAOSS (Marelli, Gagné and Spalding 2017): a matrix a role, fitted to compounds' senses."""
    fitted = Ridge(3.0, fit_intercept=False).fit(
        parts.reshape(len(pairs), -1), pairs.listed_vectors
    )
    return fitted.coef_.T.astype(np.float32)


def fit_composition(workspace: Workspace) -> None:
    pairs = listed_compounds(workspace)
    matrices = role_matrices(pairs, constituent_vectors(pairs, Ranker().choose(pairs)))
    WEIGHTS.save(SHIPPED / "composition", {"rows": len(pairs)}, {"matrices": matrices})


def main() -> None:
    workspace = Workspace.from_arguments(__doc__)
    fit_transparency(workspace)
    fit_composition(workspace)


if __name__ == "__main__":
    main()
