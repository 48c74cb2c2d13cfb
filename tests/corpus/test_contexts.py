import pytest

from hornbill.corpus.blocks import Block
from hornbill.corpus.contexts import KINDS, Contexts
from hornbill.corpus.reading import read_block

UNIVERSAL = (
    "Cooks/cook/NOUN/5/nsubj in/in/ADP/3/case New/New/PROPN/1/nmod York/York/PROPN/3/flat "
    "sell/sell/VERB/0/root fresh/fresh/ADJ/8/amod olive/olive/NOUN/8/compound oil/oil/NOUN/5/obj "
    "bread/bread/NOUN/8/conj and/and/CCONJ/11/cc figs/fig/NOUN/8/conj"
)
SPACY = (
    "Cooks/cook/NOUN/5/nsubj in/in/ADP/1/prep New/New/PROPN/4/compound York/York/PROPN/2/pobj "
    "sell/sell/VERB/0/ROOT fresh/fresh/ADJ/8/amod olive/olive/NOUN/8/compound oil/oil/NOUN/5/dobj "
    "bread/bread/NOUN/8/conj and/and/CCONJ/9/cc figs/fig/NOUN/9/conj"
)


@pytest.fixture
def contexts(make_conllu):
    def of(sentence, kind):
        tokens = read_block(Block("", "conllu", make_conllu(sentence)), "").tokens
        return set(KINDS[kind](Contexts(tokens)).select("term", "relation", "word").rows())

    return of


@pytest.mark.parametrize("kind", ["grammar", "frame", "sentence", "joins"])
def test_both_label_schemes_give_the_same_contexts(contexts, kind):
    assert contexts(UNIVERSAL, kind) == contexts(SPACY, kind) != set()


def test_a_compound_has_the_contexts_of_its_head(contexts):
    assert {row[1:] for row in contexts(SPACY, "grammar") if row[0] == "oliveoil"} == {
        ("object_of", "sell"),
        ("adjective", "fresh"),
        ("and/or", "bread"),
        ("object_with_subject", "sell cook"),
    }
    assert ("oliveoil", "dobj VERB", "sell") in contexts(SPACY, "dependency")
    assert ("oliveoil", "fresh", "bread") in contexts(SPACY, "frame")


def test_a_name_is_one_term(contexts):
    rows = contexts(SPACY, "grammar")
    assert {("cook", "in _", "new york"), ("newyork", "_ in", "cook")} <= rows
    assert not {"new", "york"} & {term for term, _, _ in rows}


def test_patterns_that_join_two_nouns(contexts):
    sentence = "oil/oil/NOUN/0/root from/from/ADP/3/case olives/olive/NOUN/1/nmod"
    assert contexts(sentence, "joins") == {("oil", "from", "olive")}
    assert contexts(SPACY, "joins") == {("cook", "sell", "oil")}
