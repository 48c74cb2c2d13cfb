"""Findings as the columns of a table."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from hornbill.arrays import Floats, Ragged
from hornbill.findings import DECIMALS, Finding, Presenter
from hornbill.pairs import ROLES
from hornbill.senses.choice import Choice
from hornbill.status import status_of

_OF_A_CONSTITUENT = {
    "lemma": pl.String, "sense": pl.String, "sense_key": pl.String, "gloss": pl.String,
    "synonym": pl.String, "probability": pl.Float64, "sense_count": pl.Int64,
    "runner_up": pl.String, "entropy": pl.Float64,
}  # fmt: skip
SCHEMA: dict[str, Any] = {
    "modifier": pl.String,
    "head": pl.String,
    **{f"{role}_{name}": kind for role in ROLES for name, kind in _OF_A_CONSTITUENT.items()},
    "relation": pl.String,
    "relation_group": pl.String,
    "relation_probability": pl.Float64,
    "relation_runner_up": pl.String,
    "relation_entropy": pl.Float64,
    "bracketing": pl.String,
    "paraphrase": pl.String,
    "definition": pl.String,
    "transparency": pl.Float64,
    "modifier_transparency": pl.Float64,
    "head_transparency": pl.Float64,
    "status": pl.String,
}


def results_frame(presenter: Presenter, findings: Sequence[Finding]) -> pl.DataFrame:
    rows = [_row(presenter, finding) for finding in findings]
    columns = zip(*rows, strict=True) if rows else [()] * len(SCHEMA)
    cells: dict[str, Any] = dict(zip(SCHEMA, columns, strict=True))
    for role in ROLES:
        cells[f"{role}_entropy"] = _entropies(cells[f"{role}_entropy"])
    frame = pl.DataFrame(cells, SCHEMA, nan_to_null=True)
    return frame.with_columns(pl.col(pl.Float64).round(DECIMALS))


def _entropies(distributions: Sequence[Sequence[float] | None]) -> Floats:
    """NaN where there are no probabilities."""
    shares = Ragged.of([one or () for one in distributions], float)
    return np.where(shares.lengths > 0, shares.entropies(), np.nan)


def _row(presenter: Presenter, finding: Finding) -> tuple[Any, ...]:
    node, status = finding.node, status_of(finding.flags)
    if node is None or node.parts is None:
        return (*[None] * (len(SCHEMA) - 1), status)
    modifier, head = node.parts
    relation: tuple[Any, ...] = (None,) * 5
    if finding.relations:
        (column, probability), *others = finding.relations
        runner_up = presenter.relations[others[0][0]][0] if others else None
        relation = (
            *presenter.relations[column][:2],
            probability,
            runner_up,
            finding.relation_entropy,
        )
    return (
        modifier.written,
        head.written,
        modifier.lemma,
        *_sense_cells(presenter, finding.choices[0]),
        head.lemma,
        *_sense_cells(presenter, finding.choices[1]),
        *relation,
        node.bracketing,
        finding.paraphrases[0] if finding.paraphrases else None,
        finding.definition,
        *finding.transparency,
        status,
    )


def _sense_cells(presenter: Presenter, choice: Choice) -> tuple[Any, ...]:
    entries, shares = choice.entries, choice.probabilities
    if not entries:
        return (None, None, None, None, None, 0, None, None)
    name, key, gloss, synonyms = presenter.sense_facts(entries[0])
    return (
        name,
        key,
        gloss,
        choice.synonym or (synonyms[0] if synonyms else None),
        shares[0] if shares else None,
        presenter.sense_count(entries[0]),
        presenter.sense_facts(entries[1])[0] if len(entries) > 1 else None,
        shares,  # Their entropy is worked out for the whole column.
    )
