"""`best`: a network over the two words' vectors, senses and shapes, and each word's leanings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from hornbill.arrays import Array, Floats, Ints, softmax
from hornbill.fitting import Schedule, cross_entropy, fit_network
from hornbill.knowledge import Knowledge
from hornbill.memo import WordMemo
from hornbill.network import Layer, Network
from hornbill.pairs import HEAD, MODIFIER, Pairs
from hornbill.relations.features import joint_features, pair_features, word_features
from hornbill.relations.leanings import Leanings
from hornbill.relations.model import Prediction
from hornbill.store import Store
from hornbill.words import Words

_FROM_SCRATCH = Schedule(width=512, epochs=40, rate=2e-3, input_dropout=0.4, dropout=0.5, decay=0.3)
_FINE_TUNING = replace(_FROM_SCRATCH, epochs=15, rate=7e-4)
_TRANSLATION_PENALTY = 100


@dataclass(frozen=True, eq=False)
class Trained:
    network: Network
    leanings: Leanings
    labels: list[str]
    sharpness: float = 1
    """The factor on the scores that calibrates their probabilities."""

    @classmethod
    def fit(
        cls, pairs: Pairs, answers: Sequence[str], base: Network | None, seed: int = 0
    ) -> Trained:
        """`base` is a network for other schemes, to start from."""
        inputs = pair_features(pairs)
        labels, columns = np.unique(answers, return_inverse=True)
        schedule = replace(
            _FINE_TUNING if base else _FROM_SCRATCH,
            seed=seed,
            batch=min(256, max(32, len(inputs) // 20)),
        )
        targets = np.eye(len(labels), dtype=np.float32)[columns]
        start = _translated(base, inputs, columns) if base and len(labels) > 1 else None
        network = fit_network(inputs, len(labels), cross_entropy(targets), schedule, start)
        return cls(network, Leanings.fit(pairs, targets), labels.tolist())

    @classmethod
    def load(cls, store: Store) -> Trained:
        about = store.about
        return cls(Network.load(store), Leanings.load(store), about["labels"], about["sharpness"])

    def arrays(self) -> dict[str, Array]:
        halved = {"hidden": self.network.hidden.weights.astype(np.float16)}  # Saves 2 MB a model.
        return self.network.arrays() | halved | self.leanings.arrays()

    def activations(self, pairs: Pairs) -> Floats:
        """The network's for `pair_features`, with each word's share worked out only once."""
        hidden, joint = self.network.hidden, joint_features(pairs)
        start = len(hidden.weights) - 1 - joint.shape[1]
        sums = hidden(joint, start)
        for role in (MODIFIER, HEAD):
            sums += self._shares[role].rows(
                [pair[role] for pair in pairs.pairs],
                partial(self._share_of, pairs.knowledge, role),
            )
        return np.maximum(sums, 0, out=sums)

    @cached_property
    def _shares(self) -> tuple[WordMemo, WordMemo]:
        return WordMemo(), WordMemo()

    def _share_of(self, knowledge: Knowledge, role: int, lemmas: list[str]) -> Floats:
        inputs = word_features(Words(knowledge, lemmas))
        return self.network.hidden.share(inputs, role * inputs.shape[1])

    def scores(self, pairs: Pairs) -> Floats:
        return self.network.output(pairs.shared(self.activations)) + self.leanings(pairs)

    def predict(self, pairs: Pairs) -> Prediction:
        return Prediction(softmax(self.sharpness * pairs.shared(self.scores)), True)


def _translated(base: Network, inputs: Floats, answers: Ints) -> Network:
    """The base network, with its own schemes' scores mapped to the new labels.

    That map has few weights, so a few rows teach it. It adds three points on Ó Séaghdha's data.
    """
    from sklearn.linear_model import LogisticRegression

    fitted = LogisticRegression(alpha=_TRANSLATION_PENALTY, max_iter=1000, tol=1e-3).fit(
        base(inputs), answers
    )
    weights = base.output.weights @ fitted.coef_.T
    weights[-1] += fitted.intercept_
    if weights.shape[1] == 1:  # Of two labels, scikit-learn scores only the second.
        weights = np.hstack([-weights, weights]) / 2
    return Network(base.hidden, Layer(weights))
