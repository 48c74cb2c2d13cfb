"""Training and evaluation."""

import json

import numpy as np
import polars as pl
import pytest
from sklearn.metrics import f1_score
from sklearn.model_selection import cross_val_score

import hornbill
from hornbill.evaluation.gold import RelationGold
from hornbill.evaluation.metrics import calibration, classification, paired_comparison
from hornbill.evaluation.protocols import k_fold, unseen_words
from hornbill.relations.word_similarity import SIMILARITIES
from hornbill.structure.forms import Query
from training.workspace import LABELS, read_tsv


def frame_of(rows):
    return pl.DataFrame(rows, ["compound", "relation"], orient="row")


@pytest.mark.parametrize("options", [{}, {"transfer": False}, {"method": "lch-sum"}])
def test_a_trained_model_serves_new_compounds(labelled, tmp_path, options):
    report = hornbill.train(frame_of(labelled), tmp_path / "model", **options)
    assert report["accuracy"] > 0.8
    analysis = hornbill.explain("bronze goblet", relations=tmp_path / "model")
    assert analysis.relation.label == "MADE_OF"
    assert ("nearest labelled compound is 'pewter" in analysis.evidence[-1]) == (
        "method" in options
    )
    with pytest.raises(hornbill.HornbillError, match="trained on 72 of these 72"):
        hornbill.evaluate(frame_of(labelled), relations=tmp_path / "model")


def test_messy_labels_are_reported(labelled, tmp_path):
    extra = [
        ("Oak benches", "made_of"),
        ("oak urn", "WHEN"),
        ("oak door", "RARE"),
        ("carpet", "WHEN"),
        ("oak box", ""),
    ]
    notes = " ".join(hornbill.train(frame_of(labelled + extra), tmp_path / "model")["notes"])
    for part in (
        "made_of as MADE_OF",
        "Duplicate rows (1)",
        "oak urn (MADE_OF/WHEN)",
        "RARE (1)",
        "'carpet'",
        "oak box",
    ):
        assert part in notes


def test_tied_neighbours_go_to_the_earlier_row(tmp_path):
    rows = [("oak bench", "Z"), ("oak bench", "A"), ("dawn stroll", "B")]
    hornbill.train(frame_of(rows), tmp_path / "model", method="path-sum")
    assert hornbill.explain("oak stool", relations=tmp_path / "model").relation.label == "Z"


@pytest.mark.parametrize("measure", [name for name in SIMILARITIES if name != "relational"])
def test_every_measure_beats_the_majority(labelled, measure):
    report = hornbill.evaluate(frame_of(labelled), f"{measure}-sum")
    assert report["protocol"] == "leave-one-out"
    assert report["accuracy"] > report["majority_baseline"] + 0.3


def test_relational_similarity_compares_joining_patterns(tmp_path, make_conllu):
    joined = {"from": ["oil olive", "juice apple"], "for": ["bed dog", "food cat"]}
    rows = [(*pair.split(), word) for word, pairs in joined.items() for pair in pairs]
    sentences = (f"{h}/{h}/NOUN/0/root {w}/{w}/ADP/3/case {m}/{m}/NOUN/1/nmod" for h, m, w in rows)
    (tmp_path / "c.conllu").write_text(make_conllu(*sentences))
    hornbill.Index.build(tmp_path / "c.conllu", tmp_path / "index", workers=1)
    gold = frame_of([(f"{modifier} {head}", word) for head, modifier, word in rows])
    assert hornbill.evaluate(gold, "relational-sum", index=tmp_path / "index")["accuracy"] == 1


def test_a_compound_is_never_its_own_neighbour():
    rows = [("chainsaw", "A"), ("chain saws", "A"), ("olive oil", "B"), ("Olive-oil", "B")]
    assert hornbill.evaluate(frame_of(rows), "wup-product")["accuracy"] == 0


def test_splits_leak_nothing(labelled, interpreter):
    rows = labelled + [(f"{compound}s".title(), label) for compound, label in labelled[:4]]
    gold = RelationGold.of(
        interpreter.knowledge, [Query(row[0]) for row in rows], [row[1] for row in rows]
    )
    for splits, keys in (
        (k_fold(gold, 5, 0), gold.groups),
        (unseen_words(gold, 5, 0), gold.pairs.places),
    ):
        assert sorted(np.concatenate([scored for _, scored in splits])) == list(range(len(rows)))
        assert not any(np.isin(keys[scored], keys[learned]).any() for learned, scored in splits)


def test_test_rows_that_are_also_training_rows_are_not_scored(labelled):
    report = hornbill.evaluate(frame_of(labelled[::2]), "lch-sum", test=frame_of(labelled[:10]))
    assert (report["items"], report["left_out_as_seen"]) == (5, 5)


def test_shipped_models_are_not_scored_on_their_own_training_rows():
    seen = (
        read_tsv(LABELS / "relations.tsv")
        .filter(pl.col("tratz").is_in(["TOPIC", "MEANS"]))
        .head(60)
    )
    gold = seen.select("modifier", "head", relation="tratz")
    with pytest.raises(hornbill.HornbillError, match="would mean nothing"):
        hornbill.evaluate(gold, relations="tratz")
    assert hornbill.evaluate(gold)["transfer"] is False


def test_metrics():
    gold, predicted = list("aaabbc"), ["a", "a", "b", "b", "", "a"]
    report = classification(gold, predicted)
    for average in ("macro", "weighted"):
        assert report[f"{average}_f1"] == pytest.approx(
            f1_score(gold, predicted, labels=list("abc"), average=average)
        )
    assert (
        report["accuracy_interval"][0]
        < report["accuracy"]
        == 1 / 2
        < report["accuracy_interval"][1]
    )
    right = np.array([True, True, True, False])
    assert calibration(right, np.full(4, 0.95))["calibration_error"] == pytest.approx(0.2)
    assert paired_comparison(right, np.zeros(4, bool))["p_value"] == 2 / 8


def test_the_command_writes_errors_and_plots(labelled, run, tmp_path):
    frame_of([*labelled, ("teak bench", "WHEN")]).write_csv(tmp_path / "gold.csv")
    options = [
        "--compare",
        "lch-sum",
        "--learning-curve",
        "--errors",
        "errors.csv",
        "--plot",
        "plot.svg",
    ]
    report = json.loads(run("evaluate", "gold.csv", *options, "--json").stdout)
    assert report["items"] + report["left_out_as_seen"] == 73
    assert (report["protocol"], len(report["learning_curve"])) == ("k-fold", 4)
    assert report["comparison"]["with"] == "lch-sum"
    assert ("teak bench", "WHEN", "MADE_OF") in pl.read_csv(tmp_path / "errors.csv").rows()
    assert "<svg" in (tmp_path / "plot.svg").read_text()
    assert "majority baseline" in run("evaluate", "gold.csv", "--method", "wup-sum").stdout


def test_senses_without_an_answer_count_as_wrong():
    rows = [
        ("otter", "bank", "head", "bank.n.01"),
        ("otter", "chain", "head", "chain.n.03 chain.n.04"),
        ("minke", "whale", "modifier", "whale.n.02"),
    ]
    gold = pl.DataFrame(rows, ["modifier", "head", "constituent", "senses"], orient="row")
    report = hornbill.evaluate(gold, "first")
    assert (report["accuracy"], report["coverage"]) == pytest.approx((1 / 3, 2 / 3))
    assert report["chance_baseline"] == pytest.approx((1 / 10 + 2 / 10) / 3)
    swept = hornbill.evaluate(gold, "category-builder")
    assert [point["rho"] for point in swept["rho_sweep"]] == [1, 1.5, 2.5, 3, 3.5, 4, 5]
    assert swept["without_constituent_seed"]["accuracy"] == 0


def test_the_estimator_works_with_scikit_learn(labelled):
    compounds, labels = zip(*labelled, strict=True)
    assert (
        cross_val_score(hornbill.RelationClassifier(), list(compounds), list(labels), cv=3).mean()
        > 0.8
    )
    fitted = hornbill.RelationClassifier("lch-sum").fit(compounds, [len(label) for label in labels])
    assert fitted.predict([("bronze", "goblet")]).tolist() == [len("MADE_OF")]


def test_a_label_typed_in_several_ways_is_one_label():
    labels = ["Matière", "Matière", "matière.", "Matie\u0300re", "ＷＨＥＮ", "WHEN", "WHEN"]
    nouns = ["oak", "silk", "teak", "tin", "dawn", "noon", "dusk"]
    frame = pl.DataFrame({"compound": [f"{noun} urn" for noun in nouns], "relation": labels})
    assert list(hornbill.evaluate(frame, "lch-sum")["classes"]) == ["Matière", "WHEN"]


def test_a_test_table_may_spell_the_labels_otherwise(labelled):
    held = pl.DataFrame(
        {"compound": ["teak bench", "winter feast"], "relation": ["made_of", "When"]}
    )
    report = hornbill.evaluate(frame_of(labelled), "lch-sum", test=held)
    assert (report["accuracy"], list(report["classes"])) == (1, ["MADE_OF", "WHEN"])
