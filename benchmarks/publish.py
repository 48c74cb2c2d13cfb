"""Puts measured tables into the docs, between markers, so that no figure is copied by hand."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from hornbill.arrays import Array
from hornbill.evaluation.metrics import accuracy

DOCS = Path(__file__).parent.parent / "docs"


def cell(value: object) -> str:
    if isinstance(value, float):
        return re.sub(r"^(-?)0\.", r"\1.", f"{value:.3f}")
    return f"{value:,}" if isinstance(value, int) else "" if value is None else str(value)


def with_interval(value: float, bounds: Sequence[float]) -> str:
    return f"{cell(value)} ({cell(bounds[0])} to {cell(bounds[1])})"


def share(right: Array) -> str:
    figures = accuracy(right)
    return with_interval(figures["accuracy"], figures["accuracy_interval"])


def reported(report: Mapping[str, Any], figure: str) -> str:
    return with_interval(report[figure], report[f"{figure}_interval"])


def publish(page: str, name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [header, ["---"] * len(header), *([cell(value) for value in row] for row in rows)]
    table = "".join(f"| {' | '.join(line)} |\n" for line in lines)
    print(table, flush=True)
    path, opening, closing = DOCS / page, f"<!-- {name} -->\n", f"<!-- /{name} -->"
    before, rest = path.read_text("utf-8").split(opening)
    path.write_text(before + opening + table + rest[rest.index(closing) :], "utf-8")
