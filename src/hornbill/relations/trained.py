"""`best`: a network over the two words' vectors, senses and shapes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from hornbill.arrays import Floats, softmax
from hornbill.fitting import Schedule, cross_entropy, fit_network
from hornbill.network import Layer, Network
from hornbill.pairs import Pairs
from hornbill.relations.features import pair_features
from hornbill.relations.model import Prediction

_FROM_SCRATCH = Schedule(width=512, epochs=40, rate=2e-3, input_dropout=0.4, dropout=0.5, decay=0.3)
_FINE_TUNING = replace(_FROM_SCRATCH, epochs=20, rate=7e-4)


@dataclass(frozen=True, eq=False)
class Trained:
    network: Network
    labels: list[str]

    @classmethod
    def fit(
        cls, inputs: Floats, answers: Sequence[str], base: Layer | None, seed: int = 0
    ) -> Trained:
        """`inputs` are from `pair_features`. `base` is a hidden layer to start from."""
        labels, columns = np.unique(answers, return_inverse=True)
        schedule = replace(
            _FINE_TUNING if base else _FROM_SCRATCH,
            seed=seed,
            batch=min(256, max(32, len(inputs) // 20)),
        )
        targets = np.eye(len(labels), dtype=np.float32)[columns]
        return cls(
            fit_network(inputs, len(labels), cross_entropy(targets), schedule, base),
            labels.tolist(),
        )

    def activations(self, pairs: Pairs) -> Floats:
        return self.network.activations(pairs.shared(pair_features))

    def predict(self, pairs: Pairs) -> Prediction:
        return Prediction(softmax(self.network.output(pairs.shared(self.activations))), True)
