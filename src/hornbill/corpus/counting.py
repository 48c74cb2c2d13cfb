"""One worker's task: a block in, its counts out."""

import hashlib
import io
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from hornbill.corpus.blocks import Block
from hornbill.corpus.contexts import KINDS, Contexts
from hornbill.corpus.reading import read_block
from hornbill.corpus.tokens import Tokens
from hornbill.errors import InputError
from hornbill.resources.parser import DEFAULT_PARSER
from hornbill.version import __version__

_EXAMPLE_CHARACTERS = 400


@dataclass(frozen=True)
class Settings:
    contexts: tuple[str, ...] = tuple(KINDS)
    parser: str = DEFAULT_PARSER
    examples: bool = True


@dataclass(frozen=True)
class Tally:
    """Tables travel as Parquet bytes, so a cluster's workers need no shared disk."""

    tables: dict[str, bytes] = field(default_factory=dict)
    tokens: int = 0
    parser: str | None = None
    problems: list[str] = field(default_factory=list)


def task_name(block: Block, settings: Settings) -> str:
    """The same only for the same work, so that a resumed build never uses stale counts."""
    facts = repr((__version__, settings, block.file, block.kind, block.start, block.columns))
    digest = hashlib.sha256(facts.encode(errors="replace"))
    digest.update(block.text.encode(errors="replace"))
    return digest.hexdigest()[:24]


def count_block(block: Block, settings: Settings, name: str) -> Tally:
    try:
        reading = read_block(block, settings.parser)
    except InputError as error:
        return Tally(problems=[str(error)])
    if reading.tokens is None:
        return Tally(problems=reading.problems)
    tables = count_tokens(reading.tokens, settings, name)
    return Tally(tables, len(reading.tokens), reading.parser, reading.problems)


def count_tokens(tokens: Tokens, settings: Settings, name: str) -> dict[str, bytes]:
    contexts = Contexts(tokens)
    tables = {"terms": contexts.terms().group_by("term", "spelling").len("count")}
    for kind in settings.contexts:
        rows = KINDS[kind](contexts)
        totals = [pl.len().alias("count")]
        if kind == "grammar" and settings.examples:
            # Unique to the block, whatever its place in the queue.
            first_id = int(name[:10], 16) << 22
            rows = rows.with_columns(id=first_id + tokens.sentences[rows["at"].to_numpy()])
            totals += [pl.min("id").alias("first"), pl.max("id").alias("last")]
            texts = [text[:_EXAMPLE_CHARACTERS] for text in tokens.sentence_texts]
            tables["sentences"] = pl.DataFrame(
                {"id": first_id + np.arange(len(texts)), "text": texts}
            )
        tables[kind] = rows.group_by("term", "relation", "word").agg(totals)
    return {kind: _parquet(table) for kind, table in tables.items()}


def _parquet(table: pl.DataFrame) -> bytes:
    buffer = io.BytesIO()
    table.write_parquet(buffer, compression="lz4", statistics=False)
    return buffer.getvalue()
