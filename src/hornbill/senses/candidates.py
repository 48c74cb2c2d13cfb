"""The senses that each constituent might have, and the evidence for each as numbers."""

from functools import cached_property

import numpy as np

from hornbill.arrays import Array, Floats, Ints, Ragged, dot_at, row_dot
from hornbill.pairs import HEAD, MODIFIER, Pairs

# Beyond these, a modifier's adjective and verb senses are too rare to be worth the time.
_MAX_OTHER_SENSES = {"a": 6, "v": 4}


class Candidates:
    """Item `2 * row + role` is one constituent. Flat arrays have a value for each sense."""

    def __init__(self, pairs: Pairs) -> None:
        self.pairs = pairs
        lexicon = pairs.knowledge.lexicon
        # Each word has one inventory as a modifier, and one as a head.
        keys: Ints
        keys, self._inventory_of = np.unique(
            (pairs.places * 2 + [MODIFIER, HEAD]).ravel(), return_inverse=True
        )
        self._words = keys // 2
        self.inventories = Ragged.of([self._inventory(key // 2, key % 2) for key in keys.tolist()])
        self.items = self.inventories.positions(self._inventory_of)
        self.slots = self.items.values
        """Each candidate's place in `inventories`."""
        self.entries = self.inventories.values[self.slots]
        self.synsets = lexicon.senses.values[self.entries]
        self.rows, self.roles = np.divmod(self.items.owners, 2)
        self.partners = pairs.places[self.rows, 1 - self.roles]
        self.slot_roles = (keys % 2)[self.inventories.owners]
        self.slot_words = self._words[self.inventories.owners]

    def _inventory(self, word: int, role: int) -> list[int]:
        by_pos = self.pairs.knowledge.lexicon.entries_by_pos(self.pairs.words[word])
        entries = list(by_pos.get("n", ()))
        if role == MODIFIER or not entries:
            for pos, most in _MAX_OTHER_SENSES.items():
                entries += by_pos.get(pos, range(0))[:most]
        return entries

    @cached_property
    def slot_vectors(self) -> Floats:
        return self.pairs.knowledge.sense_vectors(self.inventories.values)

    def closeness(self, directions: Floats, which: Ints) -> Floats:
        """The cosine of each candidate with the direction that `which` gives it."""
        # Most compounds have no entry in WordNet or no sentences, and so no direction.
        at = np.flatnonzero(np.asarray(directions.any(axis=1))[which])
        cosines = np.zeros(len(which), np.result_type(self.slot_vectors, directions))
        cosines[at] = dot_at(self.slot_vectors, self.slots[at], directions, which[at])
        return cosines

    def advantage(self, directions: Floats, which: Ints) -> Floats:
        """`closeness`, less the mean for the candidate's item."""
        cosines = self.closeness(directions, which).astype(np.float64)
        means = self.items.reduce(np.add, cosines) / np.maximum(self.items.lengths, 1)
        advantages: Floats = cosines - means[self.items.owners]
        return advantages

    def evidence(self) -> dict[str, list[Array]]:
        """Columns of features, grouped by the kind of evidence that they are."""
        pairs, knowledge = self.pairs, self.pairs.knowledge
        is_listed = (pairs.listed >= 0)[self.rows]
        partners = np.array(pairs.words, object)[self.partners].tolist()
        return {
            "frequency": [column[self.slots] for column in self._of_the_word()],
            "partner": [
                *self.with_lead(self.closeness(pairs.words.directions, self.partners)),
                *self.with_lead(self.closeness(pairs.words.usual_senses, self.partners)),
                knowledge.mentions(self.synsets, partners),
            ],
            "dictionary": [
                is_listed,
                *self.with_lead(self.closeness(pairs.listed_vectors, self.rows)),
                *self.with_lead(pairs.is_kind_of(self.rows, self.synsets) / 4),
                pairs.in_own_gloss[self.rows, self.roles],
            ],
            "corpus": [
                pairs.has_company[self.rows],
                *self.with_lead(self.closeness(pairs.company, self.rows)),
            ],
        }

    def with_lead(self, values: Floats) -> list[Floats]:
        """A cosine, and how far it trails the best of its item, both scaled to about one."""
        return [4 * values, 8 * (values - self.items.reduce(np.maximum, values)[self.items.owners])]

    def _of_the_word(self) -> list[Array]:
        lexicon, slots = self.pairs.knowledge.lexicon, self.inventories
        synsets = lexicon.senses.values[slots.values]
        pos, tags = lexicon.pos[synsets], lexicon.tag_counts[slots.values]
        groups = np.cumsum(np.diff(slots.owners * 256 + pos, prepend=-1) != 0) - 1
        of_pos = Ragged.of_lengths(np.bincount(groups), slots.values)
        weights = tags + 1 / (1 + of_pos.ranks)
        words = [self.pairs.words[word] for word in self.slot_words.tolist()]
        lemmas = [lexicon.lemmas(synset) for synset in synsets.tolist()]
        links: Ints = lexicon.store["links-offsets"]
        return [
            self.slot_roles,
            pos == ord("a"),
            pos == ord("v"),
            np.log1p(tags) / 2,
            np.log(self.pairs.knowledge.usage(of_pos)) / 2,
            np.log(
                np.bincount(groups, weights)[groups]
                / np.bincount(slots.owners, weights)[slots.owners]
            ),
            np.log1p(of_pos.ranks),
            np.log(of_pos.lengths)[groups],
            np.array([word not in own for word, own in zip(words, lemmas, strict=True)], bool),
            np.array([word == own[0] for word, own in zip(words, lemmas, strict=True)], bool),
            np.log([len(own) for own in lemmas]),
            np.log1p(links[synsets + 1] - links[synsets]) / 2,
            4 * row_dot(self.slot_vectors, self.pairs.words.directions[self.slot_words]) - 2,
        ]
