"""`hornbill.evaluate`: scores a method or model on a gold table of relations or of senses."""

import os
from typing import Any

import numpy as np
import polars as pl

from hornbill.corpus.index import StoredIndex
from hornbill.errors import InputError
from hornbill.evaluation.gold import RelationGold, is_sense_gold, load_frame
from hornbill.evaluation.metrics import paired_comparison
from hornbill.evaluation.outcome import Outcome
from hornbill.evaluation.plots import PLOT_FORMATS, plot_report
from hornbill.evaluation.relations import Experiment, score_model
from hornbill.evaluation.senses import SenseGold, score_senses
from hornbill.files import Location
from hornbill.knowledge import shared_knowledge
from hornbill.lexicon.wordnet import Lexicon
from hornbill.network import shipped_fingerprint
from hornbill.relations.stored import open_model
from hornbill.senses.methods import SENSE_METHODS
from hornbill.tables.table import Layout, Table
from hornbill.tables.write import check_output, write_table
from hornbill.version import __version__


def evaluate(
    gold: Any,
    method: str | None = None,
    *,
    relations: Location | None = None,
    compare: str | None = None,
    protocol: str | None = None,
    folds: int = 5,
    test: Any = None,
    transfer: bool = True,
    learning_curve: bool = False,
    errors: Location | None = None,
    plot: Location | None = None,
    column: str | None = None,
    modifier: str | None = None,
    head: str | None = None,
    relation_column: str | None = None,
    context_column: str | None = None,
    sheet: str | None = None,
    index: Location | None = None,
    seed: int = 0,
) -> dict[str, Any]:
    """`gold` and `test` are files or frames. The options are those of `hornbill evaluate`."""
    inputs = [os.fspath(source) for source in (gold, test) if isinstance(source, str | os.PathLike)]
    if errors:
        check_output(os.fspath(errors), inputs)
    if plot:
        check_output(os.fspath(plot), inputs, PLOT_FORMATS)
    layout = Layout(column, modifier, head, context_column)
    frame = load_frame(gold, sheet, [*layout.names, relation_column])
    knowledge, corpus = shared_knowledge(Lexicon.open()), StoredIndex.open(index)
    methods = [method or "best", *([compare] if compare else [])]
    splits_rows = bool(protocol or test is not None or learning_curve)
    if is_sense_gold(frame):
        if relations or splits_rows:
            raise InputError(
                "This table holds senses. --relations, --protocol, "
                "--test and --learning-curve are for relations."
            )
        items = SenseGold.of_frame(knowledge, frame, layout, corpus)
        outcomes = [score_senses(items, name, sweep=at == 0) for at, name in enumerate(methods)]
    elif relations:
        if method or splits_rows:
            raise InputError(
                "--relations scores a finished model, "
                "so it takes no --method, --protocol, --test or --learning-curve."
            )
        models = [open_model(name, knowledge, corpus) for name in (relations, *methods[1:])]
        labels = models[0].classifier.labels
        rows = RelationGold.of_frame(knowledge, frame, layout, relation_column, labels)
        outcomes = [score_model(model, rows) for model in models]
    else:
        if misplaced := set(methods) & SENSE_METHODS.keys() - {"best"}:
            raise InputError(
                f"{misplaced.pop()} is a sense method. "
                "It needs a table with the columns constituent and senses."
            )
        rows, held = RelationGold.of_frame(knowledge, frame, layout, relation_column), None
        if test is not None:
            labels = sorted(set(rows.answers))
            held = RelationGold.of_frame(
                knowledge, load_frame(test), layout, relation_column, labels
            )
        experiment = Experiment(rows, corpus, protocol, held, folds, transfer, seed)
        chosen = experiment.protocol_for(methods)
        outcomes = [
            experiment.run(name, chosen, learning_curve and at == 0)
            for at, name in enumerate(methods)
        ]
    report = outcomes[0].report
    if compare:
        both = outcomes[0].scored & outcomes[1].scored
        report["comparison"] = {
            "with": compare,
            **paired_comparison(*(outcome.right[both] for outcome in outcomes)),
        }
    report["record"] = {
        "hornbill": __version__,
        "models": shipped_fingerprint(),
        "index": corpus.name,
        "inputs": inputs,
        **{
            name: report[name]
            for name in ("method", "model", "protocol", "transfer")
            if name in report
        },
        "folds": folds,
        "seed": seed,
    }
    if errors:
        write_table([Table(_errors(outcomes[0]))], os.fspath(errors), report["record"])
    if plot:
        plot_report(report, os.fspath(plot))
    return report


def _errors(outcome: Outcome) -> pl.DataFrame:
    table = pl.DataFrame(
        {"item": outcome.names, "gold": outcome.gold, "predicted": outcome.predicted}
    )
    return table.filter(np.logical_and(outcome.scored, ~outcome.right))
