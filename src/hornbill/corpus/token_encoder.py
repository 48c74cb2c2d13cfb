"""spaCy's convolutional token encoder, run with the same weights in a third of the time.

Two things differ from spaCy's own forward pass: each distinct token is embedded once, and
activations are held feature by token, so that maxout and layer norm run along long rows.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from hornbill.arrays import Floats

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_EMBEDDED = ["NORM", "PREFIX", "SUFFIX", "SHAPE", "SPACY", "IS_SPACE"]
_MAX_REMEMBERED = 300_000  # 115 MB at width 96


class _Maxout:
    """A maxout layer followed by layer normalisation."""

    def __init__(self, block: Any) -> None:
        layers = {layer.name: layer for layer in block.walk()}
        weights = layers["maxout"].get_param("W")
        self.width, self.pieces, inputs = weights.shape
        self.weights = np.ascontiguousarray(weights.transpose(1, 0, 2).reshape(-1, inputs))
        self.bias = layers["maxout"].get_param("b").T.reshape(-1, 1).copy()
        self.gain = layers["layernorm"].get_param("G")[:, None]
        self.shift = layers["layernorm"].get_param("b")[:, None]

    def __call__(self, inputs: Floats) -> Floats:
        pieces = self.weights @ inputs
        pieces += self.bias
        best: Floats = pieces.reshape(self.pieces, self.width, -1).max(axis=0)
        best -= best.mean(axis=0)
        best *= 1 / np.sqrt(np.einsum("ij,ij->j", best, best) / self.width + 1e-8)
        best *= self.gain
        best += self.shift
        return best


class TokenEncoder:
    """Sets `doc.tensor`, which the tagger and the parser read."""

    def __init__(self, nlp: Language) -> None:
        model = nlp.get_pipe("tok2vec").model  # type: ignore[attr-defined]
        embed, encode = model.get_ref("embed"), model.get_ref("encode")
        self._hash = embed.layers[2].layers[0]
        self._mix = _Maxout(embed.layers[3])
        self._layers = [_Maxout(block) for block in encode.layers[0].layers]
        self._gap = encode.attrs["pad"]
        self._rows: dict[int, int] = {}
        self._embeddings = np.empty((_MAX_REMEMBERED, self._mix.width), np.float32)

    @staticmethod
    def suits(nlp: Language) -> bool:
        """Whether the pipeline has the architecture that this class reproduces."""
        model = nlp.config["components"].get("tok2vec", {}).get("model", {})
        embed, encode = model.get("embed", {}), model.get("encode", {})
        return bool(
            embed.get("@architectures") == "spacy.MultiHashEmbed.v2"
            and embed["attrs"] == _EMBEDDED
            and not embed["include_static_vectors"]
            and encode.get("@architectures") == "spacy.MaxoutWindowEncoder.v2"
            and encode["window_size"] == 1
        )

    def __call__(self, docs: Sequence[Doc]) -> None:
        lengths = np.array([len(doc) for doc in docs])
        shifts = self._gap * np.arange(1, len(docs) + 1)
        columns = np.arange(lengths.sum()) + np.repeat(shifts, lengths)
        width = self._mix.width
        state = np.zeros((width, lengths.sum() + shifts[-1] + self._gap), np.float32)
        state[:, columns] = self._embed(docs).T
        window = np.zeros((3 * width, state.shape[1]), np.float32)
        for layer in self._layers:
            window[:width, 1:] = state[:, :-1]
            window[width : 2 * width] = state
            window[2 * width :, :-1] = state[:, 1:]
            state += layer(window)
        tensors = np.split(state.T[columns], np.cumsum(lengths)[:-1])
        for doc, tensor in zip(docs, tensors, strict=True):
            doc.tensor = tensor

    def _embed(self, docs: Sequence[Doc]) -> Floats:
        features = np.concatenate([doc.to_array(["ORTH", *_EMBEDDED]) for doc in docs])
        # The spelling settles every feature but the norm and the following space.
        keys = features[:, 0] * np.uint64(3) + features[:, 1] * np.uint64(7) + features[:, 5]
        distinct, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
        if len(self._rows) + len(distinct) > _MAX_REMEMBERED:
            self._rows.clear()
        known = len(self._rows)
        rows = np.array([self._rows.setdefault(key, len(self._rows)) for key in distinct.tolist()])
        new = rows >= known
        if new.any():
            hashed = self._hash.predict(features[first[new], 1:])
            self._embeddings[rows[new]] = self._mix(hashed.T).T
        embeddings: Floats = self._embeddings[rows[inverse]]
        return embeddings
