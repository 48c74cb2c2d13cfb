"""Word sketches: a word's collocates under each grammatical relation (Kilgarriff et al. 2004)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hornbill.arrays import Array, Floats, Ints, Ragged
from hornbill.corpus.index import StoredIndex
from hornbill.distribution.category_builder import best_first

RELATIONS = (
    "adjective", "modifier", "modifier_of", "object_of", "subject_of", "and/or",
    "object", "subject", "adjective_of",
)  # fmt: skip
_MAX_PREPOSITIONS = 6


@dataclass(frozen=True)
class Collocate:
    word: str
    count: int
    log_dice: float
    mi: float
    examples: tuple[str, ...] = ()


@dataclass(frozen=True)
class Contrast:
    """A collocate of either of two words. A logDice is None where the count is 0."""

    word: str
    counts: tuple[int, int]
    log_dice: tuple[float | None, float | None]


@dataclass(frozen=True)
class Cells:
    """Parallel to `contexts.values`."""

    contexts: Ragged
    relations: Ints
    counts: Array
    log_dice: Floats
    mi: Floats


class Sketcher:
    def __init__(self, index: StoredIndex) -> None:
        self._index = index
        self._counts = index.counts("grammar")

    @cached_property
    def _word_totals(self) -> Array:
        """f(*,*,c) for each label."""
        return np.bincount(self._counts.array("keys") >> 32, self._counts.array("context-totals"))

    def cells(self, terms: Sequence[int] | Ints) -> Cells:
        contexts, joint = self._counts.of_terms(terms)
        relations = self._counts.relations(contexts.values)
        _, groups = np.unique((contexts.owners << 32) + relations, return_inverse=True)
        in_relation = np.bincount(groups, joint)[groups]
        of_word = self._word_totals[self._counts.words(contexts.values)]
        log_dice = 14 + np.log2(2 * joint / (in_relation + of_word))
        mi = np.log2(joint * self._counts.total / (in_relation * of_word))
        return Cells(contexts, relations, joint, log_dice, mi)

    def collocates(self, term: int, top: int, examples: bool) -> dict[str, tuple[Collocate, ...]]:
        cells = self.cells([term])
        chosen = {
            name: at[best_first(cells.log_dice[at], top)]
            for name, at in self._groups(cells).items()
        }
        shown = [cell for at in chosen.values() for cell in at.tolist()]
        sentences = (
            self._examples(term, shown) if examples and self._index.about["examples"] else {}
        )
        return {
            name: tuple(
                Collocate(
                    self._word(cells.contexts.values[cell]),
                    int(cells.counts[cell]),
                    round(float(cells.log_dice[cell]), 3),
                    round(float(cells.mi[cell]), 3),
                    sentences.get(cell, ()),
                )
                for cell in at.tolist()
            )
            for name, at in chosen.items()
        }

    def contrasts(self, first: int, second: int, top: int) -> dict[str, tuple[Contrast, ...]]:
        """Each word's best collocates, from the most typical of the first to that of the second."""
        cells = self.cells([first, second])
        owners, contexts = cells.contexts.owners, cells.contexts.values
        found = {}
        for name, at in self._groups(cells).items():
            sides = [at[owners[at] == side] for side in (0, 1)]
            best = {
                c
                for side in sides
                for c in contexts[side[best_first(cells.log_dice[side], top)]].tolist()
            }
            left, right = (
                {
                    int(contexts[cell]): (
                        int(cells.counts[cell]),
                        round(float(cells.log_dice[cell]), 3),
                    )
                    for cell in side
                }
                for side in sides
            )
            rows = []
            for context in sorted(best):
                one, other = left.get(context, (0, None)), right.get(context, (0, None))
                rows.append(Contrast(self._word(context), (one[0], other[0]), (one[1], other[1])))
            found[name] = tuple(
                sorted(rows, key=lambda row: (row.log_dice[1] or 0) - (row.log_dice[0] or 0))
            )
        return found

    def _groups(self, cells: Cells) -> dict[str, Ints]:
        """The cells of each relation. `of _` is "word of X", and `_ of` is "X of word"."""
        groups = {
            self._index.labels[label]: np.flatnonzero(cells.relations == label)
            for label in np.unique(cells.relations).tolist()
        }
        prepositions = [name for name in groups if "_" in name.split()]
        prepositions.sort(key=lambda name: -cells.counts[groups[name]].sum())
        return {
            name: groups[name]
            for name in (*RELATIONS, *prepositions[:_MAX_PREPOSITIONS])
            if name in groups
        }

    def _word(self, context: int) -> str:
        return self._index.labels[int(self._counts.words(np.array([context]))[0])]

    def _examples(self, term: int, cells: list[int]) -> dict[int, tuple[str, ...]]:
        start = int(self._counts.by_term[0].offsets[term])
        ids = {
            cell: sorted({int(self._counts.array(end)[start + cell]) for end in ("first", "last")})
            for cell in cells
        }
        texts = self._index.sentences([one for pair in ids.values() for one in pair])
        return {
            cell: tuple(dict.fromkeys(texts[one] for one in pair)) for cell, pair in ids.items()
        }
