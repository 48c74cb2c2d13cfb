"""Finds compounds in parsed text."""

from dataclasses import dataclass

import numpy as np

from hornbill.arrays import Array
from hornbill.corpus.tokens import Tokens
from hornbill.knowledge import Knowledge
from hornbill.structure.limits import MAX_WORDS
from hornbill.structure.links import Linker, is_word
from hornbill.structure.splitter import Splitter

_ALIKE = 0.4  # Heads that share a modifier are near in meaning: storage and treatment.
_SHORTEST_CLOSED = 6


@dataclass(frozen=True, slots=True)
class Mention:
    """Tokens `first` to `last`. `text` leaves out a first head that shares its modifier."""

    first: int
    last: int
    text: str


class Finder:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._splitter = Splitter(knowledge)
        self._is_closed: dict[str, bool] = {}
        self._linker = Linker(knowledge)

    def find(self, tokens: Tokens) -> list[Mention]:
        """In the order of the text."""
        written = tokens.written
        chains = self._chains(tokens)
        mentions = [
            Mention(first, last, "".join(written[first : last + 1]).strip())
            for first, last in chains
        ]
        is_free = tokens.pos.is_in("NOUN") & is_word(tokens)
        for first, last in chains:
            is_free[first : last + 1] = False
        for first, last, other in self._shared(tokens, chains, is_free):
            mentions.append(
                Mention(first, other, "".join([*written[first:last], written[other]]).strip())
            )
        mentions += [Mention(at, at, written[at].strip()) for at in self._closed(tokens, is_free)]
        return sorted(mentions, key=lambda mention: (mention.first, mention.last))

    def _chains(self, tokens: Tokens) -> list[tuple[int, int]]:
        """The first and last token of each run of linked words."""
        left, right = self._linker.links(tokens)
        starts = np.flatnonzero(left != np.append(-1, right[:-1]))
        sizes = np.diff(starts, append=len(left))
        starts, sizes = starts[sizes < MAX_WORDS], sizes[sizes < MAX_WORDS]
        return list(zip(left[starts].tolist(), right[starts + sizes - 1].tolist(), strict=True))

    def _shared(
        self, tokens: Tokens, chains: list[tuple[int, int]], is_free: Array
    ) -> list[tuple[int, int, int]]:
        """Bare nouns listed after a chain's head that plausibly take its modifier too."""
        is_joint = tokens.lemma.is_in("and", "or", ",", "/", "&")
        is_conjunct = is_free & tokens.dep.is_in("conj", "COORD") & np.roll(is_joint, 1)
        lemmas, found = tokens.lemma, []
        for first, last in chains:
            at = last + 1 if tokens.space[last - 1] else len(tokens)  # A hyphen binds too tightly.
            while at < len(tokens) and (
                is_joint[at] or (is_conjunct[at] and tokens.heads[at] >= last)
            ):
                if not is_joint[at] and self._can_share(lemmas[last - 1], lemmas[last], lemmas[at]):
                    found.append((first, last, at))
                at += 1
        return found

    def _can_share(self, modifier: str, head: str, other: str) -> bool:
        index, vectors = self._knowledge.index, self._knowledge.vectors
        rows = vectors.vocabulary.find_all([modifier, head, other])
        is_attested = bool(index.term_rows([f"{modifier} {other}"])[0] >= 0)
        if is_attested or (rows < 0).any() or f"{modifier} {head}" in self._knowledge.lexicon:
            return is_attested
        first, second, third = vectors.listed(rows)
        return bool(third @ second > max(_ALIKE, third @ first + 0.1))

    def _closed(self, tokens: Tokens, is_free: Array) -> list[int]:
        places = np.flatnonzero(is_free & (tokens.form.lengths >= _SHORTEST_CLOSED))
        words = tokens.form.take(places).map(str.lower).tolist()
        known = self._is_closed = self._is_closed if len(self._is_closed) < 500_000 else {}
        new = [word for word in set(words) if word not in known and len(word) < 40]
        known.update(
            zip(
                new,
                (bool(s and s.is_modifier_head) for s in self._splitter.split(new)),
                strict=True,
            )
        )
        return [at for at, word in zip(places.tolist(), words, strict=True) if known.get(word)]
