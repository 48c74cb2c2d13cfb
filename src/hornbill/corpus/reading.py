"""From a block of any format to its tokens."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from hornbill.corpus.blocks import Block
from hornbill.corpus.column import Column
from hornbill.corpus.parser import shared_parser
from hornbill.corpus.passages import Passage, read_passages
from hornbill.corpus.tokens import Tokens, join_sentences, with_spaces
from hornbill.corpus.vertical import read_columns

_MAX_UNMARKED_SENTENCE = 1500


@dataclass(frozen=True)
class Reading:
    """A block's tokens, and the pieces of the block that they were made from, in order."""

    tokens: Tokens | None
    sources: list[Passage] | pl.DataFrame
    parser: str | None
    problems: list[str]


def read_block(block: Block, parser_name: str) -> Reading:
    """Text that comes with trees is not parsed again."""
    problems: list[str] = []
    sources: list[Passage] | pl.DataFrame
    if block.kind in ("conllu", "vertical"):
        sources = read_columns(block, problems)
        if len(sources) and "head" in sources.columns and {"pos", "tag"} & set(sources.columns):
            return Reading(_own_tokens(sources), sources, None, problems)
        texts = _untokenised(sources)
    else:
        sources = read_passages(block, problems)
        texts = [passage.text for passage in sources]
    if not texts:
        return Reading(None, sources, None, problems)
    parser = shared_parser(parser_name)
    return Reading(parser.parse(texts), sources, parser.name, problems)


def _own_tokens(table: pl.DataFrame) -> Tokens:
    names = [name for name in ("form", "tag", "dep", "pos", "lemma") if name in table.columns]
    columns = {name: Column.of_series(table[name]) for name in names}
    given = {name: column for name, column in columns.items() if column.strings != ["_"]}
    return Tokens.of(
        table["opens"].to_numpy(),
        table["space"].to_numpy(),
        np.arange(len(table)) + table["head"].to_numpy(),
        columns["form"],
        given.get("tag", Column(["X"], np.zeros(len(table), int))),
        columns["dep"],
        given.get("pos"),
        given.get("lemma"),
        has_own_trees=True,
    )


def _untokenised(table: pl.DataFrame) -> list[str]:
    opens = table["opens"].to_numpy() | (np.arange(len(table)) % _MAX_UNMARKED_SENTENCE == 0)
    written = with_spaces(Column.of(table["form"].fill_null("")), table["space"].to_numpy())
    return [text for text in join_sentences(written, opens) if text.strip()]
