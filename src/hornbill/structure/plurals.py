"""What a plural stands for in this compound: *arms race* and *robot arms*; *army bases*."""

import numpy as np

from hornbill.knowledge import Knowledge
from hornbill.lexicon.morphology import MEANINGFUL_PLURALS, SELDOM_PLAIN, TWO_SINGULARS, lemma
from hornbill.pairs import MODIFIER
from hornbill.words import Words

# In cosine, for the likelier reading. A plural modifier is telling, as most are singular.
_CLEAR_LEAD, _SLIGHT_LEAD = 0.12, 0.02


def settle_plurals(knowledge: Knowledge, modifier: str, head: str) -> tuple[str, str]:
    words = [modifier, head]
    for role, word in enumerate(words):
        if word in MEANINGFUL_PLURALS or word in TWO_SINGULARS:
            readings = TWO_SINGULARS.get(word) or (word, lemma(knowledge.lexicon, word))
            is_clear = role == MODIFIER or word in SELDOM_PLAIN or word in TWO_SINGULARS
            lead = _CLEAR_LEAD if is_clear else _SLIGHT_LEAD
            words[role] = _better(knowledge, role, readings, words[1 - role], lead)
    return words[0], words[1]


def _better(
    knowledge: Knowledge, role: int, readings: tuple[str, str], partner: str, lead: float
) -> str:
    """The reading with which WordNet lists the compound, or else the one nearer the partner."""
    for form in readings:
        words = (form, partner) if role == MODIFIER else (partner, form)
        if any(joint.join(words) in knowledge.lexicon for joint in (" ", "", "-")):
            return form
    other = Words(knowledge, [partner])
    entries = knowledge.entries(readings)
    direction = (other.directions[0] + other.usual_senses[0]) / 2
    first, second = entries.reduce(
        np.maximum, knowledge.sense_vectors(entries.values) @ direction, -1
    )
    return readings[0] if first + lead > second else readings[1]
