"""The worked examples of Schackow, Conrad and Plag (2022), and queries on an index."""

import math

import numpy as np
import pytest

import hornbill
from hornbill.arrays import Ragged
from hornbill.distribution.analogy import squash
from hornbill.distribution.appmi import appmi
from hornbill.distribution.category_builder import focus, spread

WORDS = ["running", "swim", "hard", "painting", "tree", "smiling"]
TABLE_2 = np.array(
    [[2, 3, 0, 3, 4.5, 0], [2, 0, 3, 0, 0, 5], [2, 3, 0, 3, 0, 4], [0, 0, 3, 0, 0, 0]]
)


class Toy:
    def contexts_of(self, terms):
        return Ragged.of([range(4)] * len(terms)), TABLE_2.T[terms].ravel()

    def terms_of(self, contexts):
        return Ragged.of([range(6)] * len(contexts)), TABLE_2[contexts].ravel()


def test_table_1_as_corrected():
    counts = np.array([[3, 1, 1], [1, 0, 0], [1, 2, 1]])
    words, contexts = counts.sum(axis=0), counts.sum(axis=1, keepdims=True)
    with np.errstate(divide="ignore"):
        forward, back = appmi(counts, words, contexts, 10, 5), appmi(counts, contexts, words, 10, 5)
    expected = [[4.671, 3.496, 4.307], [4.084, 0, 0], [2.697, 5.105, 4.530]]
    np.testing.assert_allclose(forward, expected, atol=5e-4)
    expected = [[4.671, 2.985, 3.391], [5.693, 0, 0], [2.921, 4.818, 3.837]]
    np.testing.assert_allclose(back, expected, atol=5e-4)


def test_table_3_as_corrected():
    assert focus(Toy(), [0, 1], 1).weights.tolist() == [5, 1, 5]


@pytest.mark.parametrize(
    ("rho", "expected"), [(1, [22, 30, 3, 30, 22.5, 25]), (3, [20.5, 30, 0.75, 30, 22.5, 21.25])]
)
def test_tables_4_and_5(rho, expected):
    terms, scores = spread([Toy()], [focus(Toy(), [0, 1], rho)])
    assert (terms.tolist(), scores.tolist()) == (list(range(len(WORDS))), expected)


def test_expansion_on_a_users_index(farm):
    matches = farm.expand(["Red", "green"], top=2)
    assert [match.word for match in matches] == ["blue", "yellow"]
    assert "adjective_of paint" in matches[0].contexts


def test_expansion_follows_the_formula_for_any_k(farm):
    total = farm.counts("grammar").total
    # Each colour has one use, in a context of four.
    expected = (math.log(total / 4) + 2) * (math.log(total / 16) + 2)
    match = farm.expand(["red"], k=2, contexts=["grammar"])[0]
    assert match.score == pytest.approx(expected, abs=1e-3)


def test_sketch_scores_and_examples(farm):
    feed, chase = sorted(farm.sketch("cat").relations["object_of"], key=lambda one: -one.count)
    assert (feed.word, feed.count, feed.examples) == ("feed", 2, ("Farmers feed cats",))
    assert feed.log_dice == pytest.approx(14 + math.log2(2 * 2 / (3 + 16)), abs=1e-3)
    assert chase.mi == pytest.approx(math.log2(farm.counts("grammar").total / (3 * 2)), abs=1e-3)


def test_sketch_difference(farm):
    rows = farm.sketch_difference("cat", "dog").relations["object_of"]
    assert [(row.word, row.counts) for row in rows] == [("chase", (1, 0)), ("feed", (2, 2))]


def test_an_unknown_word_gets_near_spellings(farm):
    with pytest.raises(hornbill.HornbillError, match="Did you mean: yellow"):
        farm.expand(["yelow"])


def test_the_built_in_index():
    index = hornbill.Index.open()
    assert "red" in [match.word for match in index.expand(["green", "yellow"], top=5)]
    assert any(" " in match.word for match in index.expand(["New York", "San_Francisco"], top=5))
    assert index.analogy("Athens", "Japan")[0].word == "tokyo"
    assert index.analogy("glove", "foot")[0].word in ("shoe", "sock")
    assert squash(np.array([0, 1, 99])).tolist() == [0, 1, 50]
