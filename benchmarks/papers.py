"""Sets hornbill's figures beside the tables of both papers, in docs/papers.md."""

from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

import hornbill
from benchmarks.index_sizes import MILLIONS, index_folder
from benchmarks.publish import publish, reported
from benchmarks.scores import sense_gold
from hornbill.corpus.index import StoredIndex
from hornbill.evaluation.gold import RelationGold
from hornbill.evaluation.senses import score_senses
from hornbill.knowledge import shared_knowledge
from hornbill.lexicon.wordnet import Lexicon
from hornbill.relations.neighbours import Neighbours
from hornbill.relations.word_similarity import shared_share, shared_weight, sketch_similarity
from hornbill.senses.category_builder import CategoryBuilder
from hornbill.tables.table import Layout
from training.workspace import SENSE_DEV, Workspace

PAGE = "papers.md"
# Nulty and Costello's accuracy and F-score.
TABLE_4 = {
    "lch-product": (0.498, 0.488), "lch-sum": (0.501, 0.491), "lin-product": (0.474, 0.467),
    "lin-sum": (0.491, 0.484), "path-sum": (0.497, 0.486), "wup-sum": (0.492, 0.483),
}  # fmt: skip
TABLE_6 = {
    "subject-product": (0.343, 0.314), "object-product": (0.430, 0.418),
    "andor-product": (0.416, 0.404), "combined-product": (0.422, 0.439),
}  # fmt: skip
TABLE_8 = {"lch-sum": 0.429, "object-product": 0.402, "combined-product": 0.411}
FURTHER = (
    "bag-of-words-product", "relational-sum", "lch-disambiguated-sum", "lin-disambiguated-sum",
    "path-disambiguated-sum", "wup-disambiguated-sum",
)  # fmt: skip
# Schackow, Conrad and Plag's accuracy at each rho.
BY_RHO = (0.568, 0.592, 0.587, 0.582, 0.582, 0.582, 0.582)


def leave_one_out(gold: RelationGold, neighbours: Neighbours) -> float:
    answers = np.array(gold.answers)
    return float((answers[neighbours.leave_one_out(gold.groups)] == answers).mean())


def accuracy_of(gold: RelationGold, method: str, index: StoredIndex) -> float:
    return leave_one_out(gold, Neighbours.named(method, gold.pairs, gold.answers, index))


def nulty_tables(table: pl.DataFrame) -> None:
    header = ("Method", "Accuracy (95% interval)", "Paper", "Macro F1", "Paper")
    further = dict.fromkeys(FURTHER, (None, None))
    for name, published in (("wordnet", TABLE_4), ("corpus", TABLE_6), ("further", further)):
        rows = []
        for method, (accuracy, f1) in published.items():
            report = hornbill.evaluate(table, method)
            rows.append(
                [f"`{method}`", reported(report, "accuracy"), accuracy, report["macro_f1"], f1]
            )
        publish(PAGE, f"nulty-{name}", header, rows)


def nulty_variations(workspace: Workspace, table: pl.DataFrame) -> None:
    knowledge = shared_knowledge(Lexicon.open())
    gold, index = RelationGold.of_frame(knowledge, table, Layout(), None), knowledge.index
    random = np.random.default_rng(0)
    samples = [gold.take(np.sort(random.choice(len(gold), 325, False))) for _ in range(10)]
    rows: list[list[object]] = [
        [f"`{method}`", float(np.mean([accuracy_of(one, method, index) for one in samples])), paper]
        for method, paper in TABLE_8.items()
    ]
    publish(PAGE, "nulty-size", ("Method", "Accuracy on 325 rows", "Paper"), rows)

    readings = {
        "MI, added": (shared_weight, False),
        "MI × ln(f + 1), added": (shared_weight, True),
        "MI, Lin's normalised form": (shared_share, False),
        "MI × ln(f + 1), normalised (hornbill's)": (shared_share, True),
    }
    names, rows = [method.removesuffix("-product") for method in TABLE_6], []
    for title, reading in readings.items():
        measures = (sketch_similarity(index, name, *reading) for name in names)
        models = (Neighbours(one, "product", gold.pairs, gold.answers) for one in measures)
        rows.append([title, *(leave_one_out(gold, model) for model in models)])
    publish(PAGE, "nulty-weights", ("Shared collocates' scores", *names), rows)

    folders = {f"{size}M words": index_folder(workspace, size) for size in MILLIONS}
    indexes = {name: StoredIndex.open(path) for name, path in folders.items() if path.exists()}
    rows = [
        [title, *(accuracy_of(gold, method, one) for method in TABLE_6)]
        for title, one in (indexes | {"90M words, pruned (built in)": index}).items()
    ]
    publish(PAGE, "nulty-growth", ("Corpus", *names), rows)


def by_synonym(report: dict[str, Any]) -> list[object]:
    return [
        reported(report["synonym_protocol"][items], "accuracy") for items in ("attested", "all")
    ]


def schackow_tables(workspace: Workspace) -> None:
    columns = ("modifier", "head", "constituent", "senses")
    gold = sense_gold(
        pl.concat(workspace.table(f"senses/{name}-dev.tsv").select(columns) for name in SENSE_DEV)
    )
    methods = ("category-builder", "wu-palmer", "first", "best")
    reports = {name: score_senses(gold, name).report for name in methods}
    builder = reports["category-builder"]
    kept = [builder["synonym_protocol"][items] for items in ("attested", "all")]

    def variant(figures: dict[str, float]) -> list[float]:
        return [figures["synonym_accuracy_attested"], figures["synonym_accuracy_all"]]

    richer = gold.right_synonym(
        gold.choices(replace(CategoryBuilder(gold.index), kinds=("grammar", "frame")))
    )
    rows = [
        ["Category Builder", *by_synonym(builder), 0.592],
        ["The compound alone as seed", *variant(builder["without_constituent_seed"]), 0.330],
        ["Wu-Palmer", *by_synonym(reports["wu-palmer"]), 0.432],
        ["Chance", *(one["chance"] for one in kept), "about .30"],
        ["Kappa of Category Builder", *(one["kappa"] for one in kept), ".36"],
        [
            "Category Builder, richer contexts",
            *(float(richer[gold.synonym_items[items]].mean()) for items in ("attested", "all")),
            None,
        ],
        ["First sense", *by_synonym(reports["first"]), None],
        ["hornbill's ranker", *by_synonym(reports["best"]), None],
        ["Items", *(one["items"] for one in kept), 213],
    ]
    filters = ("With the paper's filter", "Without it")
    publish(PAGE, "schackow", ("", *filters, "Paper"), rows)
    sweep = zip(builder["rho_sweep"], BY_RHO, strict=True)
    rows = [[str(point["rho"]), *variant(point), paper] for point, paper in sweep]
    publish(PAGE, "schackow-rho", ("rho", *filters, "Paper"), rows)
    rows = [list(band.values()) for band in builder["accuracy_by_frequency"]]
    publish(PAGE, "schackow-frequency", ("Uses of the compound", "Items", "Right synsets"), rows)


def main() -> None:
    workspace = Workspace.from_arguments(__doc__)
    table = workspace.table("relations/oseaghdha.tsv")
    nulty_tables(table)
    nulty_variations(workspace, table)
    schackow_tables(workspace)


if __name__ == "__main__":
    main()
