"""Set expansion and analogies, on the built-in index and on the full one before pruning."""

import random
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.index_sizes import index_folder
from benchmarks.publish import publish
from hornbill.distribution.index import Index
from training.workspace import Workspace

LISTS = {"us-states": 0.907, "nfl-teams": 0.735, "break-verbs": 0.499}
ANALOGIES = {
    "capital-common-countries": 0.957,
    "city-in-state": 0.972,
    "capital-world": None,
    "currency": None,
    "family": None,
}
_TRIALS = 50
_MAX_QUESTIONS = 600


def mean_average_precision(index: Index, path: Path, seed: int = 0, **options: Any) -> float:
    """Three random seeds a trial. Another name for a member already found is passed over."""
    members = [
        [name.strip() for name in line.split(",")]
        for line in path.read_text("utf-8").splitlines()
        if line.strip()
    ]
    member_of = {index.find(name): number for number, names in enumerate(members) for name in names}
    member_of.pop(-1, None)
    known = [number for number, names in enumerate(members) if index.find(names[0]) >= 0]
    chooser, precisions = random.Random(seed), []
    for _ in range(_TRIALS):
        found, rank, total = set(chooser.sample(known, 3)), 0, 0.0
        matches = index.expand([members[number][0] for number in sorted(found)], top=300, **options)
        for row in index.term_rows([match.word for match in matches]).tolist():
            if (member := member_of.get(row)) not in found:
                rank += 1
                if member is not None:
                    found.add(member)
                    total += (len(found) - 3) / rank
        precisions.append(total / (len(members) - 3))
    return float(np.mean(precisions))


def questions_in(path: Path, section: str) -> list[list[str]]:
    block = next(
        part for part in path.read_text("utf-8").split(": ") if part.startswith(section + "\n")
    )
    questions = [line.lower().split() for line in block.splitlines()[1:] if line]
    return random.Random(0).sample(questions, min(len(questions), _MAX_QUESTIONS))


def analogy_accuracy(index: Index, questions: list[list[str]], as_published: bool = False) -> float:
    """For a : b :: c : d, asks for "the b of c". An unknown word counts as wrong."""
    right = 0
    for _, word, domain, answer in questions:
        if min(index.find(word), index.find(domain)) >= 0:
            right += [m.word for m in index.analogy(word, domain, 1, as_published)] == [answer]
    return right / len(questions)


def main() -> None:
    workspace = Workspace.from_arguments(__doc__)
    indexes, folder = (
        (Index.open(), Index.open(index_folder(workspace, 90))),
        workspace.data / "categories",
    )
    rows: list[list[object]] = [
        [
            f"`{name}`, MAP",
            *(mean_average_precision(index, folder / f"{name}.txt") for index in indexes),
            published,
        ]
        for name, published in LISTS.items()
    ]
    for name, figure in ANALOGIES.items():
        questions = questions_in(folder / "analogies.txt", name)
        rows.append(
            [
                f"`{name}`, accuracy",
                *(analogy_accuracy(index, questions) for index in indexes),
                figure,
            ]
        )
    capitals = questions_in(folder / "analogies.txt", "capital-common-countries")
    rows.append(
        [
            "Common capitals, `--as-published`",
            *(analogy_accuracy(index, capitals, True) for index in indexes),
            None,
        ]
    )
    sizes = (
        sum(path.stat().st_size for path in index.store.folder.iterdir()) // 10**6
        for index in indexes
    )
    rows.append(["Size on disk, MB", *sizes, None])
    publish(
        "accuracy.md", "categories", ("Test", "Built-in index", "Before pruning", "Published"), rows
    )


if __name__ == "__main__":
    main()
