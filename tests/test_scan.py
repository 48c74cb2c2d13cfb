import json

import polars as pl
import pytest

import hornbill


def scan(tmp_path, text, **options):
    (tmp_path / "text").write_text(text, "utf-8", newline="")
    return hornbill.scan(tmp_path / "text", **options)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She is an oil company executive.", ["[[oil company] executive]"]),
        ("They study water storage and treatment.", ["[water storage]", "[water treatment]"]),
        ("He drank orange juice and coffee.", ["[orange juice]"]),
        ("They need self-care and patience.", ["[self care]"]),
        ("It fell in the fifth century AD.", []),
        ("Mary Baker met John Smith in New York.", []),
        ("After the storm villagers rebuilt the bridge.", []),
        ("After the football match we rested.", ["[football match]"]),
        ("She runs a large supermarket\nchain in the north.", ["[supermarket chain]"]),
        ("The chainsaw lay on the carpet.", ["[chain saw]"]),
        ("He is a chain-smoker.", ["[chain smoker]"]),
        ("T cells bind the IL-2 receptor.", ["[t cells]", "[il-2 receptor]"]),
        ("", []),
    ],
)
def test_what_is_found(tmp_path, text, expected):
    assert scan(tmp_path, text)["bracketing"].to_list() == expected


@pytest.mark.parametrize(
    "wrap",
    [
        lambda text: text,
        lambda text: f'<doc id="1" title="Oil">\nOil\n\n{text}\n</doc>',
        lambda text: json.dumps({"title": "coal mine", "text": text}, ensure_ascii=False),
    ],
)
def test_offsets_are_exact(tmp_path, wrap):
    text = wrap("Zoë 😀 saw  the coal mine.\r\n\r\n\tA coal mine needs a steam engine.")
    rows = scan(tmp_path, text)
    assert rows["compound"].to_list() == ["coal mine", "coal mine", "steam engine"]
    assert rows["start"].is_sorted()
    for line, start, end, compound in rows.select("line", "start", "end", "compound").rows():
        assert (text[start:end], line) == (compound, 1 + text.count("\n", 0, start))


@pytest.mark.parametrize("text", ["He fixed the {}.", "The {} broke.", "The {} came off."])
def test_a_chain_keeps_all_its_nouns(tmp_path, text):
    chain = "kitchen door handle"
    assert scan(tmp_path, text.format(chain))["compound"].to_list() == [chain]


def test_given_trees_are_trusted(tmp_path, make_conllu):
    text = make_conllu("dogs/dog/NOUN/2/compound bark/bark/NOUN/0/root")
    row = scan(tmp_path, text, parser="no-parser-is-needed").row(0, named=True)
    assert (row["compound"], row["line"], row["start"]) == ("dogs bark", 1, 2)


def test_workers_give_the_same_rows_and_a_summary(run, tmp_path):
    for number in range(3):
        (tmp_path / f"{number}.txt").write_text(
            "The coal mines closed. " + "A coal mine opened. " * number
        )
    files = [f"{number}.txt" for number in range(3)]
    run("scan", *files, "-o", "two.csv", "--workers", 2, "--summary", "summary.csv")
    assert run("scan", *files, "--workers", 1).stdout == (tmp_path / "two.csv").read_text("utf-8")
    assert pl.read_csv(tmp_path / "summary.csv").select("compound", "count").rows() == [
        ("coal mine", 6)
    ]
    assert "never written over" in run("scan", "two.csv", "-o", "two.csv", fails=True).stderr
