import csv
import datetime
import json
import os

import openpyxl
import pandas as pd
import polars as pl
import pytest

import hornbill
from hornbill.tables.annotate import annotate_file
from hornbill.tables.read import read_table
from hornbill.tables.table import Layout, Table
from hornbill.tables.write import FORMATS, write_table


@pytest.fixture
def annotate(interpreter, tmp_path):
    def of(source, output):
        annotate_file(interpreter, str(tmp_path / source), tmp_path / output, Layout(), None, None)
        return tmp_path / output

    return of


def csv_rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_a_row_says_what_explain_says():
    row = hornbill.annotate(pl.DataFrame({"compound": ["Supermarket chains"]})).row(0, named=True)
    analysis = hornbill.explain("Supermarket chains")
    head = analysis.head
    assert (row["head"], row["head_lemma"], row["head_sense_count"]) == ("chains", "chain", 10)
    assert (row["head_sense"], row["head_runner_up"]) == (
        head.senses[0].synset,
        head.senses[1].synset,
    )
    assert (row["head_probability"], row["head_gloss"]) == (
        head.sense.probability,
        head.sense.gloss,
    )
    assert (row["relation"], row["relation_probability"]) == (
        analysis.relation.label,
        analysis.relation.probability,
    )
    assert (row["paraphrase"], row["transparency"]) == (
        analysis.paraphrases[0],
        analysis.transparency,
    )


def test_pandas_keeps_its_index_and_its_bad_rows():
    frame = pd.DataFrame(
        {"word": ["olive oil", None, 7, "x" * 300], "n": range(4)}, index=[9, 9, 3, 1]
    )
    result = hornbill.annotate(frame)
    pd.testing.assert_frame_equal(result[["word", "n"]], frame)
    assert result["status"].tolist() == ["ok", "empty", "not_compound", "too_long"]


def test_results_never_replace_a_column(capsys):
    frame = pl.DataFrame({"compound": ["carpet"], "modifier": ["car"], "head": ["pet"]})
    result = hornbill.annotate(frame)
    assert "split_differs" in result["hornbill_status"][0]
    assert "start with hornbill_" in capsys.readouterr().err
    assert "hornbill2_status" in hornbill.annotate(result).columns
    assert "my_status" in hornbill.annotate(frame, prefix="my_").columns


@pytest.mark.parametrize("source", FORMATS)
@pytest.mark.parametrize("output", FORMATS)
def test_every_format_to_every_format(annotate, tmp_path, source, output):
    frame = pl.DataFrame({"compound": ["olive oil", "carpet"], "code": ["007", "NA"]})
    write_table([Table(frame)], tmp_path / f"in{source}", {"hornbill": "0"})
    result = read_table(annotate(f"in{source}", f"out{output}")).frame
    assert result.select("compound", "code").equals(frame)
    assert result["status"].to_list() == ["ok", "not_compound"]


def test_a_workbooks_cells_keep_their_types_and_text_never_runs(annotate, tmp_path):
    day = datetime.datetime(2026, 5, 4, 9, 30)
    cells = [
        ["modifier", "head", "rt", "note"],
        [True, "love", 512, day],
        ["sea", "salt", 1.5, "=1+1"],
    ]
    book = openpyxl.Workbook()
    for row in cells:
        book.active.append(row)
    book.active["D3"].data_type = "s"
    book.save(tmp_path / "in.xlsx")
    written = openpyxl.load_workbook(annotate("in.xlsx", "out.xlsx"))
    sheet = written["Results"]
    assert [list(row[:4]) for row in sheet.values] == cells
    assert (sheet["E2"].value, sheet["D3"].data_type) == ("true", "s")
    assert dict(written["About"].values)["hornbill"] == hornbill.__version__
    assert csv_rows(annotate("in.xlsx", "out.csv"))[1]["note"] == "'=1+1"


def test_every_output_can_be_cited(annotate, tmp_path):
    (tmp_path / "in.txt").write_text("olive oil\n")
    annotate("in.txt", "out.csv")
    record = json.loads((tmp_path / "out.csv.hornbill.json").read_text())
    assert {"hornbill", "models", "index", "senses", "relations", "columns"} <= record.keys()
    assert (
        json.loads(pl.read_parquet_metadata(annotate("in.txt", "out.parquet"))["hornbill"])
        == record
    )


def test_a_header_alone_gives_a_header(annotate, tmp_path):
    (tmp_path / "in.csv").write_text("compound,n\n")
    assert annotate("in.csv", "out.csv").read_text().splitlines()[0].endswith(",status")


@pytest.mark.parametrize("link", [os.link, os.symlink] if os.name == "posix" else [os.link])
def test_the_input_is_never_written_over(annotate, tmp_path, link):
    (tmp_path / "in.csv").write_text("compound\nolive oil\n")
    link(tmp_path / "in.csv", tmp_path / "link.csv")
    for output in ("in.csv", "link.csv"):
        with pytest.raises(hornbill.HornbillError, match="never written over"):
            annotate("in.csv", output)


@pytest.mark.parametrize("suffix", FORMATS)
def test_an_interrupted_write_leaves_the_old_file(tmp_path, suffix):
    def batches():
        yield pl.DataFrame({"a": [1]})
        raise KeyboardInterrupt

    (old := tmp_path / f"out{suffix}").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_table(map(Table, batches()), old, {})
    assert (list(tmp_path.iterdir()), old.read_text()) == ([old], "old")


def test_too_many_rows_for_a_workbook_are_refused_before_any_is_annotated(run, tmp_path):
    pl.DataFrame({"compound": ["olive oil"] * 1_048_576}).write_parquet(tmp_path / "in.parquet")
    complaint = run("annotate", "in.parquet", "-o", "out.xlsx", fails=True).stderr
    assert complaint.startswith("hornbill: Row 1,048,576 does not fit")
