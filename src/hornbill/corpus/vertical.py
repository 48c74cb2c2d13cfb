"""The tokens in a block of CoNLL-U or of a vertical file."""

import re

import polars as pl

from hornbill.corpus.blocks import Block
from hornbill.errors import InputError, check_choice

COLUMN_NAMES = ("word", "lemma", "tag", "pos", "id", "head", "dep", "-")
_CONLLU = ("id", "word", "lemma", "pos", "tag", "-", "head", "dep", "-", "-")
_UKWAC = ("word", "lemma", "tag", "id", "head", "dep")


def check_columns(columns: tuple[str, ...]) -> None:
    for name in columns:
        check_choice("column", name, COLUMN_NAMES)
    if columns and "word" not in columns:
        raise InputError("--columns must include word, as in: word,lemma,tag,id,head,dep")


def read_columns(block: Block, problems: list[str]) -> pl.DataFrame:
    """One row a token, with its `row` in the block and its `indent` in that line.

    `head` and `dep` are there if it is parsed.
    """
    names = block.columns or (_CONLLU if block.kind == "conllu" else _obvious(block))
    cells = [pl.col(str(at)) for at in range(max(len(names), 2))]
    lines = pl.read_csv(
        block.text.encode(),
        separator="\t",
        quote_char=None,
        has_header=False,
        schema={str(at): pl.String for at in range(len(cells))},
        truncate_ragged_lines=True,
        missing_columns="insert",
    ).with_row_index("row")
    first, is_alone = cells[0].fill_null("").str.strip_chars_end(), cells[1].is_null()
    ends = is_alone & (first == "")
    if block.kind == "conllu":
        is_token = first.str.contains("^[0-9]+$") & ~is_alone
        glued = cells[-1].str.contains("SpaceAfter=No", literal=True)
    else:
        is_token = ~ends & ~(is_alone & first.str.contains("^<.+>$"))
        ends |= first.str.contains(r"^</?(s|p|doc|text)\b")
        glued = first.shift(-1) == "<g/>"
    named = {name: cell for name, cell in zip(names, cells, strict=False) if name != "-"}
    if names[-1] != "-":
        named[names[-1]] = named[names[-1]].str.strip_chars_end()
    before = (cell.str.len_chars().fill_null(0) + 1 for cell in cells[: names.index("word")])
    tokens = lines.select(
        "row",
        form=named.pop("word"),
        sentence=ends.cum_sum(),
        indent=pl.sum_horizontal(pl.lit(0), *before),
        space=~glued.fill_null(False),
        is_token=is_token,
        **named,
    ).filter("is_token")
    parsed = {"head", "dep"} <= set(names) and (tokens["head"] != "_").any()
    tokens = (
        _with_trees(block, tokens, problems) if parsed else tokens.drop("head", "dep", strict=False)
    )
    tokens = tokens.with_columns(opens=pl.col("sentence").is_first_distinct())
    wanted = ("opens", "form", "lemma", "tag", "pos", "dep", "head", "space", "row", "indent")
    return tokens.select(name for name in wanted if name in tokens.columns)


def _obvious(block: Block) -> tuple[str, ...]:
    lines = filter(None, map(str.rstrip, block.text[:20_000].split("\n")[:-1]))
    rows = [line.split("\t") for line in lines if not re.fullmatch("<[^\t]+>", line)][:50]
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
    if broken.is_empty():
        return tokens
    return tokens.filter(~pl.col("sentence").is_in(broken["sentence"].implode()))
