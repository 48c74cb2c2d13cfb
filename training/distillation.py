"""Teaches the relation network the answers that it and a kernel give together."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from hornbill.arrays import Floats, Ints, softmax
from hornbill.fitting import fit_network
from hornbill.network import Network
from hornbill.pairs import Pair, Pairs
from hornbill.relations.features import pair_features
from hornbill.relations.model import was_seen
from training.kernel import kernel_ridge
from training.relation_tasks import SCHEDULE, Tasks, scored_compounds, tratz_model
from training.teacher import ROBERTA, encode_with_teacher
from training.workspace import Workspace

_SCHEDULE = replace(
    SCHEDULE, epochs=14, rate=2e-3, input_dropout=0, dropout=0.1, decay=0.05, batch=512
)
_KERNEL_WEIGHT = 14  # Beside the network's log odds.
# Without model labels, the kernel is as good on Tratz's rows but far worse on other compounds.
_MODEL_LABEL_TRUST = 0.1
_SOFTNESS = 0.35  # Flatter targets teach the runners-up too.


@dataclass(frozen=True)
class Lessons:
    """The labelled compounds, in the tasks' order, then unlabelled ones from the corpus."""

    tasks: Tasks
    pairs: Pairs
    phrases: Floats

    @classmethod
    def gather(cls, workspace: Workspace, tasks: Tasks) -> Lessons:
        knowledge = tasks.pairs.knowledge
        familiar = set(tasks.pairs.take(np.flatnonzero(tasks.is_original)).words)
        found = [
            Pair(*words)
            for words in map(str.split, knowledge.index.spellings.all)
            if len(words) == 2
            and not familiar.isdisjoint(words)
            and all(word in knowledge.vectors.vocabulary.rows for word in words)
        ]
        is_taken = was_seen(found, np.concatenate([tasks.seen, scored_compounds(workspace)]))
        new = [pair for pair, taken in zip(found, is_taken, strict=True) if not taken]
        pairs = Pairs(knowledge, [*tasks.pairs.pairs, *new])
        texts = [f"the {spelling}." for spelling in pairs.spellings]
        encode = partial(encode_with_teacher, name=ROBERTA, layers=9)
        return cls(tasks, pairs, workspace.encoded("phrases", texts, encode))

    def teach(self, network: Network, labelled: Ints) -> Network:
        """`network` has learned the `labelled` rows. Its other tasks keep their answers."""
        tasks, tratz = self.tasks, self.tasks.columns("tratz")
        rows = np.concatenate([labelled, np.arange(len(tasks.pairs), len(self.pairs))])
        pairs, answers = self.pairs.take(rows), np.sign(tasks.targets["tratz"][labelled])
        trust = np.where(tasks.is_original[labelled], 1, _MODEL_LABEL_TRUST)
        inputs = pair_features(pairs)
        leanings = tratz_model(tasks, network, labelled).leanings(pairs)
        wanted = np.vstack(
            [network(part).astype(np.float32) for part in np.array_split(inputs, 40)]
        )
        wanted[:, tratz] += _KERNEL_WEIGHT * kernel_ridge(pairs, self.phrases[rows], answers, trust)

        def shares(outputs: Floats, batch: Ints) -> Floats:
            outputs[:, tratz] = _SOFTNESS * (outputs[:, tratz] + leanings[batch])
            return np.hstack([softmax(outputs[:, tasks.columns(task)]) for task in tasks.targets])

        def gradient(outputs: Floats, batch: Ints) -> Floats:
            return shares(outputs, batch) - shares(wanted[batch], batch)

        return fit_network(inputs, wanted.shape[1], gradient, _SCHEDULE, network)
