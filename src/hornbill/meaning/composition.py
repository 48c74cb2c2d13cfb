"""Disambiguated vectors: each constituent's sense, and the two composed for the compound."""

from collections.abc import Sequence

import numpy as np

from hornbill.arrays import Floats, unit
from hornbill.network import shipped_weights
from hornbill.pairs import Pairs
from hornbill.senses.choice import Choice
from hornbill.vectors import SENSE_WIDTH


def constituent_vectors(pairs: Pairs, choices: Sequence[Choice]) -> Floats:
    """Shaped (pairs, 2, width). A word without a sense keeps its plain vector."""
    vectors = pairs.words.directions[pairs.places.ravel()]
    having = [at for at, choice in enumerate(choices) if choice.entries]
    vectors[having] = pairs.knowledge.sense_vectors(
        np.array([choices[at].entries[0] for at in having], int)
    )
    return vectors.reshape(len(pairs), 2, SENSE_WIDTH)


def compose(parts: Floats) -> Floats:
    """CAOSS: each constituent goes through the matrix of its role, and the two are added."""
    matrices = shipped_weights("composition")["matrices"].astype(np.float64)
    return unit(parts.reshape(len(parts), len(matrices)) @ matrices).astype(np.float32)
