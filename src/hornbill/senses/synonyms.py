"""The protocol of Schackow et al.: a method picks a synonym, and the synonym gives the sense."""

from collections.abc import Mapping

from hornbill.corpus.index import key_of
from hornbill.lexicon.wordnet import Lexicon
from hornbill.senses.choice import Choice
from hornbill.senses.first import in_wordnet_order


def synonyms_of(lexicon: Lexicon, word: str, compound: str) -> dict[str, int]:
    """Each synonym, other than the seeds, with the entry of the earliest sense that has it."""
    seeds = (key_of(word), key_of(compound))
    found: dict[str, int] = {}
    for entry, synset in zip(lexicon.entries(word), lexicon.synsets(word), strict=True):
        for synonym in lexicon.lemmas(synset):
            if key_of(synonym.lower()) not in seeds:
                found.setdefault(synonym.lower(), entry)
    return found


def choose_by_synonym(
    lexicon: Lexicon, word: str, synonyms: Mapping[str, int], scores: Mapping[str, float]
) -> Choice:
    """Ties go to the earlier sense. With nothing to go by, the first sense stands, flagged."""
    ranked = sorted(
        (synonym for synonym in synonyms if scores.get(synonym, 0) > 0), key=lambda s: -scores[s]
    )
    entries = list(
        dict.fromkeys(
            [*(synonyms[synonym] for synonym in ranked), *in_wordnet_order(lexicon, word)]
        )
    )
    if ranked:
        return Choice(entries, synonym=ranked[0])
    return Choice(entries, flags=("no_evidence",) * (len(entries) > 1))
