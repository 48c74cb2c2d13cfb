import json
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import hornbill
from hornbill.status import MEANINGS

MIXED = [
    "olive oil", "chainsaw", "carpet", "minke whale", "oil company executive", "knockoff", "",
    "hogwash", "covid test", "otter tunnel", "arms race", "blackbird",
]  # fmt: skip


@pytest.mark.parametrize(
    ("compound", "role", "synset"),
    [
        ("supermarket chain", "head", "chain.n.04"),
        ("chainsaw", "modifier", "chain.n.03"),
        ("hornbill", "head", "beak.n.02"),
        ("electricity bill", "head", "bill.n.02"),
        ("star cluster", "modifier", "star.n.01"),
        ("river bank", "head", "bank.n.01"),
        ("T cell", "head", "cell.n.02"),
    ],
)
def test_senses(compound, role, synset):
    assert getattr(hornbill.explain(compound), role).sense.synset == synset


def test_relation_and_paraphrase_tell_two_oils_apart():
    olive, baby = hornbill.explain("olive oil"), hornbill.explain("baby oil")
    assert (olive.relation.label, olive.relation.group) == (
        "SUBSTANCE-MATERIAL-INGREDIENT",
        "containment",
    )
    assert olive.relation.description == "'oil' is made of or from 'olive'"
    assert olive.paraphrases[0].endswith("from olives")
    assert baby.relation.label == "USER_RECIPIENT"
    assert baby.paraphrases[0].endswith(" babies")


def test_the_other_shipped_scheme():
    assert hornbill.explain("pewter ladle", relations="oseaghdha").relation.label == "BE"


@pytest.mark.parametrize("word", ["carpet", "season", "legend", "mushroom", "tendon", "reddit"])
def test_look_alikes_are_not_split(word):
    analysis = hornbill.explain(word)
    assert (analysis.status, analysis.head, analysis.relation) == ("not_compound", None, None)


@pytest.mark.parametrize(
    ("word", "bracketing"),
    [
        ("spokesperson", "[spokes person]"),
        ("playground", "[play ground]"),
        ("newsboy", "[news boy]"),
        ("goatcafé", "[goat café]"),
        ("IL-2 receptor", "[il-2 receptor]"),
        ("vitamin D", "[vitamin d]"),
        ("oil company executive", "[[oil company] executive]"),
        ("company safety director", "[company [safety director]]"),
        ("test-tube baby", "[test-tube baby]"),
    ],
)
def test_structure(word, bracketing):
    analysis = hornbill.explain(word)
    assert analysis.bracketing.replace("[test tube]", "test-tube") == bracketing
    assert analysis.relation


@pytest.mark.parametrize(
    ("compound", "reading"),
    [
        ("vitamin D", "vitamin known as D"),
        ("AIDS test", " AIDS"),
        ("swimsuit", "for swimming"),
        ("kettle lid", "a kettle"),
    ],
)
def test_readings_are_grammatical(compound, reading):
    assert hornbill.explain(compound).paraphrases[0].endswith(reading)


@pytest.mark.parametrize(
    ("compound", "lemmas"),
    [
        ("sunglasses", "sun glasses"), ("wine glasses", "wine glass"), ("gym shorts", "gym shorts"),
        ("table manners", "table manners"), ("army bases", "army base"), ("salesteam", "sale team"),
        ("rotation axes", "rotation axis"), ("battle axes", "battle axe"), ("U.S. army", "us army"),
        ("sportscar", "sport car"), ("childrens book", "child book"),
    ],
)  # fmt: skip
def test_the_compound_settles_a_doubtful_word(compound, lemmas):
    analysis = hornbill.explain(compound)
    assert f"{analysis.modifier.lemma} {analysis.head.lemma}" == lemmas


@pytest.mark.parametrize("entry", ["chainsaw (1)", "olive oil, tea cup"])
def test_a_list_or_a_remark_is_no_compound(entry):
    assert hornbill.explain(entry).status == "not_compound"


def test_given_parts_win_over_the_splitter():
    analysis = hornbill.explain("carpet", modifier="car", head="pet")
    assert analysis.head.word == "pet"
    assert "split_differs" in analysis.status


def test_every_level_of_a_long_compound_is_interpreted():
    half = hornbill.explain("oil company executive").modifier
    assert half.word == "oil company"
    assert half.parts.relations == hornbill.explain("oil company").relations


@pytest.mark.parametrize("compound", ["minke whale", "covid test", "spokesperson"])
def test_a_word_outside_wordnet_has_no_sense_but_a_relation(compound):
    analysis = hornbill.explain(compound)
    assert analysis.modifier.senses == ()
    assert analysis.relation
    assert "modifier_unknown" in analysis.status


def test_an_adjective_gets_an_adjective_sense():
    analysis = hornbill.explain("blackbird")
    assert analysis.modifier.sense.synset.split(".")[1] in "as"
    assert analysis.paraphrases[0] == "bird that is black"


@pytest.mark.parametrize("form", ["knockoff", "overall", "knock off", "mother-in-law"])
def test_other_shapes_get_no_relation(form):
    analysis = hornbill.explain(form)
    assert (analysis.status, analysis.relations) == ("not_modifier_head", ())


def test_a_words_only_sense_is_not_certain():
    (sense,) = hornbill.explain("supermarket chain").modifier.senses
    assert 0.5 < sense.probability < 1
    assert hornbill.explain("river bank").modifier.sense.probability < 1
    assert hornbill.explain("kernel panic").modifier.sense.probability < 0.6


@pytest.mark.parametrize("compound", ["hogwash", "honeymoon", "red tape"])
def test_an_opaque_compound_gets_its_dictionary_meaning(compound):
    analysis = hornbill.explain(compound)
    assert "opaque" in analysis.status
    assert analysis.paraphrases == (analysis.definition,)
    assert analysis.relation.label == "LEXICALIZED"
    assert analysis.transparency < hornbill.explain("olive oil").transparency


@pytest.mark.parametrize(
    ("compound", "is_owner"), [("hornbill", True), ("redhead", True), ("thighbone", False)]
)
def test_a_head_that_stands_for_its_owner(compound, is_owner):
    assert ("head_stands_for_owner" in hornbill.explain(compound).status) == is_owner


def test_the_sentence_decides_between_senses():
    river = hornbill.explain("bank wall", "The river flooded and washed away the muddy bank wall.")
    robbery = hornbill.explain(
        "bank wall", "Robbers drilled through the bank wall to steal the money."
    )
    assert river.modifier.sense.synset == "bank.n.01"
    assert robbery.modifier.sense.synset in ("depository_financial_institution.n.01", "bank.n.09")
    assert any("the rest of the sentence favours bank.n.01" in line for line in river.evidence)


def test_a_users_corpus_moves_the_sense_toward_its_field(tmp_path):
    text = (
        "The cell count in the prison rose, so each inmate and guard in the jail had a room.\n"
        "The warden made a cell count, and found a prisoner in each dungeon of the penitentiary.\n"
    )
    (tmp_path / "prisons.txt").write_text(text * 3)
    index = hornbill.Index.build(tmp_path / "prisons.txt", tmp_path / "index", workers=1)
    assert hornbill.explain("cell inspection").modifier.senses != (
        hornbill.explain("cell inspection", index=index).modifier.senses
    )
    assert hornbill.explain("cell count").modifier.sense.synset == "cell.n.02"
    assert hornbill.explain("cell count", index=index).modifier.sense.synset == "cell.n.07"


def test_baseline_methods_give_no_probabilities():
    first = hornbill.explain("supermarket chain", senses="first").head.sense
    assert (first.synset, first.probability) == ("chain.n.01", None)
    listed = hornbill.explain("chainsaw", senses="wu-palmer")
    assert (listed.head.sense.synset, listed.head.sense.probability) == ("power_saw.n.01", None)
    assert "head_compared_with_partner" in hornbill.explain("otter saw", senses="wu-palmer").status


def test_category_builder_shows_its_evidence_or_the_lack_of_it(farm):
    known = hornbill.explain("supermarket chain", senses="category-builder")
    assert (
        f"'{known.head.sense.synonyms[0].lower()}' wins, through the contexts ["
        in known.evidence[-1]
    )
    assert (
        "head_little_evidence" in hornbill.explain("otter bill", senses="category-builder").status
    )
    assert (
        "head_no_evidence"
        in hornbill.explain("otter bill", senses="category-builder", index=farm).status
    )


def test_the_answer_is_the_same_alone_in_any_order_and_across_threads(interpreter):
    alone = {compound: interpreter.explain(compound) for compound in MIXED}
    orders = [random.Random(seed).sample(MIXED * 3, 30) for seed in range(8)]
    with ThreadPoolExecutor(4) as threads:
        for order, batch in zip(orders, threads.map(interpreter.explain_many, orders), strict=True):
            assert batch == [alone[compound] for compound in order]


def test_an_analysis_survives_json(interpreter):
    for analysis in interpreter.explain_many(MIXED):
        assert hornbill.Analysis.from_dict(json.loads(json.dumps(analysis.to_dict()))) == analysis


def test_wrong_types_are_refused(interpreter):
    with pytest.raises(hornbill.HornbillError, match="list of compounds"):
        interpreter.explain_many("olive oil")
    with pytest.raises(hornbill.HornbillError, match="not 7"):
        interpreter.explain_many([7])
    assert [a.status for a in interpreter.explain_many([None, float("nan")])] == ["empty"] * 2


def test_every_status_is_documented():
    manual = (Path(__file__).parent.parent / "docs" / "results.md").read_text("utf-8")
    for code in MEANINGS:
        assert f"{code.removeprefix('modifier').removeprefix('head')}`" in manual
