"""What is known of some words, whatever their partners."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from hornbill.arrays import Floats, Ragged, unit
from hornbill.knowledge import Knowledge
from hornbill.vectors import SENSE_WIDTH


class Words(list[str]):
    """Lemmas, with arrays that have a row for each."""

    def __init__(self, knowledge: Knowledge, lemmas: Iterable[str]) -> None:
        super().__init__(lemmas)
        self.knowledge = knowledge

    @cached_property
    def vectors(self) -> Floats:
        """A phrase such as *test tube* stands by its last word."""
        return self.knowledge.vectors.words([word.rpartition(" ")[2] for word in self])

    @cached_property
    def directions(self) -> Floats:
        """The vectors in the senses' narrower space."""
        return unit(self.vectors[:, :SENSE_WIDTH])

    @cached_property
    def nouns(self) -> Ragged:
        """Each word's noun entries."""
        return self.knowledge.entries(self)

    @cached_property
    def usual_senses(self) -> Floats:
        """Each word's noun senses, blended by how common each is; failing any, its own vector."""
        vectors = self.knowledge.sense_vectors(self.nouns.values)
        blend = self.nouns.weighted_sum(
            self.knowledge.usage(self.nouns).astype(np.float32), vectors
        )
        return np.where(self.nouns.lengths[:, None] > 0, unit(blend), self.directions)
