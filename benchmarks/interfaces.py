"""Every command, Python call and API route, and how time and memory grow with the input."""

import tempfile
from collections.abc import Callable
from pathlib import Path

import polars as pl
import spacy
from fastapi.testclient import TestClient

import hornbill
from benchmarks.inputs import compound_list, treebank_copies, trial_table
from benchmarks.publish import publish
from benchmarks.timing import ONE_THREAD, duration, median_time, run_hornbill
from hornbill.resources import cache
from hornbill.resources.parser import parser_source
from hornbill.web.app import create_app
from training.workspace import Workspace

SENTENCE = "The supermarket chain sells olive oil and chainsaws."
PAGE = "speed.md"


def one_item(workspace: Workspace) -> None:
    index, interpreter = hornbill.Index.open(), hornbill.Interpreter()
    client = TestClient(create_app(interpreter), "http://127.0.0.1")
    nlp = spacy.load(parser_source(), exclude=["ner"])
    nlp.add_pipe("hornbill")
    listing, text = compound_list(workspace, 1), workspace.work / "sentence.txt"
    text.write_text(SENTENCE, "utf-8")
    frame = pl.DataFrame({"compound": ["olive oil"]})
    jobs: list[tuple[tuple[object, ...], Callable[[], object] | None, str]] = [
        (("--help",), None, ""),
        (
            ("explain", "olive oil"),
            lambda: hornbill.explain("olive oil"),
            "explain?compound=olive oil",
        ),
        (("annotate", listing), lambda: hornbill.annotate(frame), ""),
        (("vectors", listing, "-o", "-"), lambda: hornbill.compound_vectors(["olive oil"]), ""),
        (("similarity", "dog", "cat"), lambda: hornbill.similarity("dog", "cat"), ""),
        (("family", "chain"), lambda: hornbill.family("chain"), "family?word=chain"),
        (
            ("expand", "green", "yellow"),
            lambda: index.expand(["green", "yellow"]),
            "expand?seed=green&seed=yellow",
        ),
        (
            ("analogy", "glove", "foot"),
            lambda: index.analogy("glove", "foot"),
            "analogy?word=glove&domain=foot",
        ),
        (("sketch", "chain"), lambda: index.sketch("chain"), "sketch?word=chain"),
        (("scan", text), lambda: nlp(SENTENCE), "scan"),
    ]

    def request(route: str) -> None:
        method, body = ("POST", {"text": SENTENCE}) if route == "scan" else ("GET", None)
        client.request(method, f"/api/{route}", json=body).raise_for_status()

    rows = [
        [
            f"`{arguments[0]}`",
            duration(median_time(lambda a=arguments: run_hornbill(*a), 3)),
            call and duration(median_time(call)),
            route and duration(median_time(lambda r=route: request(r))),
        ]
        for arguments, call, route in jobs
    ]
    publish(PAGE, "one-item", ("One item", "Command", "Python, warm", "API route, warm"), rows)


def large_inputs(workspace: Workspace) -> None:
    work, relations = workspace.work, workspace.data / "relations"
    tratz = [workspace.table(f"relations/tratz-{part}.tsv") for part in ("train", "dev")]
    pl.concat(tratz).write_csv(work / "tratz.csv")
    workspace.table("relations/oseaghdha.tsv").head(300).write_csv(work / "few.csv")
    jobs: dict[str, tuple[object, ...]] = {
        f"`annotate`, {size:,} distinct compounds in five columns": (
            "annotate",
            trial_table(workspace, size),
            "-o",
            work / "annotated.csv",
        )
        for size in (20_000, 100_000, 1_000_000)
    }
    usual = compound_list(workspace, 20_000)
    jobs |= {
        "`annotate`, 20,000, to a workbook": ("annotate", usual, "-o", work / "annotated.xlsx"),
        "`vectors`, 20,000": ("vectors", usual, "-o", work / "vectors.txt"),
        "`scan`, 255,000 tokens of CoNLL-U": (
            "scan",
            treebank_copies(workspace, 1),
            "--workers",
            1,
        ),
        "`scan`, ten times that": ("scan", treebank_copies(workspace, 10), "--workers", 1),
        "`train`, 300 rows": ("train", work / "few.csv", "-o", work / "model"),
        "`train`, 14,369 rows": ("train", relations / "tratz-train.tsv", "-o", work / "model"),
        "`evaluate`, `lch-sum`, 1,443 rows": (
            "evaluate",
            relations / "oseaghdha.tsv",
            "--method",
            "lch-sum",
        ),
        "`evaluate`, `lch-sum`, 15,327 rows": (
            "evaluate",
            work / "tratz.csv",
            "--method",
            "lch-sum",
        ),
    }
    rows = []
    for title, arguments in jobs.items():
        run = run_hornbill(*arguments, environment=ONE_THREAD)
        rows.append([title, duration(run.seconds), run.resident_mb])
    with tempfile.TemporaryDirectory() as home:
        for download in ("wordnet-3.0", "all-MiniLM-L6-v2"):
            Path(home, download).symlink_to(cache.home() / download)
        run = run_hornbill("explain", "olive oil", environment={"HORNBILL_HOME": home})
        rows.append(["The first run, downloads aside", duration(run.seconds), run.resident_mb])
    publish(PAGE, "large", ("Job", "Time", "Memory, MB"), rows)


def main() -> None:
    workspace = Workspace.from_arguments(__doc__)
    one_item(workspace)
    large_inputs(workspace)


if __name__ == "__main__":
    main()
