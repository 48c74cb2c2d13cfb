"""Finds and interprets the compounds in running text."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import polars as pl

from hornbill.corpus.blocks import Block, Corpus
from hornbill.corpus.locate import Locator
from hornbill.corpus.reading import read_block
from hornbill.corpus.tokens import Tokens
from hornbill.corpus.vertical import check_columns
from hornbill.corpus.workers import start_workers
from hornbill.errors import InputError
from hornbill.files import Location
from hornbill.interpreter import Interpreter, in_batches
from hornbill.progress import note, progress
from hornbill.resources.parser import DEFAULT_PARSER
from hornbill.structure.finder import Finder, Mention
from hornbill.structure.forms import Query
from hornbill.tables.results import results_frame

_PLACE = {
    "file": pl.String,
    "line": pl.Int64,
    "start": pl.Int64,
    "end": pl.Int64,
    "compound": pl.String,
    "sentence": pl.String,
}
_MAX_SENTENCE = 2000


@dataclass(frozen=True)
class ScanOptions:
    """All that a worker needs to make its own scanner."""

    parser: str = DEFAULT_PARSER
    index: Location | None = None
    senses: str = "best"
    relations: Location = "tratz"
    wordnet: Location | None = None


class Scanner:
    def __init__(self, interpreter: Interpreter, parser: str = DEFAULT_PARSER) -> None:
        self.interpreter, self._parser = interpreter, parser
        self._finder = Finder(interpreter.knowledge)

    def mentions(self, tokens: Tokens) -> tuple[list[Mention], list[Query]]:
        """Each compound in the tokens, and the question that asks for it in its sentence."""
        mentions = self._finder.find(tokens)
        texts, sentences = tokens.sentence_texts, tokens.sentences
        return mentions, [
            Query(m.text, context=texts[sentences[m.first]][:_MAX_SENTENCE]) for m in mentions
        ]

    def scan(self, block: Block) -> tuple[pl.DataFrame, list[str]]:
        """The block's rows, and whatever could not be read."""
        try:
            reading = read_block(block, self._parser)
        except InputError as error:
            return self.rows([], []), [str(error)]
        if (tokens := reading.tokens) is None:
            return self.rows([], []), reading.problems
        mentions, queries = self.mentions(tokens)
        locator, forms = Locator(block, reading, tokens), tokens.form.tolist()
        places = []
        for mention, query in zip(mentions, queries, strict=True):
            joined = (
                " ".join(forms[mention.first : mention.last + 1]).replace(" - ", "-")
                if block.kind in ("conllu", "vertical")
                else ""
            )
            places.append(
                (block.file, *locator.locate(mention.first, mention.last, joined), query.context)
            )
        return self.rows(places, queries), reading.problems

    def rows(self, places: Sequence[tuple[object, ...]], queries: Sequence[Query]) -> pl.DataFrame:
        findings = [
            finding for batch in in_batches(queries) for finding in self.interpreter.find(batch)
        ]
        table = pl.DataFrame(places, _PLACE, orient="row").hstack(
            results_frame(self.interpreter.presenter, findings)
        )
        return table.filter(pl.col("relation").is_not_null())


@lru_cache(maxsize=1)
def _scanner(options: ScanOptions, fingerprints: str) -> Scanner:
    """`fingerprints` keeps a scanner from outliving a change to a user's model or index."""
    return Scanner(
        Interpreter(options.index, options.senses, options.relations, options.wordnet),
        options.parser,
    )


def _scan_block(
    block: Block, options: ScanOptions, fingerprints: str
) -> tuple[pl.DataFrame, list[str]]:
    return _scanner(options, fingerprints).scan(block)


class Scan:
    """One run over a corpus. `batches` fills in `summary` and the corpus's `problems`."""

    def __init__(self, corpus: Corpus, options: ScanOptions, workers: int | None) -> None:
        check_columns(corpus.columns)
        self.corpus, self._options, self._workers = corpus, options, workers
        interpreter = Interpreter(options.index, options.senses, options.relations, options.wordnet)
        self.record = interpreter.record | {
            "parser": options.parser,
            "inputs": [str(file) for file in corpus.files],
        }
        self._empty = Scanner(interpreter).rows([], [])
        self._tallies = [_tally(self._empty)]

    def batches(self) -> Iterator[pl.DataFrame]:
        corpus, blocks_read = self.corpus, 0
        # Starting workers would take longer than scanning a small corpus.
        is_small = self._workers is None and corpus.size < 100_000
        with (
            start_workers(1 if is_small else self._workers) as pool,
            progress("Scanning", corpus.size) as advance,
        ):
            tasks = ((block, self._options, str(self.record)) for block in corpus.blocks(advance))
            for _, (rows, problems) in pool.map(_scan_block, tasks):
                corpus.problems += [
                    problem for problem in problems if problem not in corpus.problems[-1:]
                ]
                self._tallies.append(_tally(rows))
                if len(self._tallies) > 200:
                    self._tallies = [self._merged()]
                if len(rows) or not problems:
                    blocks_read += 1
                    yield rows
        if corpus.problems and not blocks_read:
            raise InputError("\n".join(["Nothing could be scanned.", *corpus.problems]))
        yield self._empty

    def _merged(self) -> pl.DataFrame:
        return pl.concat(self._tallies).group_by("compound", "relation").agg(pl.sum("count"))

    @property
    def summary(self) -> pl.DataFrame:
        """Compounds with relation and count, most frequent first. Spellings count together."""
        return self._merged().sort("count", "compound", "relation", descending=[True, False, False])


def _tally(rows: pl.DataFrame) -> pl.DataFrame:
    def whole(role: str) -> pl.Expr:
        return pl.when(pl.col(role).str.contains(" ")).then(role).otherwise(f"{role}_lemma")

    return rows.group_by(compound=whole("modifier") + " " + whole("head"), relation="relation").agg(
        count=pl.len().cast(pl.Int64)
    )


def scan(
    corpus: Location | Iterable[Location],
    *,
    workers: int | None = None,
    parser: str = DEFAULT_PARSER,
    columns: Sequence[str] = (),
    index: Location | None = None,
    senses: str = "best",
    relations: Location = "tratz",
    wordnet: Location | None = None,
) -> pl.DataFrame:
    """One row for each compound in some files and folders, as `hornbill scan` writes them."""
    source = Corpus.find([corpus] if isinstance(corpus, str | os.PathLike) else corpus, columns)
    rows = pl.concat(
        Scan(source, ScanOptions(parser, index, senses, relations, wordnet), workers).batches()
    )
    for problem in source.problems:
        note(problem)
    return rows
