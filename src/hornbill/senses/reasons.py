"""The ranker's evidence, put into words."""

import math
from collections.abc import Mapping

from hornbill.arrays import Ints
from hornbill.senses.candidates import Candidates

_WORTH_SAYING = 0.25  # In log odds.
_REASONS = {
    "frequency": "how common each sense of '{word}' is ({tags} uses in SemCor)",
    "habits": "the kind of word that each sense usually forms compounds with",
    "partner": "how well each meaning goes with '{partner}'",
    "dictionary": "WordNet's own entry for the compound",
    "corpus": "the words around the compound in Wikipedia",
    "sentence": "the rest of the sentence",
    "field": "the words that go with it in your corpus",
}


def reasons(candidates: Candidates, rivals: Ints, leads: Mapping[str, float]) -> list[str]:
    """What speaks for the winner over the runner-up, and what against, weightiest first."""
    pairs, winner = candidates.pairs, rivals[0]
    lexicon = pairs.knowledge.lexicon
    pair, role = pairs.pairs[candidates.rows[winner]], candidates.roles[winner]
    names = [lexicon.names[synset] for synset in candidates.synsets[rivals].tolist()]
    tags = " against ".join(map(str, lexicon.tag_counts[candidates.entries[rivals]]))
    facts = {"word": pair[role], "partner": pair[1 - role], "tags": tags}
    return [
        f"{pair[role]}: {_REASONS[kind].format(**facts)} "
        f"favours {names[lead < 0]} over {names[lead > 0]}, {math.exp(abs(lead)):.1f} to 1"
        for kind, lead in sorted(leads.items(), key=lambda item: -item[1])
        if abs(lead) >= _WORTH_SAYING
    ]
