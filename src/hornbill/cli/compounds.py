"""Commands about compounds and words."""

import io
import math
import sys
from typing import Annotated

from typer import Argument, Option

from hornbill.cli import options as o
from hornbill.progress import note


def explain(
    compounds: Annotated[
        list[str],
        Argument(help='Such as chainsaw or "olive oil"; - reads one a line from standard input.'),
    ],
    context: Annotated[
        str | None, Option(metavar="SENTENCE", help="A sentence that the compound stands in.")
    ] = None,
    why: Annotated[bool, Option("--why", help="Show the evidence for each sense.")] = False,
    json: o.Json = False,
    senses: o.Senses = "best",
    relations: o.Relations = "tratz",
    index: o.Index = None,
    wordnet: o.WordNet = None,
) -> None:
    """Show each compound's parts, their senses and their relation."""
    from hornbill.interpreter import Interpreter

    if compounds == ["-"]:
        from hornbill.decoding import text_lines

        lines = text_lines(io.BytesIO(sys.stdin.buffer.read()), "Standard input")
        compounds = [line.rstrip("\r\n") for line in lines() if line.strip()]
    analyses = Interpreter(index, senses, relations, wordnet).explain_many(compounds, context)
    if json:
        o.print_json(analysis.to_dict() for analysis in analyses)
    else:
        from hornbill.cli.display import show_analyses

        show_analyses(analyses, why or senses in ("category-builder", "wu-palmer"))


def annotate(
    table: o.Table,
    output: o.TableOutput = "-",
    column: o.Column = None,
    modifier: o.Modifier = None,
    head: o.Head = None,
    context_column: o.ContextColumn = None,
    sheet: o.Sheet = None,
    prefix: Annotated[
        str | None, Option(metavar="P", help="Start each result column's name with this.")
    ] = None,
    senses: o.Senses = "best",
    relations: o.Relations = "tratz",
    index: o.Index = None,
    wordnet: o.WordNet = None,
) -> None:
    """Add senses, relations and more to every row of a table."""
    from hornbill.interpreter import Interpreter
    from hornbill.tables.annotate import annotate_file
    from hornbill.tables.table import Layout

    layout = Layout(column, modifier, head, context_column)
    annotate_file(
        Interpreter(index, senses, relations, wordnet), table, output, layout, sheet, prefix
    )


def family(
    word: Annotated[str, Argument(help="A noun, such as chain.")],
    json: o.Json = False,
    senses: o.Senses = "best",
    relations: o.Relations = "tratz",
    index: o.Index = None,
) -> None:
    """Group a word's compounds in the index by sense and by relation."""
    from hornbill.cli.display import show_family
    from hornbill.families import family as family_of
    from hornbill.interpreter import Interpreter

    found = family_of(word, Interpreter(index, senses, relations))
    if json:
        o.print_json([found])
    else:
        show_family(found)


def vectors(
    table: o.Table,
    output: Annotated[
        str,
        Option(
            "--output",
            "-o",
            metavar="OUT",
            help="word2vec text (.txt, .vec) or NumPy (.npz, .npy).",
        ),
    ],
    column: o.Column = None,
    modifier: o.Modifier = None,
    head: o.Head = None,
    context_column: o.ContextColumn = None,
    sheet: o.Sheet = None,
    senses: o.Senses = "best",
    index: o.Index = None,
) -> None:
    """Export a vector for each constituent's sense, and one for each compound."""
    from hornbill.interpreter import Interpreter
    from hornbill.tables.queries import queries_in
    from hornbill.tables.read import read_table
    from hornbill.tables.table import Layout
    from hornbill.tables.write import check_output
    from hornbill.vector_export import VECTOR_FORMATS, compound_vectors, write_vectors

    check_output(output, [table], VECTOR_FORMATS)
    layout, interpreter = Layout(column, modifier, head, context_column), Interpreter(index, senses)
    frame = read_table(table, sheet, layout.names).frame
    found = compound_vectors(queries_in(frame, layout.resolve_in(frame)), interpreter)
    write_vectors(
        found, output, interpreter.record | {"input": table, "context_column": context_column}
    )
    if rows := [str(row) for row, words in enumerate(found.words, 1) if words is None]:
        note(f"Rows that are no compounds ({len(rows)}) have no vectors: {', '.join(rows[:20])}")


def similarity(
    first: Annotated[
        str,
        Argument(
            metavar="A",
            help="A noun, which stands for its first sense, or a synset such as dog.n.01.",
        ),
    ],
    second: Annotated[str, Argument(metavar="B")],
    measure: Annotated[str, Option(metavar="M", help="path, lch, wup, lin, res or jcn.")] = "wup",
    ic: Annotated[
        str, Option(metavar="TABLE", help="The information-content table, by name or path.")
    ] = "brown-add1",
    json: o.Json = False,
    wordnet: o.WordNet = None,
) -> None:
    """Say how alike two noun senses are in WordNet."""
    from hornbill.lexicon.similarity import noun_sense
    from hornbill.lexicon.similarity import similarity as score_of
    from hornbill.lexicon.wordnet import Lexicon

    score, lexicon = score_of(first, second, measure, ic, wordnet), Lexicon.open(wordnet)
    synsets = [noun_sense(lexicon, word) for word in (first, second)]
    if json:
        names = [lexicon.names[synset] for synset in synsets]
        o.print_json(
            [
                {
                    "measure": measure,
                    "score": score if math.isfinite(score) else "Infinity",
                    "senses": names,
                }
            ]
        )
    else:
        print(f"{measure} {score:.7g}")
        for synset in synsets:
            print(f"  {lexicon.names[synset]}: {lexicon.definitions[synset]}")
