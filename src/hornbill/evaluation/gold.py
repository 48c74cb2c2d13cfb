"""Labelled tables, made ready for training and scoring."""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import polars as pl

from hornbill.arrays import Ints
from hornbill.errors import InputError
from hornbill.knowledge import Knowledge
from hornbill.pairs import Pair, Pairs
from hornbill.relations.model import identity
from hornbill.structure.forms import FormReader, Query
from hornbill.tables.queries import queries_in
from hornbill.tables.read import read_table
from hornbill.tables.table import Layout, as_text, find_column, require_column

_TINY_CLASS = 5
_EXAMPLES_SHOWN = 5


def load_frame(
    source: Any, sheet: str | None = None, expected: Sequence[str | None] = ()
) -> pl.DataFrame:
    """From a path, or from a pandas or Polars frame."""
    if isinstance(source, str | os.PathLike):
        return read_table(os.fspath(source), sheet, expected).frame
    if isinstance(source, pl.DataFrame):
        return source
    plain = source.astype(object).where(source.notna(), None)
    return pl.DataFrame(
        {str(name): [as_text(cell) for cell in plain[name]] for name in plain.columns}
    )


def read_pairs(knowledge: Knowledge, queries: Sequence[Query]) -> list[Pair | None]:
    """None for an entry that is no compound."""
    forms = FormReader(knowledge).read(queries)
    return [
        Pair(form.node.parts[0].lemma, form.node.parts[1].lemma, query.context)
        if form.node and form.node.parts
        else None
        for form, query in zip(forms, queries, strict=True)
    ]


def name_of(query: Query) -> str:
    return query.compound or f"{query.modifier} {query.head}".strip()


def listing(names: Sequence[str]) -> str:
    return ", ".join(names[:_EXAMPLES_SHOWN]) + ", …" * (len(names) > _EXAMPLES_SHOWN)


@dataclass(frozen=True)
class RelationGold:
    pairs: Pairs
    answers: list[str]
    names: list[str]
    unreadable: list[tuple[str, str]] = field(default_factory=list)
    """Labelled entries that are no compound, with their labels."""
    notes: list[str] = field(default_factory=list)

    @classmethod
    def of_frame(
        cls, knowledge: Knowledge, frame: pl.DataFrame, layout: Layout, relation: str | None
    ) -> RelationGold:
        column = require_column(frame.columns, "relation", relation)
        queries = list(
            queries_in(frame, layout.resolve([name for name in frame.columns if name != column]))
        )
        return cls.of(knowledge, queries, [as_text(cell) for cell in frame[column]])

    @classmethod
    def of(
        cls, knowledge: Knowledge, queries: Sequence[Query], labels: Sequence[str]
    ) -> RelationGold:
        notes: list[str] = []
        labels = _one_spelling([label.strip() for label in labels], notes)
        rows = list(zip(read_pairs(knowledge, queries), labels, map(name_of, queries), strict=True))
        if unlabelled := [name for _, label, name in rows if not label]:
            notes.append(
                f"Left out {len(unlabelled)} rows without a relation: {listing(unlabelled)}"
            )
        if unreadable := [(name, label) for pair, label, name in rows if label and not pair]:
            notes.append(
                f"{len(unreadable)} rows could not be split into two words: "
                f"{listing([repr(n) for n, _ in unreadable])}"
            )
        usable = [(pair, label, name) for pair, label, name in rows if pair and label]
        if not usable:
            raise InputError("No row has both a compound and a relation.")
        pairs, answers, names = map(list, zip(*usable, strict=True))
        gold = cls(Pairs(knowledge, pairs), answers, names, unreadable, notes)
        notes += gold._doubts()
        return gold

    def __len__(self) -> int:
        return len(self.answers)

    @property
    def groups(self) -> Ints:
        """The same number for all the spellings and plurals of one compound."""
        return np.unique([identity(pair) for pair in self.pairs.pairs], return_inverse=True)[1]

    def take(self, rows: Ints) -> RelationGold:
        picked = rows.tolist()
        pairs = self.pairs.take(rows)
        return RelationGold(
            pairs, [self.answers[row] for row in picked], [self.names[row] for row in picked]
        )

    def distinct_rows(self, rows: Ints) -> Ints:
        """Of rows that repeat a compound with the same label, the first."""
        first: dict[tuple[str, str], int] = {}
        for row in rows.tolist():
            first.setdefault((identity(self.pairs.pairs[row]), self.answers[row]), row)
        return np.array(list(first.values()), int)

    def _doubts(self) -> list[str]:
        distinct = self.distinct_rows(np.arange(len(self)))
        labels = defaultdict(list)
        for row in distinct.tolist():
            labels[identity(self.pairs.pairs[row])].append(row)
        conflicts = [
            f"{self.names[r[0]]} ({'/'.join(self.answers[x] for x in r)})"
            for r in labels.values()
            if len(r) > 1
        ]
        sizes = Counter(self.answers[row] for row in distinct.tolist())
        tiny = [f"{label} ({size})" for label, size in sorted(sizes.items()) if size < _TINY_CLASS]
        repeats = len(self) - len(distinct)
        notes = {
            f"{repeats} duplicate rows count once in training.": repeats,
            f"{len(conflicts)} compounds have conflicting labels, which count equally: "
            f"{listing(conflicts)}": conflicts,
            f"{len(tiny)} relations have under {_TINY_CLASS} examples, "
            f"and will seldom be chosen: {listing(tiny)}": tiny,
        }
        return [note for note, applies in notes.items() if applies]


def _one_spelling(labels: list[str], notes: list[str]) -> list[str]:
    """Labels that differ only in case take their commonest spelling. `A` and `a` stay two."""
    usual: dict[str, str] = {}
    for label, _ in Counter(labels).most_common():
        usual.setdefault(label.lower() if len(label) > 1 else label, label)
    merged = [usual[label.lower() if len(label) > 1 else label] for label in labels]
    if changed := sorted(
        {f"{old} as {new}" for old, new in zip(labels, merged, strict=True) if old != new}
    ):
        notes.append(f"Read {listing(changed)}.")
    return merged


def is_sense_gold(frame: pl.DataFrame) -> bool:
    return (
        find_column(frame.columns, "senses") is not None
        and find_column(frame.columns, "constituent") is not None
    )
