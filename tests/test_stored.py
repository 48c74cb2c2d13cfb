"""What users stored with a release must open in every later one. Never rewrite `stored/`."""

import shutil
from pathlib import Path

import pytest

import hornbill
from hornbill.web.corrections import corrected_table
from hornbill.web.reviews import Review

STORED = Path(__file__).parent / "stored"


def test_index_1():
    index = hornbill.Index.open(STORED / "index-1")
    assert {match.word for match in index.expand(["dog", "cat"], top=2)} == {"goat", "horse"}
    chase = index.sketch("cat").relations["object_of"][0]
    assert (chase.word, chase.count, chase.examples) == ("chase", 1, ("Dogs chase cats",))


def test_trained_model_1():
    relation = hornbill.explain("oak picnic", relations=STORED / "model-1").relation
    assert (relation.label, relation.probability) == ("WHEN", pytest.approx(0.8325, abs=1e-3))


def test_neighbour_model_1():
    analysis = hornbill.explain("granite stool", relations=STORED / "neighbours-1")
    assert analysis.relation.label == "MADE_OF"


def test_review_1(interpreter, lexicon, tmp_path):
    review = Review(shutil.copytree(STORED / "review-1", tmp_path / "review"))
    table = corrected_table(review, lexicon, interpreter.presenter)
    assert table["rt"].to_list() == ["512", "498"]
    assert table["checked"].to_list() == [True, False]
    assert table.select("relation", "head_sense").row(0) == ("OWNER-USER", "burrow.n.01")
