"""Options that several commands share."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import Annotated, Any

from typer import Argument, Option

Table = Annotated[
    str, Argument(help="CSV, TSV, xlsx, Parquet, JSON Lines or a plain list; - for standard input.")
]
Corpus = Annotated[
    list[str],
    Argument(help="Files and folders: text, WikiExtractor, MediaWiki XML, CoNLL-U or vertical."),
]
TableOutput = Annotated[
    str,
    Option(
        "--output",
        "-o",
        metavar="OUT",
        help="A .csv, .tsv, .xlsx, .parquet or .jsonl file; - for standard output.",
    ),
]
Json = Annotated[bool, Option("--json", help="Print one JSON object a line.")]
Top = Annotated[int, Option(min=1, metavar="N", help="How many to show.")]
Index = Annotated[
    str | None, Option(metavar="DIR", help="Your own index, in place of the built-in one.")
]
Senses = Annotated[
    str, Option(metavar="METHOD", help="best, category-builder, wu-palmer or first.")
]
Relations = Annotated[
    str, Option(metavar="MODEL", help="tratz, oseaghdha, or a model that train wrote.")
]
WordNet = Annotated[str | None, Option(metavar="DIR", help="Your own WordNet 3.0 folder.")]
Column = Annotated[str | None, Option(metavar="NAME", help="The column of compounds.")]
Modifier = Annotated[str | None, Option(metavar="NAME", help="The column of modifiers.")]
Head = Annotated[str | None, Option(metavar="NAME", help="The column of heads.")]
ContextColumn = Annotated[
    str | None, Option(metavar="NAME", help="The column of sentences that the compounds stand in.")
]
RelationColumn = Annotated[str | None, Option(metavar="NAME", help="The column of relations.")]
Sheet = Annotated[str | None, Option(metavar="NAME", help="The workbook's sheet.")]
Workers = Annotated[
    int | None,
    Option(min=1, metavar="N", help="Processes to use. By default, one for each allotted core."),
]
Parser = Annotated[str, Option(metavar="MODEL", help="The spaCy pipeline, by name or folder.")]
Columns = Annotated[
    str,
    Option(
        metavar="NAMES",
        help="A vertical file's columns, such as word,lemma,tag,id,head,dep.",
        show_default=False,
    ),
]
Transfer = Annotated[
    bool, Option(help="Start from the shipped tratz model, or use no other relation labels.")
]
Seed = Annotated[int, Option(min=0, metavar="N", help="For the folds and the network.")]


def names_in(listing: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in listing.split(",") if name.strip())


def print_json(results: Iterable[Any]) -> None:
    for result in results:
        print(json.dumps(result, ensure_ascii=False, default=asdict))
