"""Makes a head, a link and a modifier into a grammatical phrase."""

import re

from hornbill.lexicon.morphology import lemma, plural, present_participle
from hornbill.lexicon.wordnet import Lexicon

FORMS = ("M", "Ms", "a M", "the M")
_PLURAL_HEADS = tuple(
    """bellows clothes glasses goods jeans pants pliers police scissors shorts tongs troops
    trousers""".split()
)
# Nouns that choose their own preposition of time or place.
_SETTINGS = {
    **{
        noun: f"at {noun}" for noun in "dawn dusk midday midnight night noon sunrise sunset".split()
    },
    **{noun: f"in the {noun}" for noun in "afternoon century evening morning".split()},
    **{noun: f"on the {noun}" for noun in "beach coast shore".split()},
}


def phrase(lexicon: Lexicon, head: str, link: str, modifier: str, form: str) -> str:
    words = link.split()
    if words[0] == "that" and words[1:] and head.endswith(_PLURAL_HEADS):
        words[1] = "are" if words[1] == "is" else lemma(lexicon, words[1], "v")
    if words[-1] in ("at", "in", "on") and modifier in _SETTINGS:
        words[-1] = _SETTINGS[modifier]
    elif words[-1] == "for" and form == "M" and _is_mostly_verb(lexicon, modifier):
        words.append(present_participle(lexicon, modifier))
    else:
        words.append(noun_phrase(lexicon, modifier, form))
    return f"{head} {' '.join(words)}"


def _is_mostly_verb(lexicon: Lexicon, word: str) -> bool:
    return lexicon.tag_count(word, "v") > 5 * (1 + lexicon.tag_count(word, "n"))


def noun_phrase(lexicon: Lexicon, noun: str, form: str) -> str:
    if noun.isupper() and form != "the M":
        return noun
    if form == "Ms":
        return plural(lexicon, noun)
    if form == "a M" and not re.search(r"[^su]s$", noun):
        starts_with_vowel = re.match(
            r"(?!uni[^mn]|us[eu]|eu|one|ut[ie]|ur[ai])[aeiou]|hour|hon[eo][sru]|heir", noun.lower()
        )
        return f"{'an' if starts_with_vowel else 'a'} {noun}"
    return f"the {noun}" if form == "the M" else noun
