"""Commands about labelled data."""

from typing import Annotated, Any

from typer import Option

from hornbill.cli import options as o
from hornbill.progress import note


def train(
    labelled: o.Table,
    output: Annotated[
        str, Option("--output", "-o", metavar="MODEL", help="The folder for the model.")
    ],
    method: Annotated[
        str, Option(metavar="M", help="best, or a neighbour method such as lch-sum.")
    ] = "best",
    transfer: o.Transfer = True,
    column: o.Column = None,
    modifier: o.Modifier = None,
    head: o.Head = None,
    relation_column: o.RelationColumn = None,
    sheet: o.Sheet = None,
    index: o.Index = None,
    seed: o.Seed = 0,
    json: o.Json = False,
) -> None:
    """Train a relation model on your own labels."""
    options = _without(locals(), "json")
    from hornbill.evaluation.train import train as train_model

    _show(train_model(**options), json)
    note(f"Use the model with --relations {output}")


def evaluate(
    gold: o.Table,
    method: Annotated[
        str | None,
        Option(metavar="M", help="A sense method, best, or a neighbour method such as lch-sum."),
    ] = None,
    relations: Annotated[
        str | None, Option(metavar="MODEL", help="Score this finished relation model.")
    ] = None,
    compare: Annotated[
        str | None, Option(metavar="M", help="A second method or model, for a paired comparison.")
    ] = None,
    protocol: Annotated[
        str | None, Option(metavar="P", help="leave-one-out, k-fold or unseen-words.")
    ] = None,
    folds: Annotated[int, Option(min=2, metavar="K", help="How many folds.")] = 5,
    test: Annotated[
        str | None, Option(metavar="TABLE", help="Learn from GOLD, and score on this table.")
    ] = None,
    transfer: o.Transfer = True,
    learning_curve: Annotated[
        bool, Option("--learning-curve", help="Also score with fewer training rows.")
    ] = False,
    errors: Annotated[
        str | None, Option(metavar="OUT", help="Write the wrong answers to this table.")
    ] = None,
    plot: Annotated[
        str | None, Option(metavar="OUT", help="Draw the results in a .png or .svg file.")
    ] = None,
    column: o.Column = None,
    modifier: o.Modifier = None,
    head: o.Head = None,
    relation_column: o.RelationColumn = None,
    context_column: o.ContextColumn = None,
    sheet: o.Sheet = None,
    index: o.Index = None,
    seed: o.Seed = 0,
    json: o.Json = False,
) -> None:
    """Score a method or model on a gold table of relations or senses."""
    options = _without(locals(), "json")
    from hornbill.evaluation.evaluate import evaluate as score

    _show(score(**options), json)


def _without(options: dict[str, Any], name: str) -> dict[str, Any]:
    return {key: value for key, value in options.items() if key != name}


def _show(report: dict[str, Any], json: bool) -> None:
    from hornbill.cli.reports import show_report

    for remark in report["notes"]:
        note(remark)
    if json:
        o.print_json([report])
    else:
        show_report(report)
