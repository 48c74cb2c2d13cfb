"""PyTorch twins of hornbill's layers, for losses that need automatic gradients."""

from collections.abc import Callable

import numpy as np
import torch
from torch import nn

from hornbill.network import Layer, Network


def two_layers(
    inputs: int, hidden: int, outputs: int, dropout: float, input_dropout: float = 0
) -> nn.Sequential:
    return nn.Sequential(
        nn.Dropout(input_dropout),
        nn.Linear(inputs, hidden),
        nn.ReLU(),
        nn.Dropout(dropout),
        nn.Linear(hidden, outputs),
    )


def as_layer(linear: nn.Linear) -> Layer:
    return Layer(np.vstack([linear.weight.detach().numpy().T, linear.bias.detach().numpy()]))


def as_network(layers: nn.Sequential) -> Network:
    return Network(*(as_layer(layer) for layer in layers if isinstance(layer, nn.Linear)))


def optimise(
    model: nn.Module,
    loss: Callable[[torch.Tensor], torch.Tensor],
    count: int,
    epochs: int,
    batch: int,
) -> None:
    optimiser = torch.optim.AdamW(model.parameters(), 3e-3, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 3e-3, epochs * -(-count // batch), pct_start=0.1
    )
    model.train()
    for _ in range(epochs):
        for rows in torch.randperm(count).split(batch):
            optimiser.zero_grad()
            loss(rows).backward()
            optimiser.step()
            schedule.step()
    model.eval()
