"""Labelled tables, made ready for training and scoring."""

import os
import unicodedata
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
from hornbill.tables.table import Layout, as_text, find_column, require_column, text_frame

_TINY_CLASS = 5
_EXAMPLES_SHOWN = 5


def load_frame(
    source: Any, sheet: str | None = None, expected: Sequence[str | None] = ()
) -> pl.DataFrame:
    """From a path, or from a pandas or Polars frame."""
    if isinstance(source, str | os.PathLike):
        return read_table(os.fspath(source), sheet, expected).frame
    return source if isinstance(source, pl.DataFrame) else text_frame(source)


def read_pairs(knowledge: Knowledge, queries: Sequence[Query]) -> list[Pair | None]:
    """None for an entry that is no compound."""
    forms = FormReader(knowledge).read(queries)
    return [
        Pair(form.node.parts[0].lemma, form.node.parts[1].lemma, query.context)
        if form.node and form.node.parts
        else None
        for form, query in zip(forms, queries, strict=True)
    ]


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
        cls,
        knowledge: Knowledge,
        frame: pl.DataFrame,
        layout: Layout,
        relation: str | None,
        known: Sequence[str] = (),
    ) -> RelationGold:
        """A table that is only scored has `known`: the labels of what it is scored against."""
        column = require_column(frame.columns, "relation", relation)
        queries = list(queries_in(frame, layout.resolve_in(frame.drop(column))))
        return cls.of(knowledge, queries, [as_text(cell) for cell in frame[column]], known)

    @classmethod
    def of(
        cls,
        knowledge: Knowledge,
        queries: Sequence[Query],
        labels: Sequence[str],
        known: Sequence[str] = (),
    ) -> RelationGold:
        notes: list[str] = []
        labels = _one_spelling([label.strip() for label in labels], known, notes)
        rows = list(
            zip(
                read_pairs(knowledge, queries),
                labels,
                (query.name for query in queries),
                strict=True,
            )
        )
        if unlabelled := [name for _, label, name in rows if not label]:
            notes.append(
                f"Rows without a relation ({len(unlabelled)}) are left out: {listing(unlabelled)}"
            )
        if unreadable := [(name, label) for pair, label, name in rows if label and not pair]:
            notes.append(
                f"Some rows ({len(unreadable)}) could not be split in two: "
                f"{listing([repr(n) for n, _ in unreadable])}"
            )
        usable = [(pair, label, name) for pair, label, name in rows if pair and label]
        if not usable:
            raise InputError("\n".join(["No row has both a compound and a relation.", *notes]))
        pairs, answers, names = map(list, zip(*usable, strict=True))
        gold = cls(Pairs(knowledge, pairs), answers, names, unreadable, notes)
        if not known:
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
            f"Duplicate rows ({repeats}) count once in training.": repeats,
            f"Compounds with conflicting labels ({len(conflicts)}) count under each: "
            f"{listing(conflicts)}": conflicts,
            f"Relations with under {_TINY_CLASS} examples ({len(tiny)}) will seldom be chosen: "
            f"{listing(tiny)}": tiny,
        }
        return [note for note, applies in notes.items() if applies]


def _one_spelling(labels: list[str], known: Sequence[str], notes: list[str]) -> list[str]:
    """Variants of a label take its known or commonest spelling. `A` and `a` stay two."""
    keys: dict[str, str] = {}
    usual: dict[str, str] = {}
    for label in (*known, *dict(Counter(labels).most_common())):
        plain = " ".join(unicodedata.normalize("NFKC", label).split()).rstrip(".")
        keys[label] = plain.lower() if len(plain) > 1 else plain
        usual.setdefault(keys[label], label)
    merged = [usual[keys[label]] for label in labels]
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
