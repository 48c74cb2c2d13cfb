"""Results as they appear in a terminal."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from hornbill.cli.terminal import line, table
from hornbill.status import meanings_of

if TYPE_CHECKING:
    from hornbill.analysis import Analysis, Constituent
    from hornbill.distribution.index import Match, Sketch, SketchDifference
    from hornbill.families import Family

_RUNNERS_UP = 2
_EXAMPLES = 8


def _share(probability: float | None) -> str:
    return (
        "   -"
        if probability is None
        else " <1%"
        if probability < 0.005
        else f"{min(probability, 0.99):4.0%}"
    )


def show_analyses(analyses: Sequence[Analysis], why: bool) -> None:
    for number, analysis in enumerate(analyses):
        if number:
            line()
        _show_analysis(analysis, why, 0)


def _show_analysis(analysis: Analysis, why: bool, indent: int) -> None:
    reading = f": {analysis.paraphrases[0]}" if analysis.paraphrases else ""
    line(f"{analysis.compound[:200]}  {analysis.bracketing or ''}{reading}", indent, 2, bold=True)
    halves = {"modifier": analysis.modifier, "head": analysis.head} if analysis.relations else {}
    for role, half in halves.items():
        if half:
            _show_constituent(role, half, indent + 2)
    if analysis.relations:
        line("relation", indent + 2, fg="cyan")
    for rank, relation in enumerate(analysis.relations[:2]):
        words = (
            f"{relation.description} ({relation.label})" if relation.description else relation.label
        )
        line(f"{_share(relation.probability)}  {words}", indent + 4, 6, dim=rank > 0)
    if analysis.transparency is not None:
        line(f"transparency {analysis.transparency:.2f}", indent + 2, fg="cyan")
    for meaning in meanings_of(analysis.status):
        line(meaning, indent + 2, 2, fg="yellow")
    for reason in analysis.evidence:
        if why or reason.startswith("relation:"):
            line(f"why: {reason}", indent + 2, 5)
    for half in halves.values():
        if half and half.parts:
            _show_analysis(half.parts, why, indent + 2)


def _show_constituent(role: str, half: Constituent, indent: int) -> None:
    line(f"{role}: {half.word}", indent, fg="cyan")
    for rank, sense in enumerate(half.senses[: 1 + _RUNNERS_UP]):
        if rank < 2 or (sense.probability or 0) >= 0.05:
            synonyms = f" ({', '.join(sense.synonyms[:3])})" if sense.synonyms else ""
            line(
                f"{_share(sense.probability)}  {sense.synset}: {sense.gloss}{synonyms}",
                indent + 2,
                6,
                dim=rank > 0,
            )


def show_matches(matches: Sequence[Match]) -> None:
    if not matches:
        line("The index has too little evidence for an answer.", err=True)
    elif any(match.contexts for match in matches):
        table(
            ("word", "score", "shared contexts"),
            ((m.word, m.score, "; ".join(m.contexts)) for m in matches),
        )
    else:
        table(("word", "score"), ((match.word, match.score) for match in matches))


def show_sketch(sketch: Sketch) -> None:
    line(f"{sketch.word}: {sketch.frequency:,} uses", bold=True)
    for relation, collocates in sketch.relations.items():
        line()
        table(
            (relation, "count", "logDice", "MI"),
            ((c.word, c.count, c.log_dice, c.mi) for c in collocates),
        )
        for collocate in collocates:
            for sentence in collocate.examples:
                line(f"{collocate.word}: {sentence}", 2, 2, dim=True)
    line()
    line(f"similar words: {', '.join(match.word for match in sketch.similar) or 'none'}", hang=2)


def show_difference(difference: SketchDifference) -> None:
    first, second = difference.words
    line(
        f"{first} ({difference.frequencies[0]:,} uses) and {second} "
        f"({difference.frequencies[1]:,} uses)",
        bold=True,
    )
    for relation, rows in difference.relations.items():
        line()
        header = (relation, first, second, f"logDice {first}", f"logDice {second}")
        table(header, ((row.word, *row.counts, *row.log_dice) for row in rows))


def show_family(family: Family) -> None:
    line(
        f"{family.word}: {family.all.size:,} compounds, used {family.all.count:,} times", bold=True
    )
    branches = {"either": family.all, "modifier": family.modifier, "head": family.head}
    table(
        ("role", "compounds", "uses", "sense entropy", "relation entropy"),
        (
            (role, b.size, b.count, float(b.senses.type_entropy), float(b.relations.type_entropy))
            for role, b in branches.items()
        ),
        2,
    )
    for title, grouping in (("By sense", family.all.senses), ("By relation", family.all.relations)):
        line()
        line(title, bold=True)
        for group in grouping.groups:
            gloss = f": {group.gloss}" if group.gloss else ""
            line(
                f"{group.name or 'no sense'}{gloss} ({group.size} compounds, {group.count:,} uses)",
                2,
                2,
                fg="cyan",
            )
            line(", ".join(group.compounds[:_EXAMPLES]) + ", …" * (group.size > _EXAMPLES), 4)
