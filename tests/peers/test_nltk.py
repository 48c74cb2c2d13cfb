import random

import pytest

import hornbill
from benchmarks.peers.nltk_data import lay_out


@pytest.fixture(scope="module")
def nltk_corpora(tmp_path_factory):
    import nltk

    nltk.data.path.insert(0, str(lay_out(tmp_path_factory.mktemp("nltk"))))
    return nltk.corpus


@pytest.fixture(scope="module")
def pairs(nltk_corpora):
    nouns, chooser = list(nltk_corpora.wordnet.all_synsets("n")), random.Random(0)
    far = [chooser.sample(nouns, 2) for _ in range(2000)]
    starts = chooser.sample(range(len(nouns) - 200), 2000)
    return far + [(nouns[at], nouns[at + chooser.randrange(1, 200)]) for at in starts]


def ours(pairs, measure):
    return [hornbill.similarity(first.name(), second.name(), measure) for first, second in pairs]


@pytest.mark.parametrize("measure", ["path", "lch"])
def test_edge_measures_agree(pairs, measure):
    theirs = [getattr(first, f"{measure}_similarity")(second) for first, second in pairs]
    assert ours(pairs, measure) == pytest.approx(theirs)


@pytest.mark.parametrize("measure", ["res", "lin", "jcn"])
def test_content_measures_agree(nltk_corpora, pairs, measure):
    counts = nltk_corpora.wordnet_ic.ic("ic-brown-add1.dat")
    theirs = [getattr(first, f"{measure}_similarity")(second, counts) for first, second in pairs]
    assert ours(pairs, measure) == pytest.approx(theirs)


def test_wu_palmer_agrees_wherever_nltk_picks_the_deepest_ancestor(pairs):
    def picks_deepest(first, second):
        deepest = first.lowest_common_hypernyms(second)
        return (
            len(deepest) == 1
            and deepest == first.lowest_common_hypernyms(second, False, True)
            and all(goes_straight_up(one, deepest[0]) for one in (first, second))
        )

    def goes_straight_up(synset, ancestor):
        upward = min(edges for one, edges in synset.hypernym_distances() if one == ancestor)
        return upward == synset.shortest_path_distance(ancestor)

    sound = [pair for pair in pairs if picks_deepest(*pair)]
    assert len(sound) > 0.9 * len(pairs)
    assert ours(sound, "wup") == pytest.approx([a.wup_similarity(b) for a, b in sound])


def test_every_synset_has_nltks_name(nltk_corpora, lexicon):
    assert lexicon.names[lexicon.synset_named("short.s.03")] == "short.s.03"
    assert set(lexicon.names.all) == {one.name() for one in nltk_corpora.wordnet.all_synsets()}


def test_sense_keys_are_nltks(nltk_corpora):
    for sense in hornbill.explain("chain reaction").modifier.senses:
        assert nltk_corpora.wordnet.lemma_from_key(sense.sense_key).synset().name() == sense.synset
