"""Labelled rows as pairs of lemmas."""

import polars as pl

from hornbill.knowledge import shared_knowledge
from hornbill.lexicon.morphology import constituent_lemma
from hornbill.lexicon.wordnet import Lexicon
from hornbill.pairs import Pair, Pairs
from training.workspace import LABELS, read_tsv


def model_labelled(name: str) -> pl.DataFrame:
    return read_tsv(LABELS / f"{name}.tsv")


def pairs_of(table: pl.DataFrame) -> Pairs:
    lexicon = Lexicon.open()
    rows = table.select("modifier", "head").iter_rows()
    pairs = [Pair(*(constituent_lemma(lexicon, word.lower()) for word in row)) for row in rows]
    return Pairs(shared_knowledge(lexicon), pairs)
