from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hornbill
from hornbill.lexicon.morphology import lemma, plural
from hornbill.status import MEANINGS

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)


def meaning(compound):
    analysis = hornbill.explain(compound)
    halves = (replace(half, word="") for half in (analysis.modifier, analysis.head))
    return *halves, [(r.label, r.probability) for r in analysis.relations], analysis.status


@seeded
@given(
    st.sampled_from([("chain", "saw"), ("door", "bell"), ("rain", "coat"), ("otter", "tunnel")]),
    st.sampled_from(
        [" ", "", "-", "_", "\u00a0", "\u2011", " – ", "  ", "'s ", "’s ", "s ", "s' "]
    ),
    st.sampled_from(["", "s", "'s", " ", "."]),
    st.sampled_from([str.lower, str.upper, str.title]),
)
def test_spelling_makes_no_difference(parts, joint, ending, case):
    assert meaning(case(f" {joint.join(parts)}{ending}")) == meaning(" ".join(parts))


@pytest.mark.parametrize(
    ("variant", "plain"),
    [
        ("teeth marks", "tooth mark"),
        ("field mice", "field mouse"),
        ("children's books", "child book"),
        ("café table", "cafe table"),
        ("cafe\u0301 table", "cafe table"),
        ("firemen", "fireman"),
        ("bread knives", "bread knife"),
        ("robot arms", "robot arm"),
        ("wine glasses", "wine glass"),
        ("wheel spokes", "wheel spoke"),
        ("aids test", "AIDS test"),
    ],
)
def test_inflection_and_accents_make_no_difference(variant, plain):
    assert meaning(variant) == meaning(plain)


@pytest.mark.parametrize(
    ("compound", "synset"), [("arms race", "weaponry.n.01"), ("AIDS test", "aids.n.01")]
)
def test_a_form_with_its_own_meaning_keeps_it(compound, synset):
    assert hornbill.explain(compound).modifier.sense.synset == synset


@pytest.mark.parametrize(
    ("word", "base"),
    [("boss", "boss"), ("news", "news"), ("parks", "park"), ("leaves", "leaf"), ("apps", "app")],
)
def test_lemmas(lexicon, word, base):
    assert lemma(lexicon, word) == base


def test_plurals(lexicon):
    nouns = ["olive", "baby", "leaf", "child", "box", "fireman", "potato", "sheep", "lens"]
    expected = "olives babies leaves children boxes firemen potatoes sheep lenses"
    assert [plural(lexicon, noun) for noun in nouns] == expected.split()


@seeded
@given(st.text(max_size=30) | st.text("abeinost -_'é2", max_size=20))
def test_any_text_gets_a_documented_status(text):
    assert set(hornbill.explain(text).status.split(";")) <= {"ok", *MEANINGS}
