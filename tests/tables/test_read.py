import csv
import io
from datetime import timedelta

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hornbill.errors import InputError
from hornbill.tables.read import parse_table
from hornbill.tables.table import Layout

CLEAN = "id,compound,note\n007,café table,NA\n2,olive oil,none\n"
ROWS = [("007", "café table", "NA"), ("2", "olive oil", "none")]


def rows(content, name="table.csv"):
    return parse_table(
        content if isinstance(content, bytes) else content.encode(), name
    ).frame.rows()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, cells in sheets.items():
        sheet = book.create_sheet(title)
        for row in cells:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n,,\n"),
        CLEAN.replace("\n", ",,\n"),
        "Stimuli, second study\n\n" + CLEAN,
        "Compounds,,\n,,\n" + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
    ],
)
def test_files_as_people_save_them(content):
    assert rows(content) == ROWS


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(
    st.lists(st.text('aé ,;"\n=0', min_size=1, max_size=6), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
)
def test_any_cells_come_back_as_written(notes, delimiter):
    written = [("olive oil", note, "x") for note in notes]
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(
        [("compound", "note", "n"), *written]
    )
    assert rows(text.getvalue()) == written


@pytest.mark.parametrize("name", ["list.txt", "list.csv", "standard input"])
@pytest.mark.parametrize("header", ["", "Compound\n"])
def test_a_list_loses_no_line(name, header):
    assert rows(f"{header}olive oil\nsaw, chain\nchainsaw\n", name) == [
        ("olive oil",),
        ("saw, chain",),
        ("chainsaw",),
    ]


def test_a_stray_quote_spoils_only_its_row():
    table = parse_table(
        b'compound,n\n"olive oil,1\nbaby oil,2\ncoal mine,3,extra\nsea salt\n', "t.csv"
    )
    assert table.frame["compound"].to_list() == ['"olive oil', "baby oil", "coal mine", "sea salt"]
    assert table.frame.row(2) == ("coal mine", "3", "extra")
    assert table.malformed == {0, 2}


def test_a_cell_may_have_lines_that_look_like_rows():
    text = 'compound,sentence\nolive oil,"Pass it\nnow, please"\n'
    assert rows(text) == [("olive oil", "Pass it\nnow, please")]


def test_quotes_in_unquoted_tsv_swallow_no_rows():
    text = 'compound\tsentence\nolive oil\t" Pass it\nbaby oil\tshe said "\n'
    assert rows(text, "t.tsv") == [("olive oil", '" Pass it'), ("baby oil", 'she said "')]


def test_the_sheet_with_compounds_is_found():
    content = workbook(
        Notes=[["Read me"]], Items=[["Study 2"], [], ["compound", "rt"], ["olive oil", 512]]
    )
    assert rows(content, "book.xlsx") == [("olive oil", 512)]
    with pytest.raises(InputError, match="It has: Notes, Items"):
        parse_table(content, "book.xlsx", "Other")


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        (b"", "t.csv", "is empty"),
        (bytes(range(256)), "t.csv", "not text"),
        (workbook(A=[["compound"]])[:300], "t.xlsx", "not a readable workbook"),
        (b"PAR1 cut short", "t.parquet", "not a whole Parquet"),
        (b"[\n1\n]", "t.json", "not JSON Lines"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_name_their_fault(content, name, message):
    with pytest.raises(InputError, match=message):
        parse_table(content, name)


def test_columns_are_found_or_listed():
    assert Layout().resolve(["id", " Stimulus "]).compound == " Stimulus "
    assert Layout().resolve(["item", "c1", "c2"]) == Layout(None, "c1", "c2")
    with pytest.raises(InputError, match="The columns are: 'a', 'b'"):
        Layout().resolve(["a", "b"])


def test_a_column_of_numbers_is_not_the_obvious_one():
    frame = parse_table(b"word,nn,rt\n1,olive oil,3\n", "t.csv").frame
    assert Layout().resolve_in(frame).compound == "nn"


def test_row_names_without_a_heading_shift_no_column():
    frame = parse_table(b"compound,rt\n1,olive oil,3\n2,sea salt,4\n", "t.csv").frame
    assert frame["compound"].to_list() == ["olive oil", "sea salt"]


def test_a_workbooks_cells_look_the_same_in_csv(run, tmp_path):
    cells = [["olive oil", 612, True, timedelta(hours=30)], ["sea salt", 0.5, False, "#N/A"]]
    (tmp_path / "in.xlsx").write_bytes(workbook(A=[["compound", "rt", "ok", "time"], *cells]))
    written = [line.split(",")[1:4] for line in run("annotate", "in.xlsx").stdout.splitlines()]
    assert written[1:] == [["612", "TRUE", "30:00:00"], ["0.5", "FALSE", "#N/A"]]
