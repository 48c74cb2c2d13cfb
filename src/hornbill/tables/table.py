"""A user's table, and which of its columns mean what."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

import polars as pl

from hornbill.decoding import well_formed
from hornbill.errors import InputError

SAMPLE_ROWS = 100  # Enough to tell a column of numbers.
# Names that make a column's purpose obvious, best first.
OBVIOUS = {
    "compound": (
        "compound", "compounds", "noun compound", "stimulus", "stimuli", "stim", "word", "words",
        "term", "terms", "phrase", "target", "item", "items",
    ),
    "modifier": ("modifier", "mod", "c1", "n1", "noun1", "word1", "w1", "constituent1"),
    "head": ("head", "c2", "n2", "noun2", "word2", "w2", "constituent2"),
    "relation": ("relation", "label", "class", "category"),
}  # fmt: skip


def plain_name(name: object) -> str:
    return " ".join(str(name).replace("_", " ").lower().split())


@dataclass(frozen=True)
class Table:
    """A table, or a piece of one."""

    frame: pl.DataFrame
    titles: dict[str, str] = field(default_factory=dict)
    """The heading as typed, for columns whose own was empty or repeated."""
    mixed: dict[str, list[Any]] = field(default_factory=dict)
    """The true cells of columns that mix types, which the frame holds as text or as floats."""
    malformed: frozenset[int] = frozenset()
    as_typed: frozenset[str] = frozenset()
    """Columns from CSV or TSV, whose cells a spreadsheet already reads as it likes."""


def as_text(cell: object) -> str:
    """Excel turns the word *true* into TRUE, which is still the word."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, timedelta):
        minutes, seconds = divmod(cell.total_seconds(), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:09.6f}".rstrip("0").rstrip(".")
    if isinstance(cell, list | dict):
        return json.dumps(cell, ensure_ascii=False)
    return "" if cell is None or cell != cell else str(cell)


def text_frame(frame: Any) -> pl.DataFrame:
    """A pandas frame's cells as text. Of columns with one name, the first."""
    columns: dict[str, list[str]] = {}
    for name, cells in frame.items():
        plain = cells.convert_dtypes().astype(object).where(cells.notna(), None)
        columns.setdefault(str(name), [well_formed(as_text(cell)) for cell in plain])
    return pl.DataFrame(columns, dict.fromkeys(columns, pl.String))


def find_column(names: Sequence[str], role: str, given: str | None = None) -> str | None:
    """The column that was named, or else the obvious one for the role, if there is one."""
    if given in names:
        return given
    for wanted in OBVIOUS.get(role, (role,)) if given is None else (plain_name(given),):
        matches = [name for name in names if plain_name(name) == wanted]
        if len(matches) > 1:
            raise InputError(
                f"Several columns could be the {role}: {_listing(matches)}. Name one exactly."
            )
        if matches:
            return matches[0]
    if given is not None:
        raise InputError(f"There is no column {given!r}. The columns are: {_listing(names)}.")
    return None


def require_column(names: Sequence[str], role: str, given: str | None = None) -> str:
    if (name := find_column(names, role, given)) is None:
        raise InputError(f"The table needs a {role!r} column. Its columns are: {_listing(names)}.")
    return name


@dataclass(frozen=True)
class Layout:
    """Where the compounds are: in one column, in two, or both."""

    compound: str | None = None
    modifier: str | None = None
    head: str | None = None
    context: str | None = None

    def resolve_in(self, frame: pl.DataFrame) -> Layout:
        """A column of numbers is never the obvious one, whatever it is called."""
        numbers = {column.name for column in frame.head(SAMPLE_ROWS) if _holds_numbers(column)}
        names = [name for name in frame.columns if name not in numbers]
        return self.resolve(frame.columns if self.compound or self.modifier or not names else names)

    def resolve(self, names: Sequence[str]) -> Layout:
        if (self.modifier is None) != (self.head is None):
            raise InputError("Name both --modifier and --head, or neither.")
        compound = find_column(names, "compound", self.compound)
        parts = [
            find_column(names, "modifier", self.modifier),
            find_column(names, "head", self.head),
        ]
        if None in parts or (self.compound is not None and self.modifier is None):
            parts = [None, None]
        elif self.compound is None and plain_name(compound) not in OBVIOUS["compound"][:6]:
            compound = None  # Beside two constituents, "item" is as likely to be a number.
        if compound is None and parts[0] is None:
            if len(names) != 1:
                raise InputError(
                    f"Which column holds the compounds? The columns are: {_listing(names)}. "
                    "Name one with --column, or two with --modifier and --head."
                )
            compound = names[0]
        context = None if self.context is None else find_column(names, "context", self.context)
        return Layout(compound, parts[0], parts[1], context)

    @property
    def names(self) -> list[str | None]:
        return [self.compound, self.modifier, self.head, self.context]


def _holds_numbers(column: pl.Series) -> bool:
    text = "".join(map(as_text, column.to_list()))
    return any(map(str.isdigit, text)) and not any(map(str.isalpha, text))


def _listing(names: Sequence[str]) -> str:
    return ", ".join(map(repr, names)) or "none"
