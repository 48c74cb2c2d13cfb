"""A network with one hidden layer: the form of every trained part of hornbill."""

import zlib
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from hornbill.arrays import Array, Floats
from hornbill.store import HEADER, REINSTALL, SHIPPED, Format, Store

WEIGHTS = Format("hornbill weights", 1, REINSTALL)


def shipped_weights(name: str) -> Store:
    return Store(SHIPPED / name, WEIGHTS)


def shipped_fingerprint() -> str:
    """Changes whenever any shipped file does."""
    headers = b"".join(path.read_bytes() for path in sorted(SHIPPED.glob(f"*/{HEADER}")))
    return f"{zlib.crc32(headers):08x}"


@dataclass(frozen=True)
class Layer:
    """Runs in double precision, so that a row's rounded result does not depend on its batch."""

    weights: Floats
    """The last row is the bias."""

    @cached_property
    def _double(self) -> Floats:
        return self.weights.astype(np.float64)

    def __call__(self, inputs: Floats, first: int = 0) -> Floats:
        outputs = self.share(inputs, first)
        outputs += self._double[-1]
        return outputs

    def share(self, inputs: Floats, first: int) -> Floats:
        """What some neighbouring inputs, from this place on, add to the outputs."""
        weights = self._double[first : first + inputs.shape[1]]
        products: Floats = inputs.astype(np.float64, copy=False) @ weights
        return products


@dataclass(frozen=True)
class Network:
    hidden: Layer
    output: Layer

    @classmethod
    def load(cls, store: Store, prefix: str = "") -> Network:
        return cls(Layer(store[f"{prefix}hidden"]), Layer(store[f"{prefix}output"]))

    def arrays(self, prefix: str = "") -> dict[str, Array]:
        return {
            prefix + f.name: getattr(self, f.name).weights.astype(np.float32) for f in fields(self)
        }

    def activations(self, inputs: Floats) -> Floats:
        sums = self.hidden(inputs)
        return np.maximum(sums, 0, out=sums)

    def __call__(self, inputs: Floats) -> Floats:
        return self.output(self.activations(inputs))
