"""Plain building blocks for the terminal. Users' text is never read as markup."""

import re
import shutil
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import typer

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def line(text: str = "", indent: int = 0, hang: int = 0, **style: Any) -> None:
    """Wrapped to the window. Colour is dropped when the output is not a terminal."""
    width = max(shutil.get_terminal_size((100, 24)).columns, 60)
    plain = _CONTROL.sub(" ", text)
    wrapped = textwrap.fill(
        plain,
        width,
        initial_indent=" " * indent,
        subsequent_indent=" " * (indent + hang),
        break_on_hyphens=False,
    )
    typer.secho(wrapped, **style)


def table(header: Sequence[str], rows: Iterable[Sequence[object]], indent: int = 0) -> None:
    """Numbers are set to the right, and text to the left."""
    body = list(rows)
    cells = [list(header), *([_cell(value) for value in row] for row in body)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    is_text = [any(isinstance(row[at], str) for row in body) for at in range(len(header))]
    for number, row in enumerate(cells):
        padded = (
            cell.ljust(w) if text else cell.rjust(w)
            for cell, w, text in zip(row, widths, is_text, strict=True)
        )
        typer.secho(" " * indent + "  ".join(padded).rstrip(), bold=number == 0)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    return (
        "-"
        if value is None
        else f"{value:,}"
        if isinstance(value, int)
        else _CONTROL.sub(" ", str(value))
    )
