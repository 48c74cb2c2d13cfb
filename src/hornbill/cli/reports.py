"""An evaluation as it appears in a terminal."""

from collections.abc import Mapping
from typing import Any

from hornbill.cli.terminal import line, table

_FIGURES = (
    "accuracy", "macro_f1", "weighted_f1", "majority_baseline", "first_sense_baseline",
    "chance_baseline", "coverage", "kappa", "calibration_error",
)  # fmt: skip
_LISTS = ("learning_curve", "accuracy_by_coverage", "accuracy_by_frequency", "rho_sweep")
_MAX_CONFUSION = 12


def _title(name: str) -> str:
    return name.replace("_", " ").replace("f1", "F1")


def _interval(bounds: list[float] | None) -> str:
    return f"{bounds[0]:.3f} to {bounds[1]:.3f}" if bounds else ""


def show_report(report: Mapping[str, Any]) -> None:
    facts = (
        report.get("method") or report["model"],
        report.get("protocol"),
        f"{report['items']:,} items",
    )
    line(", ".join(filter(None, facts)), bold=True)
    rows = [
        (_title(name), report[name], _interval(report.get(f"{name}_interval")))
        for name in _FIGURES
        if name in report
    ]
    for name, figures in report.get("synonym_protocol", {}).items():
        rows.append(
            (
                f"by synonym, {name} ({figures['items']})",
                figures["accuracy"],
                _interval(figures["accuracy_interval"]),
            )
        )
    if alone := report.get("without_constituent_seed"):
        rows.append(("with the compound as the only seed", alone["accuracy"], ""))
    if other := report.get("comparison"):
        rows.append(
            (
                f"gain over {other['with']} (p = {other['p_value']:.3g})",
                other["difference"],
                _interval(other["difference_interval"]),
            )
        )
    table(("figure", "value", "95% interval"), rows)
    if classes := report.get("classes"):
        line()
        table(
            ("relation", "items", "precision", "recall", "F1"),
            ((name, *row.values()) for name, row in classes.items()),
        )
        labels, counts = report["confusion"].values()
        if len(labels) <= _MAX_CONFUSION:
            line()
            table(
                ("gold \\ predicted", *labels),
                ((label, *row) for label, row in zip(labels, counts, strict=True)),
            )
    for name in _LISTS:
        if points := report.get(name):
            line()
            table([_title(key) for key in points[0]], (list(point.values()) for point in points))
