"""From an inflected form to its lemma, and back to a plural."""

import re
from functools import cache, lru_cache

from hornbill.lexicon.wordnet import Lexicon

_ENDINGS = {
    "n": (
        ("s", ""), ("ses", "s"), ("xes", "x"), ("zes", "z"), ("ches", "ch"), ("shes", "sh"),
        ("oes", "o"), ("ies", "y"), ("men", "man"), ("ves", "f"), ("ves", "fe"),
    ),
    "v": (
        ("s", ""), ("ies", "y"), ("es", ""), ("ied", "y"), ("ed", "e"), ("ed", ""),
        ("ing", "e"), ("ing", ""),
    ),
    "a": (("er", "e"), ("est", "e"), ("er", ""), ("est", "")),
    "r": (),
}  # fmt: skip

# Words of their own, though an ending could be taken off them.
_NOT_PLURAL = re.compile(
    r".*ss|(?!ads|tvs|cds|pcs).{1,2}s|news|lens|species|series|means|clothes|jeans|pants|trousers"
    r"|scissors|measles|mumps|odds|billiards|thanks|headquarters|alms|bellows|pliers|tongs|data"
    r"|opera|agenda|cola|dice|omen|amen|stamina|graffiti|insignia|trivia|mars|wales|chaos|cosmos"
    r"|.*(phys|econom|polit|mathemat|eth|athlet|genet|linguist|electron|logist|gymnast|acoust|opt"
    r"|dynam|aesthet|semant|phonet|aerob|olymp|trop|civ)ics"
)
# Plurals that may carry a meaning which the singular lacks. The compound decides.
SELDOM_PLAIN = frozenset(
    """blues briefs customs earnings fatigues glasses goods graphics humanities manners mechanics
    morals premises proceedings remains savings shorts slacks spectacles statistics tactics
    troops""".split()
)
MEANINGFUL_PLURALS = SELDOM_PLAIN | frozenset(
    """aids arms bowls checkers damages darts dominoes draughts drawers effects greens grounds
    marbles minutes provisions quarters relations shades spirits spokes works""".split()
)
# Plurals of two words, the likelier first. Again the compound decides.
TWO_SINGULARS = {
    "axes": ("axis", "axe"),
    "bases": ("base", "basis"),
    "ellipses": ("ellipse", "ellipsis"),
    "leaves": ("leaf", "leave"),
}


@lru_cache(maxsize=1 << 18)
def lemma(lexicon: Lexicon, word: str, pos: str = "n") -> str:
    """The base form of a folded word. A word that WordNet lacks loses only a plain plural ending.

    WordNet's own routine also returns `bos` for `boss`, and Rosa Parks for `parks`.
    """
    if pos == "n" and word in TWO_SINGULARS:
        return TWO_SINGULARS[word][0]
    is_listed = bool(lexicon.entries(word, pos))
    if is_listed and pos == "n" and _NOT_PLURAL.fullmatch(word):
        return word
    irregular = lexicon.irregular.get((pos, word), [])
    if word in irregular or (is_listed and pos != "n" and not irregular):
        return word
    regular = [word[: -len(end)] + base for end, base in _ENDINGS[pos] if word.endswith(end)]
    bases = [base for base in irregular + regular if lexicon.entries(base, pos)]
    if is_listed and pos == "n":
        bases = [base for base in bases if is_common_noun(lexicon, base)]
    if bases:
        return max(bases, key=lambda base: lexicon.tag_count(base, pos))
    if pos != "n" or word in lexicon:
        return word
    return _unlisted_singular(word)


def constituent_lemma(lexicon: Lexicon, word: str) -> str:
    """As `lemma`, but a plural is kept if only the whole compound can settle it."""
    if word in MEANINGFUL_PLURALS or word in TWO_SINGULARS:
        return word
    if word in ("childrens", "mens", "womens"):  # Possessives, typed without the apostrophe.
        word = word[:-1]
    elif "." in word and re.fullmatch(r"([a-z]\.)+[a-z]\.?", word):
        word = word.replace(".", "")
    return lemma(lexicon, word)


def is_mostly_noun(lexicon: Lexicon, word: str) -> bool:
    """Whether a word that a tagger took for an adjective is far more often a noun."""
    noun, adjective = (
        len(lexicon.entries(word, pos)) + lexicon.tag_count(word, pos) / 2 for pos in "na"
    )
    return noun > 2 * adjective and is_common_noun(lexicon, word)


def is_common_noun(lexicon: Lexicon, word: str) -> bool:
    return len(word) < 3 or not all(lexicon.is_name(word, row) for row in lexicon.synsets(word))


def _unlisted_singular(word: str) -> str:
    if len(word) < 4 or not re.search(r"[^sui\W]s$", word) or word.endswith("ics"):
        return word
    if re.search(r"(ss|x|[^a]ch|sh)es$", word):
        return word[:-2]
    return word[:-1]


def present_participle(lexicon: Lexicon, verb: str) -> str:
    doubled = f"{verb}{verb[-1]}ing"
    if ("v", doubled) in lexicon.irregular:
        return doubled
    return re.sub(r"(?<=[^eioy])e$", "", re.sub("ie$", "y", verb)) + "ing"


def plural(lexicon: Lexicon, noun: str) -> str:
    before, space, last = noun.rpartition(" ")
    if last in _IRREGULAR_PLURALS:
        last = _IRREGULAR_PLURALS[last]
    elif last.endswith("man") and last not in ("human", "german", "roman", "shaman"):
        last = last[:-3] + "men"
    elif last in _plurals_in_es(lexicon):
        last = _plurals_in_es(lexicon)[last]
    elif last.endswith("s") and not last.endswith(("ss", "us", "as", "lens")):
        pass
    elif re.search(r"(s|x|z|ch|sh)$", last) and not last.endswith(("stomach", "arch", "tech")):
        last += "es"
    else:
        last = re.sub(r"(?<=[^aeiou])y$", "ie", last) + "s"
    return before + space + last


_UNCHANGING = "sheep deer fish cattle people police aircraft data salmon trout".split()
_IRREGULAR_PLURALS = {
    "child": "children", "foot": "feet", "tooth": "teeth", "goose": "geese", "mouse": "mice",
    "louse": "lice", "ox": "oxen", "person": "people", "bacterium": "bacteria", "fungus": "fungi",
    "alga": "algae", "medium": "media", "larva": "larvae", "photo": "photos", "church": "churches",
    **{same: same for same in _UNCHANGING},
}  # fmt: skip


@cache
def _plurals_in_es(lexicon: Lexicon) -> dict[str, str]:
    """Such as leaves, potatoes and crises."""
    return {
        base: form
        for (pos, form), bases in lexicon.irregular.items()
        for base in bases
        if pos == "n" and form.endswith("es") and base.endswith(("f", "fe", "o", "is"))
    }
