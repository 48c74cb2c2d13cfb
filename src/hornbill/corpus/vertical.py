"""The tokens in a block of CoNLL-U or of a vertical file."""

from __future__ import annotations

import polars as pl

from hornbill.corpus.blocks import Block
from hornbill.errors import InputError, check_choice

COLUMN_NAMES = ("word", "lemma", "tag", "pos", "id", "head", "dep", "-")
_CONLLU = ("id", "word", "lemma", "pos", "tag", "-", "head", "dep", "-", "misc")
_UKWAC = ("word", "lemma", "tag", "id", "head", "dep")


def check_columns(columns: tuple[str, ...]) -> None:
    for name in columns:
        check_choice("column", name, COLUMN_NAMES)
    if columns and "word" not in columns:
        raise InputError("--columns must include word, as in: word,lemma,tag,id,head,dep")


def read_columns(block: Block, problems: list[str]) -> pl.DataFrame:
    """One row a token, with `start` (in the block). `head` and `dep` are there if it is parsed."""
    line = pl.col("line")
    lines = pl.DataFrame({"line": pl.Series([block.text]).str.split("\n").explode()})
    lines = lines.with_row_index("row").with_columns(
        start=(line.str.len_chars() + 1).cum_sum().shift(fill_value=0),
        line=line.str.strip_chars_end(" \r"),
    )
    if block.kind == "conllu":
        is_token = line.str.contains(r"^\d+\t")
        ends = line == ""
    else:
        is_token = (line != "") & ~line.str.contains(r"^<[^\t]+>$")
        ends = (line == "") | line.str.contains(r"^</?(s|p|doc|text)\b")
    tokens = lines.with_columns(sentence=ends.cum_sum(), glued=line.shift(-1) == "<g/>").filter(
        is_token
    )
    names = block.columns or (
        _CONLLU if block.kind == "conllu" else _obvious(block, tokens["line"])
    )
    cells = line.str.split_exact("\t", len(names))
    tokens = tokens.with_columns(cells=cells).with_columns(
        pl.col("cells").struct[at].alias(name) for at, name in enumerate(names) if name != "-"
    )
    before = [pl.col("cells").struct[at].str.len_chars() + 1 for at in range(names.index("word"))]
    joined = (
        pl.col("misc").str.contains("SpaceAfter=No", literal=True) if "misc" in names else "glued"
    )
    tokens = tokens.with_columns(
        start=pl.sum_horizontal("start", *before), space=~pl.any_horizontal(joined).fill_null(False)
    ).rename({"word": "form"})
    parsed = {"head", "dep"} <= set(names) and (tokens["head"] != "_").any()
    tokens = (
        _with_trees(block, tokens, problems) if parsed else tokens.drop("head", "dep", strict=False)
    )
    tokens = tokens.with_columns(opens=pl.col("sentence").is_first_distinct())
    wanted = ("opens", "form", "lemma", "tag", "pos", "dep", "head", "space", "start")
    return tokens.select(name for name in wanted if name in tokens.columns)


def _obvious(block: Block, lines: pl.Series) -> tuple[str, ...]:
    rows = [line.split("\t") for line in lines.head(50)]
    numeric = [all(cell.isdigit() for cell in column) for column in zip(*rows, strict=False)]
    if numeric == [False, False, False, True, True, False]:
        return _UKWAC
    if any(numeric) and len(rows) > 1:
        raise InputError(
            f"{block.file}: cannot tell what the columns of {' '.join(rows[0])!r} are. "
            f"Name them with --columns, choosing from {', '.join(COLUMN_NAMES)}."
        )
    return ("word",)


def _with_trees(block: Block, tokens: pl.DataFrame, problems: list[str]) -> pl.DataFrame:
    """Turn heads into distances, leaving out each sentence whose numbers do not add up."""
    if "id" in tokens.columns:  # A sentence may begin without a blank line or a tag.
        tokens = tokens.with_columns(sentence=pl.col("sentence") + (pl.col("id") == "1").cum_sum())
    sizes = tokens["sentence"].rle().struct.field("len").cast(pl.Int32)
    which = tokens["sentence"].rle_id()
    place = pl.int_range(1, pl.len() + 1, dtype=pl.Int32) - (sizes.cum_sum() - sizes).gather(which)
    head = pl.col("head").cast(pl.Int32, strict=False)
    tokens = tokens.with_columns(
        broken=~(
            head.is_between(0, pl.lit(sizes.gather(which))) & pl.col("dep").is_not_null()
        ).fill_null(False),
        head=pl.when(head == 0).then(0).otherwise(head - place),
    )
    broken = tokens.filter("broken").unique("sentence", keep="first", maintain_order=True)
    problems += [
        f"{block.file}, line {block.line + row}: "
        "skipped a sentence with a missing or impossible head."
        for row in broken["row"]
    ]
    return tokens.filter(~pl.col("sentence").is_in(broken["sentence"].implode()))
