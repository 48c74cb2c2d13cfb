"""Trains the finder's links on two thirds of the English Web Treebank's documents."""

import lzma
import zlib
from pathlib import Path

import conllu
import numpy as np

from hornbill.arrays import Ints
from hornbill.corpus.blocks import Block
from hornbill.corpus.parser import Parser
from hornbill.corpus.reading import read_block
from hornbill.corpus.tokens import Tokens
from hornbill.fitting import Schedule, cross_entropy, fit_network
from hornbill.knowledge import shared_knowledge
from hornbill.lexicon.wordnet import Lexicon
from hornbill.network import WEIGHTS
from hornbill.store import SHIPPED
from hornbill.structure.links import Linker, links_in_trees, neighbours
from training.workspace import Workspace

TREEBANK = "treebank/en_ewt.conllu.xz"


def treebank_part(path: Path, held_out: bool) -> list[conllu.TokenList]:
    """Sentences whose words spell their text, so that two tokenisations can be lined up."""
    with lzma.open(path, "rt", encoding="utf-8") as file:
        return [
            sentence
            for sentence in conllu.parse_incr(file)
            if (zlib.crc32(sentence.metadata["sent_id"].rpartition("-")[0].encode()) % 3 == 0)
            == held_out
            and (held_out or _letters(sentence) == "".join(sentence.metadata["text"].split()))
        ]


def _letters(sentence: conllu.TokenList) -> str:
    return "".join(token["form"] for token in sentence if isinstance(token["id"], int))


def ends(tokens: Tokens) -> Ints:
    return np.cumsum(tokens.form.lengths)


def main() -> None:
    sentences = treebank_part(Workspace.from_arguments(__doc__).data / TREEBANK, held_out=False)
    gold = read_block(Block("", "conllu", "".join(one.serialize() for one in sentences)), "").tokens
    assert gold is not None
    gold_left, gold_right = neighbours(gold)
    linked_at = ends(gold)[gold_left[links_in_trees(gold, gold_left, gold_right)]]
    parsed = Parser().parse([one.metadata["text"] for one in sentences])
    assert ends(parsed)[-1] == ends(gold)[-1]
    left, right = neighbours(parsed)
    inputs = Linker(shared_knowledge(Lexicon.open())).features(parsed, left, right)
    targets = np.eye(2)[np.isin(ends(parsed)[left], linked_at).astype(int)]
    schedule = Schedule(width=128, epochs=25, input_dropout=0.1, dropout=0.4)
    network = fit_network(inputs, 2, cross_entropy(targets), schedule)
    WEIGHTS.save(SHIPPED / "links", {"pairs": len(left)}, network.arrays())


if __name__ == "__main__":
    main()
