"""One figure for an evaluation: a panel for each part that the report has."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from hornbill.errors import import_extra
from hornbill.files import output_file

PLOT_FORMATS = (".png", ".svg")
# A list in the report, the field along its x axis, and that axis's title.
_CURVES = {
    "learning_curve": ("training_rows", "Training rows"),
    "accuracy_by_coverage": ("coverage", "Share of items kept, most confident first"),
    "rho_sweep": ("rho", "rho"),
    "accuracy_by_frequency": ("frequency", "Uses of the compound in the corpus"),
}


def plot_report(report: Mapping[str, Any], path: str) -> None:
    panels = [name for name in ("confusion", *_CURVES) if name in report]
    side = max(4.5, 0.3 * len(report.get("confusion", {}).get("labels", ())))
    figure = import_extra("matplotlib.figure", "plots").Figure(
        (side * len(panels) * 1.1, side), layout="constrained"
    )
    for name, axes in zip(panels, figure.subplots(1, len(panels), squeeze=False)[0], strict=True):
        if name == "confusion":
            _confusion(axes, report[name])
        else:
            field, title = _CURVES[name]
            axes.plot(
                [point[field] for point in report[name]],
                [point["accuracy"] for point in report[name]],
                "o-",
            )
            axes.set(xlabel=title, ylabel="Accuracy", ylim=(0, 1))
            axes.grid(alpha=0.3)
    scored = report.get("method") or report["model"]
    title = f"{scored}: accuracy {report['accuracy']:.3f} on {report['items']:,} items"
    figure.suptitle(title, parse_math=False)
    with output_file(Path(path)) as file:
        figure.savefig(
            file,
            format=Path(path).suffix[1:].lower(),
            dpi=150,
            metadata={"Description": json.dumps(report["record"])},
        )


def _confusion(axes: Any, confusion: Mapping[str, Any]) -> None:
    counts, labels = (
        np.array(confusion["gold_by_predicted"]),
        [label[:24] for label in confusion["labels"]],
    )
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    axes.set_xticks(range(len(labels)), labels, rotation=90, fontsize=7, parse_math=False)
    axes.set_yticks(range(len(labels)), labels, fontsize=7, parse_math=False)
    axes.set(xlabel="Predicted", ylabel="Gold")
    for row, column in np.argwhere(counts):
        colour = "white" if shares[row, column] > 0.5 else "black"
        axes.text(
            column, row, counts[row, column], ha="center", va="center", fontsize=7, color=colour
        )
