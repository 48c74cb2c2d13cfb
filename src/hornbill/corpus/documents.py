"""The tokens of spaCy documents that someone else's pipeline parsed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from hornbill.arrays import Ints, Ragged
from hornbill.corpus.parser import tokens_of
from hornbill.corpus.tokens import Tokens

if TYPE_CHECKING:
    from spacy.tokens import Doc


def tokens_of_docs(docs: Sequence[Doc]) -> tuple[Tokens, Ints]:
    """The tokens, with each one's doc and place. White space goes, so it hides no compound."""
    table = tokens_of(docs)
    if not docs[0].has_annotation("TAG"):
        table = table.with_columns(pos=pl.Series([token.pos_ for doc in docs for token in doc]))
    every = Ragged.of_lengths(np.array([len(doc) for doc in docs]), np.arange(len(table)))
    is_blank = (table["form"].str.strip_chars() == "").to_numpy()
    kept = np.flatnonzero(~is_blank)
    sentences = np.cumsum(table["opens"].to_numpy() | (every.ranks == 0))[kept]
    heads = (every.values + table["head"].to_numpy())[kept]
    heads = np.where(is_blank[heads], kept, heads)
    table = table[kept].with_columns(
        opens=np.diff(sentences, prepend=0) > 0,
        head=np.searchsorted(kept, heads) - np.arange(len(kept)),
        space=pl.col("space") | np.roll(is_blank, -1)[kept],
    )
    return Tokens.of(table), np.column_stack([every.owners, every.ranks])[kept]
