import bz2
import gzip
import json
import lzma
from xml.sax.saxutils import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from xopen import xopen

from hornbill.corpus import blocks
from hornbill.corpus.blocks import Block, Corpus
from hornbill.corpus.passages import read_passages
from hornbill.corpus.reading import read_block

PROSE = "Otters eat crabs near the café."
WIKITEXT = """{{Infobox|name={{lang|x}}}}[[File:Otter.jpg|thumb|An [[otter]] at rest]]
== Food ==
'''Otters''' eat [[crab]]s<ref name="a">Book</ref> near the [[Coffee house|café]].
{| class="wikitable"
| cell || cell
|}
[[Category:Mustelids]]
== References ==
* A book"""


def page(text, extra=""):
    return f"<page><title>T</title>{extra}<revision><text>{escape(text)}</text></revision></page>\n"


FORMATS = {
    "text": PROSE + "\n",
    "doc": f'<doc id="1" title="Otter">\nOtter\n\n__NOTOC__\n{PROSE}\n</doc>\n',
    "json": json.dumps({"title": "Otter", "text": f"Otter\n\n{PROSE}"}) + "\n",
    "mediawiki": "<mediawiki>\n"
    + page("#REDIRECT [[Otter]]", '<redirect title="Otter"/>')
    + page("")
    + page("Talk is cheap.", "<ns>1</ns>")
    + page(WIKITEXT, "<ns>0</ns>")
    + "</mediawiki>\n",
}


def texts_in(path):
    corpus = Corpus.find([path])
    passages = [p for block in corpus.blocks() for p in read_passages(block, corpus.problems)]
    return [" ".join(passage.text.split()) for passage in passages], corpus.problems


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("ending", ["", ".gz", ".bz2", ".xz", ".zst"])
def test_only_prose_is_read(tmp_path, kind, ending):
    with xopen(tmp_path / f"corpus{ending}", "wb") as file:
        file.write(FORMATS[kind].encode())
    assert texts_in(tmp_path) == ([PROSE], [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_windows_files(tmp_path, encoding):
    (tmp_path / "corpus").write_text(FORMATS["doc"], encoding, newline="\r\n")
    assert texts_in(tmp_path) == ([PROSE], [])


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress])
def test_unreadable_files_are_named(tmp_path, compress):
    (tmp_path / "cut").write_bytes(compress(PROSE.encode() * 50)[:-12])
    (tmp_path / "picture").write_bytes(bytes(range(256)) * 4)
    (tmp_path / "empty").touch()
    (tmp_path / "sound").write_text(PROSE, "utf-8")
    texts, problems = texts_in(tmp_path)
    assert texts == [PROSE]
    assert [problem.split()[0] for problem in problems] == [
        str(tmp_path / n) for n in ("cut", "picture")
    ]


def test_an_over_long_document_is_named_and_the_rest_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(blocks, "MAX_DOCUMENT", 500_000)
    huge = json.dumps({"text": "word " * 300_000})
    (tmp_path / "corpus").write_text(f"{FORMATS['json']}{huge}\n{{broken\n{FORMATS['json']}")
    texts, problems = texts_in(tmp_path)
    assert texts == [PROSE, PROSE]
    assert "line 2: skipped a document of over" in problems[0]
    assert "line 3: skipped a damaged document" in problems[1]


def test_blocks_tile_a_large_file(tmp_path):
    text = f"{PROSE}\r\n\r\n" * 40_000
    (tmp_path / "corpus").write_text(text, "utf-8", newline="")
    found = list(Corpus.find([tmp_path]).blocks())
    assert len(found) > 2
    assert "".join(block.text for block in found) == text
    assert all(block.line == 1 + text.count("\n", 0, block.start) for block in found)


@settings(derandomize=True, max_examples=300, database=None)
@given(st.text("aB .\n\r-\t", max_size=80))
def test_passages_lose_no_text_and_know_their_place(text):
    passages = read_passages(Block("", "text", text), [])
    assert all(text.startswith(passage.text, passage.start) for passage in passages)
    assert "".join(c for passage in passages for c in passage.text.split()) == "".join(text.split())


def read(tmp_path, text, columns=()):
    (tmp_path / "corpus").write_text(text)
    (block,) = Corpus.find([tmp_path], columns).blocks()
    return read_block(block, "en_core_web_sm")


def test_a_parsed_vertical_file_is_not_parsed_again(tmp_path):
    reading = read(
        tmp_path, "<s>\nOtters\totter\tNNS\t1\t2\tSBJ\nswim\tswim\tVVP\t2\t0\tROOT\n</s>\n"
    )
    assert reading.parser is None
    tokens = reading.tokens
    assert (tokens.lemma.tolist(), tokens.pos.tolist()) == (["otter", "swim"], ["NOUN", "VERB"])
    assert tokens.heads.tolist() == [1, 1]


def test_a_tagged_vertical_file_is_parsed(tmp_path):
    reading = read(tmp_path, "<s>\nThe\tAT\notters\tNN2\nswim\tVV0\n<g/>\n.\tYF\n</s>\n")
    assert reading.tokens.dep.tolist() == ["det", "nsubj", "ROOT", "punct"]


def test_unclear_columns_must_be_named(tmp_path):
    text = "2\tOtters\tNNS\tnsubj\n0\tswim\tVBP\troot\n"
    with pytest.raises(ValueError, match="Name them with --columns"):
        read(tmp_path, text)
    tokens = read(tmp_path, text, ("head", "word", "tag", "dep")).tokens
    assert tokens.lemma.tolist() == ["otter", "swim"]


def test_a_broken_tree_is_named_and_left_out(tmp_path, make_conllu):
    text = make_conllu("Otters/otter/NOUN/9/nsubj swim/swim/VERB/0/root", "Crabs/crab/NOUN/0/root")
    reading = read(tmp_path, text)
    assert reading.tokens.form.tolist() == ["Crabs"]
    assert "line 1: skipped a sentence" in reading.problems[0]
