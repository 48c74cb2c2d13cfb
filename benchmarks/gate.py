"""A quick check that fails if accuracy has fallen. Each floor is a little under today's figure."""

import sys

import numpy as np

import hornbill
from benchmarks import scores
from training.workspace import Workspace


def main() -> None:
    workspace = Workspace.from_arguments(__doc__)
    relations = workspace.data / "relations"
    tratz = hornbill.evaluate(relations / "tratz-dev.tsv", relations="tratz")
    neighbours = hornbill.evaluate(relations / "oseaghdha.tsv", "lch-sum")
    senses = np.mean([right.mean() for right in scores.right_senses(workspace).values()])
    checks = {
        "senses": (senses, 0.735),
        "Tratz weighted F1": (tratz["weighted_f1"], 0.805),
        "lch-sum accuracy": (neighbours["accuracy"], 0.486),
        "splits": (scores.right_splits(workspace).mean(), 0.96),
        "look-alikes left whole": (1 - scores.split_look_alikes().mean(), 0.95),
        "bracketing": (scores.right_brackets(workspace).mean(), 0.82),
        "transparency": (
            scores.transparency_correlation(scores.rated(workspace, "LADEC"))[0],
            0.55,
        ),
    }
    for name, (figure, floor) in checks.items():
        print(f"{name}: {figure:.3f} (at least {floor})")
    if fallen := [name for name, (figure, floor) in checks.items() if not figure >= floor]:
        sys.exit(f"Accuracy has fallen: {', '.join(fallen)}")


if __name__ == "__main__":
    main()
