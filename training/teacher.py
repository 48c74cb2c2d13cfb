"""The larger encoders that shipped files learn from: mpnet for vectors, RoBERTa for relations."""

from collections.abc import Sequence

import numpy as np

from hornbill.arrays import Floats, unit
from hornbill.progress import progress

MPNET = "sentence-transformers/all-mpnet-base-v2"
ROBERTA = "FacebookAI/roberta-base"
_BATCH = 48


def encode_with_teacher(texts: Sequence[str], name: str = MPNET, layers: int = 12) -> Floats:
    """The mean of each text's tokens, after this many layers."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModel.from_pretrained(name, num_hidden_layers=layers).eval()
    lengths = [len(ids) for ids in tokenizer(list(texts))["input_ids"]]
    order = np.argsort(lengths, kind="stable")
    vectors = np.empty((len(texts), model.config.hidden_size), np.float32)
    with torch.inference_mode(), progress(name, sum(lengths)) as advance:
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
