"""A block's tokens in one form, whichever format and label scheme they came in."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from hornbill.arrays import Array, Ints
from hornbill.corpus.blocks import Block
from hornbill.corpus.columns import read_columns
from hornbill.corpus.passages import Passage, read_passages
from hornbill.lexicon.morphology import is_mostly_noun, lemma
from hornbill.lexicon.spelling import fold, tidy
from hornbill.lexicon.wordnet import Lexicon

# Penn and TreeTagger tags by their first letters; the longest match wins.
_UNIVERSAL = {
    "NNP": "PROPN", "NP": "PROPN", "NN": "NOUN", "V": "VERB", "MD": "AUX", "JJ": "ADJ",
    "RB": "ADV", "WRB": "ADV", "IN": "ADP", "RP": "ADP", "TO": "PART", "POS": "PART", "CC": "CCONJ",
    "CD": "NUM", "DT": "DET", "PDT": "DET", "WDT": "DET", "PRP": "PRON", "PP": "PRON", "WP": "PRON",
    "EX": "PRON", "UH": "INTJ", "SYM": "SYM", "$": "SYM", "FW": "X", "XX": "X", "ADD": "X",
}  # fmt: skip
_WORDNET_POS = {"NOUN": "n", "VERB": "v", "AUX": "v", "ADJ": "a"}
_MAX_UNMARKED_SENTENCE = 1500


@dataclass(frozen=True)
class Tokens:
    """Columns: `opens` (a sentence), `form`, `space`, `lemma`, `pos`, `dep`, `head` (a distance).

    `nouny` marks what the parser called an adjective but is more likely a noun, as in *olive oil*.
    """

    table: pl.DataFrame
    has_own_trees: bool = False
    """Whether the trees came with the corpus, and not from a parser here."""

    @classmethod
    def of(cls, table: pl.DataFrame, has_own_trees: bool = False) -> Tokens:
        """Fill in the universal tags and the lemmas, where the source has none."""
        given = {
            name: name in table.columns and (table[name] != "_").any()
            for name in ("pos", "lemma", "tag")
        }
        if not given["pos"]:
            if not given["tag"]:
                table = table.with_columns(tag=pl.lit("X"))
            tags = {tag: _universal(tag) for tag in table["tag"].unique().drop_nulls()}
            table = table.with_columns(pos=pl.col("tag").replace_strict(tags, default="X"))
        if not given["lemma"]:
            table = table.with_columns(lemma="form")
        is_name = pl.col("pos") == "PROPN"
        unknown = pl.col("lemma").is_in(["_", "<unknown>"]) | pl.col("lemma").is_null()
        table = table.with_columns(lemma=pl.when(is_name | unknown).then("form").otherwise("lemma"))
        distinct = table.select("lemma", "pos").unique()
        lexicon = None if given["lemma"] else Lexicon.open()
        bases = [_base(lexicon, word, pos) for word, pos in distinct.iter_rows()]
        nouny = [
            bool(lexicon and pos == "ADJ" and is_mostly_noun(lexicon, base))
            for base, pos in zip(bases, distinct["pos"], strict=True)
        ]
        distinct = distinct.with_columns(
            base=pl.Series(bases, dtype=pl.String), nouny=pl.Series(nouny)
        )
        table = table.join(distinct, ["lemma", "pos"], "left", maintain_order="left")
        helps = pl.col("dep").is_in(["aux", "auxpass"]) | (pl.col("base") == "be")
        return cls(
            table.with_columns(
                lemma=pl.col("base").fill_null(""),
                pos=pl.when((pl.col("pos") == "VERB") & helps).then(pl.lit("AUX")).otherwise("pos"),
            ),
            has_own_trees,
        )

    def __len__(self) -> int:
        return len(self.table)

    def has(self, column: str, *values: str) -> Array:
        return self.table[column].is_in(values).fill_null(False).to_numpy()

    @cached_property
    def heads(self) -> Ints:
        distances: Ints = self.table["head"].to_numpy()
        return np.arange(len(self)) + distances

    @cached_property
    def sentences(self) -> Ints:
        """The number of each token's sentence."""
        opened: Ints = np.cumsum(self.table["opens"].to_numpy())
        return opened - 1

    def sentence_texts(self) -> pl.Series:
        written = pl.when("space").then(pl.col("form") + " ").otherwise("form")
        grouped = self.table.select(text=written, sentence=self.sentences).group_by(
            "sentence", maintain_order=True
        )
        return grouped.agg(pl.col("text").str.join(""))["text"].str.strip_chars_end()


@dataclass(frozen=True)
class Reading:
    """A block's tokens, and the pieces of the block that they were made from, in order."""

    tokens: Tokens | None
    sources: list[Passage] | pl.DataFrame
    parser: str | None
    problems: list[str]


def read_block(block: Block, parser_name: str) -> Reading:
    """Text that comes with trees is not parsed again."""
    from hornbill.corpus.parser import shared_parser

    problems: list[str] = []
    sources: list[Passage] | pl.DataFrame
    if block.kind in ("conllu", "vertical"):
        sources = read_columns(block, problems)
        if len(sources) and "head" in sources.columns and {"pos", "tag"} & set(sources.columns):
            return Reading(Tokens.of(sources, has_own_trees=True), sources, None, problems)
        texts = _untokenised(sources)
    else:
        sources = read_passages(block, problems)
        texts = [passage.text for passage in sources]
    if not texts:
        return Reading(None, sources, None, problems)
    parser = shared_parser(parser_name)
    return Reading(Tokens.of(parser.parse(texts)), sources, parser.name, problems)


def _untokenised(table: pl.DataFrame) -> list[str]:
    opens = pl.col("opens") | (pl.int_range(pl.len()) % _MAX_UNMARKED_SENTENCE == 0)
    texts = Tokens(table.with_columns(opens=opens)).sentence_texts()
    return [text for text in texts if text.strip()]


def _universal(tag: str) -> str:
    prefixes = (tag[:length] for length in (3, 2, 1))
    return next((_UNIVERSAL[prefix] for prefix in prefixes if prefix in _UNIVERSAL), "PUNCT")


def _base(lexicon: Lexicon | None, word: str, pos: str) -> str:
    plain = word.lower() if word.isascii() and word.isalnum() else fold(tidy(word))
    return lemma(lexicon, plain, _WORDNET_POS[pos]) if lexicon and pos in _WORDNET_POS else plain
