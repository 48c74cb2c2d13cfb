import subprocess
import sys

import pytest

import hornbill
from hornbill.lexicon.wordnet import Lexicon

COLOURS = ["red", "green", "blue", "yellow"]
ANIMALS = ["dog", "cat", "horse", "goat"]


def conllu(*sentences):
    """CoNLL-U from sentences of `form/lemma/POS/head/label` tokens."""
    blocks = []
    for sentence in sentences:
        tokens = (token.split("/") for token in sentence.split())
        rows = (
            f"{number}\t{form}\t{lemma}\t{pos}\t_\t_\t{head}\t{label}\t_\t_\n"
            for number, (form, lemma, pos, head, label) in enumerate(tokens, 1)
        )
        blocks.append("".join(rows) + "\n")
    return "".join(blocks)


FARM = conllu(
    *(
        f"Farmers/farmer/NOUN/2/nsubj feed/feed/VERB/0/root {animal}s/{animal}/NOUN/2/obj"
        for animal in ANIMALS * 2
    ),
    *(f"{c}/{c}/ADJ/2/amod paint/paint/NOUN/3/nsubj dries/dry/VERB/0/root" for c in COLOURS),
    "Dogs/dog/NOUN/2/nsubj chase/chase/VERB/0/root cats/cat/NOUN/2/obj",
    "chain/chain/NOUN/2/compound saws/saw/NOUN/3/nsubj cut/cut/VERB/0/root",
    "chainsaws/chainsaw/NOUN/2/nsubj cut/cut/VERB/0/root",
    "chain-saws/chain-saw/NOUN/2/nsubj cut/cut/VERB/0/root",
)


@pytest.fixture(scope="session")
def make_conllu():
    return conllu


@pytest.fixture(scope="session")
def farm_text():
    return FARM


@pytest.fixture(scope="session")
def farm(tmp_path_factory):
    folder = tmp_path_factory.mktemp("farm")
    (folder / "farm.conllu").write_text(FARM)
    return hornbill.Index.build(folder / "farm.conllu", folder / "index", workers=1)


@pytest.fixture(scope="session")
def lexicon():
    return Lexicon.open()


@pytest.fixture(scope="session")
def interpreter():
    return hornbill.Interpreter()


@pytest.fixture
def run(tmp_path):
    """Runs the command in a scratch folder. No failure may show a traceback."""

    def run_command(*arguments, fails=False, **options):
        command = [sys.executable, "-m", "hornbill", *map(str, arguments)]
        done = subprocess.run(
            command, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=300, **options
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert (done.returncode != 0) == fails, done.stderr
        return done

    return run_command


@pytest.fixture(scope="session")
def labelled():
    """Rows of compound and relation, in a scheme of three."""
    scheme = {
        "MADE_OF": ("oak granite copper silk wicker pewter", "bench urn ladle stool"),
        "WHEN": ("dawn midnight autumn weekend noon dusk", "stroll picnic feast recital"),
        "WHERE": ("alley meadow cellar harbour attic canyon", "beetle fern lizard moth"),
    }
    return [
        (f"{modifier} {head}", label)
        for label, (modifiers, heads) in scheme.items()
        for modifier in modifiers.split()
        for head in heads.split()
    ]
