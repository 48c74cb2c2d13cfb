"""Brings the winner's probability in line with how often people's labels agree with it."""

from dataclasses import dataclass

import numpy as np

from hornbill.arrays import Floats, Ragged, sigmoid
from hornbill.network import shipped_weights


@dataclass(frozen=True)
class Confidence:
    """Platt scaling: a line in the log odds. By default it changes nothing."""

    slope: float = 1
    shift: float = 0

    @classmethod
    def shipped(cls) -> Confidence:
        return cls(**shipped_weights("confidence").about)

    def of_winner(self, shares: Floats) -> Floats:
        rest = np.maximum(1 - shares, 1e-12)
        return np.where(shares < 1, sigmoid(self.slope * np.log(shares / rest) + self.shift), 1)

    def __call__(self, items: Ragged, ranked: Floats) -> Floats:
        """Each item's shares, best first, add up to one. The others make room in proportion."""
        winners = ranked[items.offsets[items.owners]]
        adjusted = self.of_winner(winners)
        others = ranked * (1 - adjusted) / np.maximum(1 - winners, 1e-12)
        return np.where(items.ranks == 0, adjusted, others)
