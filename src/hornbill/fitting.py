"""Trains a `Network`, with NumPy alone: Adam, dropout, and a falling learning rate."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from hornbill.arrays import Floats, Ints, softmax
from hornbill.network import Layer, Network

type Gradient = Callable[[Floats, Ints], Floats]
"""From the outputs for some rows, and those rows' numbers, to the loss's slope at the outputs."""


@dataclass(frozen=True)
class Schedule:
    width: int = 512
    epochs: int = 20
    rate: float = 2e-3
    input_dropout: float = 0.3
    dropout: float = 0.5
    decay: float = 0.05
    batch: int = 128
    seed: int = 0


def cross_entropy(targets: Floats) -> Gradient:
    """A row of targets may be soft, and its sum is its weight."""

    def gradient(outputs: Floats, rows: Ints) -> Floats:
        slope: Floats = softmax(outputs) * targets[rows].sum(axis=1, keepdims=True) - targets[rows]
        return slope

    return gradient


def fit_network(
    inputs: Floats,
    outputs: int,
    gradient: Gradient,
    schedule: Schedule,
    start: Network | None = None,
) -> Network:
    """With `start`, that network is fine-tuned."""
    random = np.random.default_rng(schedule.seed)
    count, width = inputs.shape
    start = start or Network(
        Layer(random.normal(0, width**-0.5, (width + 1, schedule.width))),
        Layer(np.zeros((schedule.width + 1, outputs))),
    )
    weights = [layer.weights.astype(np.float32) for layer in (start.hidden, start.output)]
    means, squares = ([np.zeros_like(layer) for layer in weights] for _ in range(2))
    batches = -(-count // schedule.batch)
    steps = schedule.epochs * batches

    def mask(shape: tuple[int, ...], dropped: float) -> Floats:
        kept = random.integers(0, 256, shape, np.uint8) >= round(dropped * 256)
        return kept * np.float32(1 / (1 - dropped))

    orders = (np.array_split(random.permutation(count), batches) for _ in range(schedule.epochs))
    for step, rows in enumerate((rows for order in orders for rows in order), 1):
        seen = inputs[rows].astype(np.float32) * mask((len(rows), width), schedule.input_dropout)
        hidden = seen @ weights[0][:-1] + weights[0][-1]
        gate = (hidden > 0) * mask(hidden.shape, schedule.dropout)
        hidden *= gate
        upper = gradient(hidden @ weights[1][:-1] + weights[1][-1], rows).astype(np.float32)
        lower = upper @ weights[1][:-1].T * gate
        rate = schedule.rate * min(step / 20, 1) * (1 - (step - 1) / steps)
        for at, (below, slope) in enumerate(((seen, lower), (hidden, upper))):
            change = np.hstack([below, np.ones((len(rows), 1), np.float32)]).T @ slope
            _adam(weights[at], change, means[at], squares[at], rate * (1 - 0.99**step) ** 0.5)
            weights[at] *= 1 - rate * schedule.decay
    return Network(Layer(weights[0]), Layer(weights[1]))


def _adam(weights: Floats, slope: Floats, mean: Floats, square: Floats, rate: float) -> None:
    """In place, reusing `slope` as scratch: fresh arrays would double the time of a step."""
    slope += 1e-9  # Keeps unused weights' moments out of the slow subnormal range.
    mean *= 0.9
    mean += slope
    slope *= slope
    square *= 0.99
    square += slope
    np.sqrt(square, out=slope)
    slope += 1e-4
    np.divide(mean, slope, out=slope)
    slope *= rate
    weights -= slope


def best_sharpness(scores: Floats, answers: Ints) -> float:
    """The factor on held-out scores that makes their softmax best calibrated."""
    factors = np.geomspace(0.3, 3, 48)
    rows = np.arange(len(answers))
    losses = [-np.log(softmax(scores * factor)[rows, answers] + 1e-4).mean() for factor in factors]
    return float(factors[np.argmin(losses)])
