"""Whether a plural means something of its own (*arms race*) or is only a plural (*robot arms*)."""

from __future__ import annotations

import numpy as np

from hornbill.knowledge import Knowledge
from hornbill.lexicon.morphology import MEANINGFUL_PLURALS, lemma
from hornbill.pairs import MODIFIER, Pair, Pairs

# In cosine. English modifiers are normally singular, so a plural there is telling.
_HEAD_START = (0.12, 0.02)


def settle_plurals(knowledge: Knowledge, modifier: str, head: str) -> tuple[str, str]:
    words = [modifier, head]
    for role, word in enumerate(words):
        if word in MEANINGFUL_PLURALS:
            singular = lemma(knowledge.lexicon, word)
            words[role] = (
                word
                if _keeps_plural(knowledge, role, word, singular, words[1 - role])
                else singular
            )
    return words[0], words[1]


def _keeps_plural(
    knowledge: Knowledge, role: int, plural: str, singular: str, partner: str
) -> bool:
    listed = [
        any(
            joint.join((form, partner) if role == MODIFIER else (partner, form))
            in knowledge.lexicon
            for joint in (" ", "")
        )
        for form in (plural, singular)
    ]
    if any(listed):
        return not listed[1]
    pairs = Pairs(knowledge, [Pair(partner, partner)])
    entries = knowledge.entries([plural, singular])
    fits = (
        knowledge.sense_vectors(entries.values)
        @ (pairs.word_directions[0] + pairs.usual_senses[0])
        / 2
    )
    own, plain = entries.reduce(np.maximum, fits, -1)
    return bool(own + _HEAD_START[role] > plain)
