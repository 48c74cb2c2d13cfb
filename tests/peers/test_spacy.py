import pytest
import spacy
from spacy.tokens import DocBin

from hornbill.corpus.parser import Parser
from hornbill.resources.parser import parser_source

TEXTS = [
    "She bought olive oil at the supermarket\nchain.",
    "",
    "Nothing is here.",
    "The old chainsaw, which nobody had oiled since May, was lying behind the shed.",
]


def summary(doc):
    return [(span.text, span._.analysis.head.sense.synset) for span in doc.spans["compounds"]]


@pytest.fixture(scope="module")
def nlp():
    pipeline = spacy.load(parser_source())
    pipeline.add_pipe("hornbill")
    return pipeline


def test_the_quick_parser_gives_spacys_trees(nlp):
    texts = [" ".join(text.split()) for text in TEXTS if text]
    ours = Parser().parse(texts)
    theirs = [token for doc in nlp.pipe(texts, disable=["hornbill"]) for token in doc]
    assert ours.tag.tolist() == [token.tag_ for token in theirs]
    assert ours.dep.tolist() == [token.dep_ for token in theirs]
    assert [head - at for at, head in enumerate(ours.heads)] == [t.head.i - t.i for t in theirs]


def test_component_finds_spans_across_line_breaks(nlp):
    assert summary(nlp(TEXTS[0])) == [
        ("olive oil", "vegetable_oil.n.01"),
        ("supermarket\nchain", "chain.n.04"),
    ]


def test_component_survives_processes_disk_and_docbin(nlp, tmp_path):
    expected = [summary(nlp(text)) for text in TEXTS]
    assert [summary(doc) for doc in nlp.pipe(TEXTS, n_process=2, batch_size=2)] == expected
    nlp.to_disk(tmp_path / "pipeline")
    docs = list(spacy.load(tmp_path / "pipeline").pipe(TEXTS))
    stored = DocBin(docs=docs, store_user_data=True).to_bytes()
    restored = list(DocBin(store_user_data=True).from_bytes(stored).get_docs(nlp.vocab))
    assert [summary(doc) for doc in restored] == expected
    assert restored[0].spans["compounds"][0]._.analysis == docs[0].spans["compounds"][0]._.analysis


def test_component_says_that_it_needs_a_parser():
    blank = spacy.blank("en")
    blank.add_pipe("hornbill")
    with pytest.raises(ValueError, match="after a tagger and a parser"):
        blank("olive oil")
