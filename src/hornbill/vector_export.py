"""Disambiguated vectors for a list of compounds, as arrays and as files."""

import sys
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from hornbill.arrays import Floats
from hornbill.files import output_file, record_beside
from hornbill.interpreter import Interpreter, as_queries, in_batches, shared_interpreter
from hornbill.meaning.composition import compose, constituent_vectors
from hornbill.pairs import Pair, Pairs
from hornbill.structure.forms import Query
from hornbill.vectors import SENSE_WIDTH

VECTOR_FORMATS = (".txt", ".vec", ".w2v", ".npz", ".npy")


@dataclass(frozen=True)
class CompoundVectors:
    """One row an entry, of length one. An entry that is no compound has None and NaN."""

    words: list[tuple[str, str] | None]
    modifier: Floats
    head: Floats
    compound: Floats

    def named(self) -> dict[str, Floats]:
        """`star_cluster`, `star@star_cluster` and `cluster@star_cluster`.

        If row 7 has the name of an earlier row but other vectors, its names end in `#7`.
        """
        vectors: dict[str, Floats] = {}
        for row, words in enumerate(self.words):
            if words:
                modifier, head = (word.replace(" ", "_") for word in words)
                name = f"{modifier}_{head}"
                if name in vectors and not np.array_equal(vectors[name], self.compound[row]):
                    name += f"#{row + 1}"
                vectors |= {
                    name: self.compound[row],
                    f"{modifier}@{name}": self.modifier[row],
                    f"{head}@{name}": self.head[row],
                }
        return vectors


def compound_vectors(
    compounds: Iterable[str | tuple[str, str] | Query], interpreter: Interpreter | None = None
) -> CompoundVectors:
    """The vector of each constituent's sense, and the vector composed from the two."""
    interpreter = interpreter or shared_interpreter(None, "best", "tratz", None)
    queries = as_queries(compounds)
    words: list[tuple[str, str] | None] = [None] * len(queries)
    vectors = np.full((len(queries), 3, SENSE_WIDTH), np.nan, np.float32)
    findings = map(interpreter.find, in_batches(queries))
    rows = iter(range(len(queries)))
    for batch in findings:
        found = [
            (row, f.node.parts, f.choices)
            for f, row in zip(batch, rows, strict=False)
            if f.node and f.node.parts and f.relations
        ]
        pairs = Pairs(
            interpreter.knowledge, [Pair(parts[0].lemma, parts[1].lemma) for _, parts, _ in found]
        )
        halves = constituent_vectors(pairs, [choice for *_, choices in found for choice in choices])
        vectors[[row for row, *_ in found]] = np.concatenate(
            [halves, compose(halves)[:, None]], axis=1
        )
        for row, parts, _ in found:
            words[row] = (parts[0].written, parts[1].written)
    return CompoundVectors(words, vectors[:, 0], vectors[:, 1], vectors[:, 2])


def write_vectors(vectors: CompoundVectors, output: str, record: Mapping[str, Any]) -> None:
    path = Path(output)
    with nullcontext(sys.stdout.buffer) if output == "-" else output_file(path) as file:
        if path.suffix.lower() == ".npy":
            np.save(file, np.stack([vectors.modifier, vectors.head, vectors.compound], axis=1))
        elif path.suffix.lower() == ".npz":
            words = np.array([pair or ("", "") for pair in vectors.words], str)
            np.savez(
                file,
                words=words,
                modifier=vectors.modifier,
                head=vectors.head,
                compound=vectors.compound,
            )
        else:
            named, numbers = vectors.named(), " %.5f" * SENSE_WIDTH
            file.write(f"{len(named)} {SENSE_WIDTH}\n".encode())
            for name, vector in named.items():
                file.write(f"{name}{numbers % tuple(vector.tolist())}\n".encode())
    if output != "-":
        record_beside(path, record)
