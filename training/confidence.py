"""Fits the two numbers that calibrate sense probabilities. They change no ranking."""

from dataclasses import asdict, dataclass

import numpy as np
import polars as pl
from scipy.optimize import minimize

from hornbill.arrays import Array, Floats
from hornbill.evaluation.senses import SenseGold
from hornbill.knowledge import shared_knowledge
from hornbill.lexicon.wordnet import Lexicon
from hornbill.network import WEIGHTS
from hornbill.senses.confidence import Confidence
from hornbill.senses.ranker import Ranker
from hornbill.store import SHIPPED
from hornbill.tables.table import Layout
from training.workspace import SENSE_DEV, Workspace

_MEASURING_ONLY = "semeval"  # By its licence.


@dataclass(frozen=True)
class Winners:
    """For each item of the dev files, the uncalibrated ranker's answer."""

    files: Array
    shares: Floats
    """The winner's share among the word's senses."""
    listed: Floats
    """The chance that WordNet has the right sense at all."""
    right: Array

    @classmethod
    def of(cls, workspace: Workspace) -> Winners:
        table = pl.concat(
            workspace.table(f"senses/{name}-dev.tsv").select(
                "modifier", "head", "constituent", "senses", file=pl.lit(name)
            )
            for name in SENSE_DEV
        )
        knowledge = shared_knowledge(Lexicon.open())
        gold = SenseGold.of_frame(knowledge, table, Layout(), knowledge.index)
        choices = gold.choices(Ranker(confidence=Confidence()))
        ranked = [choice.probabilities or [1e-9] for choice in choices]
        best, listed = np.array([(shares[0], sum(shares)) for shares in ranked]).T
        return cls(table["file"].to_numpy(), best / listed, listed, gold.right(choices))

    def probabilities(self, confidence: Confidence) -> Floats:
        return self.listed * confidence.of_winner(self.shares)

    def fit(self, rows: Array | bool = True) -> Confidence:
        usable = rows & (self.files != _MEASURING_ONLY)

        def loss(numbers: Floats) -> float:
            chances = self.probabilities(Confidence(*numbers))
            return -np.log(np.where(self.right, chances, 1 - chances)[usable] + 1e-6).mean()

        return Confidence(*minimize(loss, [1, 0]).x.round(3).tolist())


def main() -> None:
    confidence = Winners.of(Workspace.from_arguments(__doc__)).fit()
    print(confidence)
    WEIGHTS.save(SHIPPED / "confidence", asdict(confidence), {})


if __name__ == "__main__":
    main()
