import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from hornbill.memo import WordMemo
from hornbill.strings import Strings

TEXTS = st.lists(
    st.builds(str.__add__, st.sampled_from(["", "a" * 22]), st.text("ab é", max_size=4))
)


@settings(derandomize=True, deadline=None, database=None)
@given(TEXTS, TEXTS)
def test_many_strings_are_found_as_one_is(stored, asked):
    stored = sorted(set(stored))
    expected = [stored.index(text) if text in stored else -1 for text in asked + stored]
    assert Strings.of(stored).find_all(asked + stored).tolist() == expected


def test_a_memo_works_each_word_out_once_and_forgets_when_full(monkeypatch):
    monkeypatch.setattr("hornbill.memo._MAX_WORDS", 2)
    memo, asked = WordMemo(), []

    def lengths(words):
        asked.append(words)
        return np.array([[len(word)] for word in words])

    batches = (["oil", "salt", "oil"], ["salt", "ox"], ["oil"])
    found = [memo.rows(batch, lengths).ravel().tolist() for batch in batches]
    assert found == [[3, 4, 3], [4, 2], [3]]
    assert asked == [["oil", "salt"], ["ox"], ["oil"]]


def test_rows_are_the_same_before_and_after_they_become_a_dict():
    stored = [f"w{number:04}" for number in range(1000)]
    strings = Strings.of(stored)
    first = strings.rows
    assert ("w0007" in first, first.get("w00070"), type(strings.rows) is dict) == (
        True,
        None,
        False,
    )
    assert [first[text] for text in stored] == list(range(1000))
    assert (strings.rows, "x" in first) == (dict(first), False)
    assert type(strings.rows) is dict
