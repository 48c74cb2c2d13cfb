"""mpnet, the larger encoder that the shipped vectors are taken from."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from hornbill.arrays import Floats, unit
from hornbill.progress import progress

TEACHER = "sentence-transformers/all-mpnet-base-v2"
_BATCH = 48


def encode_with_teacher(texts: Sequence[str]) -> Floats:
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(TEACHER)
    model = AutoModel.from_pretrained(TEACHER).eval()
    lengths = [len(ids) for ids in tokenizer(list(texts))["input_ids"]]
    order = np.argsort(lengths, kind="stable")
    vectors = np.empty((len(texts), model.config.hidden_size), np.float32)
    with torch.inference_mode(), progress("mpnet", sum(lengths)) as advance:
        for rows in np.array_split(order, max(1, len(order) // _BATCH)):
            batch = tokenizer(
                [texts[row] for row in rows],
                padding=True,
                truncation=True,
                max_length=48,
                return_tensors="pt",
            )
            states = model(**batch).last_hidden_state
            vectors[rows] = (states * batch["attention_mask"][..., None]).sum(1).numpy()
            advance(sum(lengths[row] for row in rows))
    return unit(vectors)
