import csv
import io
import tracemalloc
from datetime import timedelta

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hornbill.errors import InputError
from hornbill.tables.read import open_table, parse_table, read_table
from hornbill.tables.table import Layout

CLEAN = "id,compound,note\n007,café table,NA\n2,olive oil,none\n"
ROWS = [("007", "café table", "NA"), ("2", "olive oil", "none")]


def rows(content, name="table.csv"):
    return (
        parse_table(content if isinstance(content, bytes) else content.encode(), name)
        .whole()
        .frame.rows()
    )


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
    ).whole()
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
    frame = parse_table(b"word,nn,rt\n1,olive oil,3\n", "t.csv").whole().frame
    assert Layout().resolve_in(frame).compound == "nn"


def test_row_names_without_a_heading_shift_no_column():
    frame = parse_table(b"compound,rt\n1,olive oil,3\n2,sea salt,4\n", "t.csv").whole().frame
    assert frame["compound"].to_list() == ["olive oil", "sea salt"]


def test_a_workbooks_cells_look_the_same_in_csv(run, tmp_path):
    cells = [["olive oil", 612, True, timedelta(hours=30)], ["sea salt", 0.5, False, "#N/A"]]
    (tmp_path / "in.xlsx").write_bytes(workbook(A=[["compound", "rt", "ok", "time"], *cells]))
    written = [line.split(",")[1:4] for line in run("annotate", "in.xlsx").stdout.splitlines()]
    assert written[1:] == [["612", "TRUE", "30:00:00"], ["0.5", "FALSE", "#N/A"]]


def test_pieces_agree_on_columns_that_only_the_last_row_shows():
    lines = ['{"compound": "olive oil", "rt": 5}'] * 4 + ['{"rt": 0.5, "late": 7}', "{cut"]
    pieces = list(parse_table("\n".join(lines).encode(), "t.jsonl").pieces(2))
    assert [piece.frame.schema for piece in pieces[1:]] == [pieces[0].frame.schema] * 2
    assert pieces[0].frame.row(0) == ("olive oil", 5.0, None, None)
    assert [piece.mixed["rt"] for piece in pieces] == [[5, 5], [5, 5], [0.5, None]]
    assert [piece.malformed for piece in pieces] == [set(), set(), {1}]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-be"])
def test_an_accent_far_down_a_file_is_read(tmp_path, encoding):
    text = "compound,note\n" + f"olive oil,{'x ' * 500}\n" * 1200 + "café table,end\n"
    (tmp_path / "t.csv").write_bytes(text.encode(encoding))
    assert read_table(tmp_path / "t.csv").frame.row(-1) == ("café table", "end")


def test_a_file_that_changes_its_encoding_is_refused_before_any_work(tmp_path):
    start = "compound,note\n" + f"café table,{'x ' * 500}\n" * 1200
    content = start.encode() + "café table,end\n".encode("cp1252")
    (tmp_path / "t.csv").write_bytes(content)
    with pytest.raises(InputError, match="Save it as UTF-8"), open_table(tmp_path / "t.csv"):
        pass
    assert rows(content)[-1] == ("café table", "end")  # A stored review of it still opens.


def test_reading_in_pieces_holds_no_more_of_a_longer_table(tmp_path):
    def peak(count):
        (tmp_path / "t.csv").write_text("compound,note\n" + f"olive oil,{'x' * 500}\n" * count)
        tracemalloc.start()
        with open_table(tmp_path / "t.csv") as table:
            assert sum(len(piece.frame) for piece in table.pieces(1000)) == count
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(100_000) < 1.5 * peak(10_000)
