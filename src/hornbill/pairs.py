"""A batch of pairs of words, and what the methods need to know of them, worked out once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hornbill.arrays import Array, Floats, Ints
from hornbill.knowledge import Knowledge
from hornbill.lexicon.wordnet import Lexicon
from hornbill.words import Words

MODIFIER, HEAD = 0, 1
ROLES = ("modifier", "head")


class Pair(NamedTuple):
    """Two lemmas, and the sentence that they stand in."""

    modifier: str
    head: str
    context: str = ""


def listed_spelling(lexicon: Lexicon, modifier: str, head: str) -> str | None:
    """How WordNet spells the compound, if it has it as a noun: `sports car` for sport and car."""
    known = lexicon.words.rows
    joints = (" ", "", "-", "s ", "s", "'s ") if len(modifier) > 2 else (" ", "-", "")
    for ending in ("", "s"):
        for joint in joints:
            if (spelling := modifier + joint + head + ending) in known and lexicon.entries(
                spelling
            ):
                return spelling
    return None


@dataclass(frozen=True)
class Pairs:
    """Arrays of shape (pairs, 2) hold the modifier's value, then the head's."""

    knowledge: Knowledge
    pairs: Sequence[Pair]
    _shared: dict[Callable[[Pairs], Floats], Floats] = field(
        default_factory=dict, init=False, repr=False
    )

    def __len__(self) -> int:
        return len(self.pairs)

    def take(self, rows: Ints) -> Pairs:
        return Pairs(self.knowledge, [self.pairs[row] for row in rows.tolist()])

    def shared(self, compute: Callable[[Pairs], Floats]) -> Floats:
        """The result of `compute`, worked out once however many models ask for it."""
        if compute not in self._shared:
            self._shared[compute] = compute(self)
        return self._shared[compute]

    @cached_property
    def words(self) -> Words:
        """The distinct constituents."""
        return Words(
            self.knowledge, dict.fromkeys(word for pair in self.pairs for word in pair[:2])
        )

    @cached_property
    def places(self) -> Ints:
        """Where each pair's constituents are in `words`."""
        at = {word: place for place, word in enumerate(self.words)}
        places = [at[word] for pair in self.pairs for word in pair[:2]]
        return np.array(places, int).reshape(-1, 2)

    @cached_property
    def listed(self) -> Ints:
        """The compound's own first synset, names coming last, or -1."""
        lexicon, synsets = self.knowledge.lexicon, np.full(len(self), -1)
        for at, pair in enumerate(self.pairs):
            if spelling := listed_spelling(lexicon, pair.modifier, pair.head):
                own = lexicon.synsets(spelling)
                synsets[at] = next((s for s in own if not lexicon.is_name(spelling, s)), own[0])
        return synsets

    @cached_property
    def listed_vectors(self) -> Floats:
        vectors: Floats = self.knowledge.vectors.senses(self.listed) * (self.listed >= 0)[:, None]
        return vectors

    @cached_property
    def spellings(self) -> list[str]:
        return [f"{pair.modifier} {pair.head}" for pair in self.pairs]

    @cached_property
    def terms(self) -> Ints:
        """Each compound's row in the built-in index, or -1."""
        return self.knowledge.index.term_rows(self.spellings)

    @cached_property
    def company(self) -> Floats:
        """What the compound's sentences are about in the built-in corpus; zero if it has none."""
        return self.knowledge.company(self.knowledge.index, self.terms)

    @cached_property
    def has_company(self) -> Array:
        return np.asarray(self.company.any(axis=1))

    @cached_property
    def in_own_gloss(self) -> Array:
        """Whether the compound's definition uses each constituent."""
        found = np.zeros((len(self), 2), bool)
        for at in np.flatnonzero(self.listed >= 0).tolist():
            definition = self.knowledge.lexicon.definitions[self.listed[at]].lower()
            found[at] = [word[: max(4, len(word) - 3)] in definition for word in self.pairs[at][:2]]
        return found

    def is_kind_of(self, rows: Ints, synsets: Ints) -> Array:
        """Whether the compound of each row is listed somewhere below the synset given with it."""
        listed = np.flatnonzero(self.listed >= 0)
        above = self.knowledge.lexicon.store.ragged("ancestors").take(self.listed[listed])
        asked, found = np.flatnonzero(self.listed[rows] >= 0), np.zeros(len(rows), bool)
        found[asked] = np.isin(
            (rows[asked] << 20) + synsets[asked], (listed[above.owners] << 20) + above.values
        )
        return found
