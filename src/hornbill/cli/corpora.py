"""Commands about corpora and indexes."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from hornbill.cli import options as o
from hornbill.progress import note
from hornbill.resources.parser import DEFAULT_PARSER

_SUMMARY_ROWS = 10


def scan(
    corpus: o.Corpus,
    output: o.TableOutput = "-",
    summary: Annotated[
        str | None,
        Option(metavar="OUT", help="Also write the compounds by frequency and relation."),
    ] = None,
    workers: o.Workers = None,
    parser: o.Parser = DEFAULT_PARSER,
    columns: o.Columns = "",
    senses: o.Senses = "best",
    relations: o.Relations = "tratz",
    index: o.Index = None,
    wordnet: o.WordNet = None,
) -> None:
    """Find and interpret every compound in running text."""
    from hornbill.corpus.blocks import Corpus
    from hornbill.errors import InputError
    from hornbill.scanning import Scan, ScanOptions
    from hornbill.tables.table import Table
    from hornbill.tables.write import check_output, is_result, write_table

    source = Corpus.find(corpus, o.names_in(columns), is_result)
    for path in filter(None, (output, summary)):
        check_output(path, source.files)
    if summary and Path(summary).resolve() == Path(output).resolve():
        raise InputError("--summary and -o must be different files.")
    run = Scan(source, ScanOptions(parser, index, senses, relations, wordnet), workers)
    write_table(map(Table, run.batches()), output, run.record)
    totals = run.summary
    if summary:
        write_table([Table(totals)], summary, run.record)
    note(
        f"Found {totals['count'].sum():,} compounds, "
        f"{totals['compound'].n_unique():,} of them different."
    )
    for compound, relation, count in totals.head(_SUMMARY_ROWS).iter_rows():
        note(f"{count:>8,}  {compound:<28} {relation}")
    _report(source.problems)


def index(
    corpus: o.Corpus,
    output: Annotated[
        str, Option("--output", "-o", metavar="DIR", help="The folder for the index.")
    ],
    workers: o.Workers = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="A Dask scheduler to run on.")
    ] = None,
    parser: o.Parser = DEFAULT_PARSER,
    contexts: Annotated[
        str, Option(metavar="KINDS", help="The kinds of context to count.")
    ] = "dependency,frame,grammar,sentence,joins",
    columns: o.Columns = "",
    min_count: Annotated[
        int, Option(min=1, metavar="N", help="Leave out words rarer than this.")
    ] = 1,
    examples: Annotated[bool, Option(help="Keep example sentences for word sketches.")] = True,
) -> None:
    """Count a corpus's words in their contexts. Run it again to resume."""
    from hornbill.distribution.index import Index

    built = Index.build(
        corpus,
        output,
        contexts=o.names_in(contexts),
        parser=parser,
        columns=o.names_in(columns),
        min_count=min_count,
        examples=examples,
        workers=workers,
        scheduler=scheduler,
    )
    note(
        f"Indexed {built.about['tokens']:,} tokens and {len(built.store['term-counts']):,} "
        f"terms into {output}"
    )
    _report(built.about["problems"])


def _report(problems: list[str]) -> None:
    if problems:
        note("\n  ".join(["Not everything could be read:", *problems]))


def expand(
    seeds: Annotated[list[str], Argument(help="Words of one kind.")],
    rho: Annotated[
        float,
        Option(min=0, metavar="R", help="How much it matters that all seeds share a context."),
    ] = 3.0,
    k: Annotated[
        float, Option("--k", metavar="K", help="The shift of APPMI. Higher admits weaker contexts.")
    ] = 5.0,
    top: o.Top = 20,
    contexts: Annotated[
        str, Option(metavar="KINDS", help="The kinds of context to use.", show_default=False)
    ] = "",
    json: o.Json = False,
    index: o.Index = None,
) -> None:
    """List more words of the kind that the seeds have in common."""
    from hornbill.cli.display import show_matches
    from hornbill.distribution.index import Index

    matches = Index.open(index).expand(seeds, rho, k, top, o.names_in(contexts))
    (o.print_json if json else show_matches)(matches)


def analogy(
    word: Annotated[str, Argument(help="Such as glove.")],
    domain: Annotated[str, Argument(help="Such as foot.")],
    top: o.Top = 10,
    as_published: Annotated[
        bool, Option("--as-published", help="Use the paper's formula, which is less accurate here.")
    ] = False,
    json: o.Json = False,
    index: o.Index = None,
) -> None:
    """Answer "what is the WORD of DOMAIN?"."""
    from hornbill.cli.display import show_matches
    from hornbill.distribution.index import Index

    matches = Index.open(index).analogy(word, domain, top, as_published)
    if json:
        o.print_json({"word": match.word, "score": match.score} for match in matches)
    else:
        show_matches(matches)


def sketch(
    word: Annotated[str, Argument(help="A word or compound.")],
    other: Annotated[
        str | None, Argument(help="A second word, to show how the two differ.")
    ] = None,
    top: o.Top = 6,
    json: o.Json = False,
    index: o.Index = None,
) -> None:
    """Show a word's collocates, by grammatical relation."""
    from hornbill.cli.display import show_difference, show_sketch
    from hornbill.distribution.index import Index

    opened = Index.open(index)
    if json:
        o.print_json(
            [opened.sketch_difference(word, other, top) if other else opened.sketch(word, top)]
        )
    elif other:
        show_difference(opened.sketch_difference(word, other, top))
    else:
        show_sketch(opened.sketch(word, top))
