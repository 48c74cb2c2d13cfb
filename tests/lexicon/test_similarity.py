import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hornbill
from hornbill.lexicon.measures import MEASURES
from hornbill.lexicon.wordnet import Lexicon

DOG_AND_CAT = {
    "path": 1 / 5,
    "lch": math.log(38 / 5),
    "wup": 24 / 28,
    "res": 7.9116665,
    "lin": 0.8768010,
    "jcn": 0.4497755,
}


@pytest.mark.parametrize(("measure", "expected"), DOG_AND_CAT.items())
def test_dog_and_cat(measure, expected):
    assert hornbill.similarity("dog.n.01", "cat", measure, "ic-brown.dat") == pytest.approx(
        expected
    )


def test_a_sense_is_identical_with_itself():
    assert hornbill.similarity("dog", "dog", "wup") == 1
    assert hornbill.similarity("entity", "entity", "lin") == 1
    assert hornbill.similarity("dog", "dog", "jcn") == math.inf


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(
    st.lists(st.integers(0, 82_114), min_size=1, max_size=8),
    st.sampled_from(MEASURES),
    st.sampled_from(["brown", "brown-add1"]),
)
def test_matrices_are_symmetric_and_agree_with_single_pairs(rows, measure, table):
    names = [Lexicon.open().names[row] for row in rows]
    matrix = hornbill.similarity_matrix(names, names, measure, table)
    singles = [[hornbill.similarity(a, b, measure, table) for b in names] for a in names]
    np.testing.assert_allclose(matrix, singles, equal_nan=False)
    np.testing.assert_allclose(matrix, matrix.T)
    assert ((matrix == 0) | np.isinf(matrix) | ((matrix > 1e-9) & (matrix < 1e9))).all()


@pytest.mark.parametrize(
    ("word", "synset"),
    [("Ice Cream", "ice_cream.n.01"), ("boss", "foreman.n.01"), ("geese", "goose.n.01")],
)
def test_a_word_stands_for_its_first_noun_sense(word, synset):
    assert hornbill.similarity(word, synset, "path") == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("elefant", "cat"), "Did you mean: .*elephant"),
        (("run.v.01", "cat"), "not a noun"),
        (("dog.n.99", "cat"), "no synset"),
        (("dog", "cat", "cosine"), "Choose one of: path"),
        (("dog", "cat", "lin", "nowhere"), "Choose one of: bnc"),
    ],
)
def test_errors_name_the_cause(arguments, message):
    with pytest.raises(hornbill.HornbillError, match=message):
        hornbill.similarity(*arguments)
