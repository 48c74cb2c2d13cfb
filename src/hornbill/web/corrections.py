"""A review's results with its corrections, in the shapes that a user can download."""

from typing import Any

import polars as pl

from hornbill.findings import Presenter
from hornbill.lexicon.wordnet import Lexicon
from hornbill.pairs import ROLES
from hornbill.tables.annotate import choose_prefix
from hornbill.tables.queries import queries_in
from hornbill.web.reviews import Review

ANSWERS = ("modifier_sense", "head_sense", "relation")


def sense_options(
    lexicon: Lexicon, presenter: Presenter, lemma: str
) -> dict[str, tuple[str, str, str, tuple[str, ...]]]:
    entries = (entry for pos in "nav" for entry in lexicon.entries(lemma, pos))
    return {facts[0]: facts for facts in map(presenter.sense_facts, entries)}


def corrected_table(review: Review, lexicon: Lexicon, presenter: Presenter) -> pl.DataFrame:
    """The input and its results. Figures that described a replaced answer are emptied."""
    results, corrections = review.results, review.facts["corrections"]
    groups = {label: group for label, group, _ in presenter.relations}
    rows: list[dict[str, Any]] = [
        results.row(int(row), named=True) | {"row": int(row), "checked": True}
        for row in corrections
    ]
    for cells, answers in zip(rows, corrections.values(), strict=True):
        for name, answer in answers.items():
            if (answer or None) != cells[name]:
                role = name.removesuffix("_sense")
                cells |= {name: answer or None, "paraphrase": None}
                cells |= dict.fromkeys(
                    f"{role}_{figure}" for figure in ("probability", "runner_up", "entropy")
                )
                if name == "relation":
                    cells["relation_group"] = groups.get(answer)
                else:
                    options = sense_options(lexicon, presenter, cells[f"{role}_lemma"])
                    _, key, gloss, synonyms = options.get(answer, (None, None, None, ()))
                    cells |= {
                        f"{role}_sense_key": key,
                        f"{role}_gloss": gloss,
                        f"{role}_synonym": next(iter(synonyms), None),
                    }
    whole = results.with_columns(checked=False).with_row_index("row")
    whole = (
        whole.update(pl.DataFrame(rows, whole.schema), on="row", include_nulls=True)
        .sort("row")
        .drop("row")
    )
    prefix = choose_prefix(review.table.frame.columns, None, [*whole.columns, "record"])
    return review.table.frame.hstack(whole.rename(lambda name: prefix + name))


def checked_answers(review: Review) -> list[dict[str, Any]]:
    corrections = {int(row): answers for row, answers in review.facts["corrections"].items()}
    rows = sorted(corrections)
    queries = queries_in(review.table.frame[rows], review.layout) if rows else ()
    return [
        {
            **review.results.select(ROLES).row(row, named=True),
            "sentence": query.context,
            **corrections[row],
        }
        for row, query in zip(rows, queries, strict=True)
    ]


def relation_gold(review: Review) -> pl.DataFrame:
    """Only what a person chose or confirmed, so that a score on it is not the model's own echo."""
    rows = [row for row in checked_answers(review) if row.get("relation")]
    return pl.DataFrame(rows, dict.fromkeys((*ROLES, "relation"), pl.String))


def sense_gold(review: Review) -> pl.DataFrame:
    rows = [
        row | {"constituent": role, "senses": row[f"{role}_sense"]}
        for row in checked_answers(review)
        for role in ROLES
        if row.get(f"{role}_sense")
    ]
    return pl.DataFrame(
        rows, dict.fromkeys((*ROLES, "constituent", "senses", "sentence"), pl.String)
    )
