"""One spelling for the many ways in which people type a word."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u2018\u2019\u02bc\u00b4`", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
    | {"_": " "}
)
_POSSESSIVE = re.compile(r"(?<=\w)'s$|(?<=s)'$")


def tidy(text: str) -> str:
    """Lower case, plain hyphens and apostrophes, and single spaces. Accents stay."""
    plain = unicodedata.normalize("NFKC", text.translate(_TYPOGRAPHY))
    return " ".join(plain.lower().split())


def fold(word: str) -> str:
    """A tidy word as the lexicon would spell it: no accents, no possessive ending."""
    if not word.isascii():
        letters = unicodedata.normalize("NFD", word.replace("æ", "ae").replace("œ", "oe"))
        word = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return _POSSESSIVE.sub("", word) if "'" in word else word


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers near spellings, or nothing if there are none."""
    alike = [
        other
        for other in known
        if abs(len(other) - len(word)) <= 2 and (other[:1] == word[:1] or other[-3:] == word[-3:])
    ]
    near = difflib.get_close_matches(word, alike, n=4, cutoff=0.75)
    return f" Did you mean: {', '.join(near)}?" if near else ""
