"""Text to vectors, with MiniLM."""

import os
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np

from hornbill.arrays import Floats, unit
from hornbill.errors import ResourceError
from hornbill.resources.encoder import encoder_folder

WIDTH = 384
_MAX_TOKENS = 128
_BATCH_TOKENS = 512


class Encoder:
    """Uses the float weights and no padding, so a text's vector does not depend on its batch."""

    def __init__(self) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        folder = encoder_folder()
        options = onnxruntime.SessionOptions()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.add_session_config_entry("session.disable_prepacking", "1")  # Starts sooner.
        try:
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self._session = onnxruntime.InferenceSession(
                folder / "onnx" / "model.onnx", options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # Neither library has a base error of its own.
            raise ResourceError(
                f"The encoder in {folder} is damaged. Delete that folder, "
                "and hornbill fetches it again."
            ) from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MAX_TOKENS)

    def encode(self, texts: Sequence[str]) -> Floats:
        tokens = [encoding.ids for encoding in self._tokenizer.encode_batch_fast(list(texts))]
        by_length = defaultdict(list)
        for row, ids in enumerate(tokens):
            by_length[len(ids)].append(row)
        vectors = np.empty((len(texts), WIDTH), np.float32)
        for length, rows in by_length.items():
            size = _BATCH_TOKENS // length
            for start in range(0, len(rows), size):
                batch = rows[start : start + size]
                block = np.array([tokens[row] for row in batch], np.int64)
                inputs = {
                    "input_ids": block,
                    "attention_mask": np.ones_like(block),
                    "token_type_ids": np.zeros_like(block),
                }
                vectors[batch] = self._session.run(None, inputs)[0].mean(axis=1)
        return unit(vectors)


def shared_encoder() -> Encoder:
    """One for each process: a session's threads do not survive a fork."""
    return _encoder_of(os.getpid())


@cache
def _encoder_of(process: int) -> Encoder:
    return Encoder()
