"""Trains the bracketer: attraction between words from the corpus, then the choice from labels."""

import numpy as np
import torch

from hornbill.fitting import Schedule, cross_entropy, fit_network
from hornbill.knowledge import Knowledge, shared_knowledge
from hornbill.lexicon.morphology import constituent_lemma
from hornbill.lexicon.wordnet import Lexicon
from hornbill.network import WEIGHTS, Network
from hornbill.pairs import Pair, Pairs
from hornbill.store import SHIPPED
from hornbill.structure.bracketing import Triple, attraction_inputs, triple_features
from training.labels import model_labelled
from training.torch_layers import as_network, optimise, two_layers


def fit_attraction(knowledge: Knowledge) -> Network:
    """Scores the corpus's compounds above the same modifiers with other heads."""
    known = knowledge.vectors.vocabulary.rows
    phrases = (spelling.split() for spelling in knowledge.index.spellings.all)
    pairs = Pairs(
        knowledge,
        [
            Pair(*p)
            for p in phrases
            if len(p) == 2 and all(w in known and knowledge.lexicon.entries(w) for w in p)
        ],
    )
    inputs, places = torch.tensor(attraction_inputs(pairs)), torch.tensor(pairs.places)
    torch.manual_seed(0)
    tower = two_layers(inputs.shape[1], 384, 128, 0.1)

    def loss(rows: torch.Tensor) -> torch.Tensor:
        scores = tower(inputs[places[rows, 0]])[:, :64] @ tower(inputs[places[rows, 1]])[:, 64:].T
        own = scores.diagonal()
        return (
            torch.nn.functional.softplus(-own).mean() + torch.nn.functional.softplus(scores).mean()
        )

    optimise(tower, loss, len(pairs), epochs=8, batch=256)
    return as_network(tower)


def triples_of(lexicon: Lexicon, compounds: list[str]) -> list[Triple]:
    lemmas = (
        [constituent_lemma(lexicon, word) for word in compound.lower().split()]
        for compound in compounds
    )
    return [(first, second, third) for first, second, third in lemmas]


def main() -> None:
    knowledge = shared_knowledge(Lexicon.open())
    attraction = fit_attraction(knowledge)
    table = model_labelled("bracketing")
    inputs = triple_features(
        knowledge, triples_of(knowledge.lexicon, table["compound"].to_list()), attraction
    )
    targets = np.eye(2)[(table["branching"] == "right").cast(int).to_numpy()]
    targets /= 2 * targets.mean(axis=0)  # Wikipedia's triples lean left more than other text does.
    schedule = Schedule(width=128, epochs=25, input_dropout=0.2, batch=64)
    network = fit_network(inputs, 2, cross_entropy(targets), schedule)
    WEIGHTS.save(
        SHIPPED / "bracketing",
        {"triples": len(table)},
        network.arrays() | attraction.arrays("attraction-"),
    )


if __name__ == "__main__":
    main()
