"""The tokens of parsed spaCy documents."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from hornbill.arrays import Ints, Ragged
from hornbill.corpus.column import Column
from hornbill.corpus.tokens import Tokens

if TYPE_CHECKING:
    from spacy.tokens import Doc

_ATTRIBUTES: list[int | str] = ["ORTH", "TAG", "DEP", "POS", "HEAD", "SPACY", "SENT_START"]


def tokens_of_docs(docs: Sequence[Doc]) -> tuple[Tokens, Ints]:
    """The tokens, with each one's doc and place. White space goes, so it hides no compound."""
    table = np.concatenate([doc.to_array(_ATTRIBUTES) for doc in docs])
    strings = docs[0].vocab.strings

    def column(hashes: Ints) -> Column:
        distinct, codes = np.unique(hashes, return_inverse=True)
        return Column([strings[key] for key in distinct.tolist()], codes)

    form, tag, dep, pos = map(column, table[:, :4].T)
    distances, spaces, starts = table[:, 4:].T
    every = Ragged.of_lengths(np.array([len(doc) for doc in docs]), np.arange(len(table)))
    is_blank = form.passes(str.isspace)
    kept = np.flatnonzero(~is_blank)
    sentences = np.cumsum((starts == 1) | (every.ranks == 0))[kept]
    heads = (every.values + distances.astype(np.int64))[kept]
    tokens = Tokens.of(
        np.diff(sentences, prepend=0) > 0,
        ((spaces == 1) | np.roll(is_blank, -1))[kept],
        np.searchsorted(kept, np.where(is_blank[heads], kept, heads)),
        form.take(kept),
        tag.take(kept),
        dep.take(kept),
        None if docs[0].has_annotation("TAG") else pos.take(kept),
    )
    return tokens, np.column_stack([every.owners, every.ranks])[kept]
