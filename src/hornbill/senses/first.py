"""`first`: WordNet's own order, the usual baseline."""

from hornbill.lexicon.wordnet import Lexicon
from hornbill.pairs import Pairs
from hornbill.senses.choice import Choice


def in_wordnet_order(lexicon: Lexicon, word: str) -> range:
    """The word's noun senses or, if it has none, its adjective or verb senses."""
    return lexicon.entries(word) or lexicon.entries(word, "a") or lexicon.entries(word, "v")


class FirstSense:
    def choose(self, pairs: Pairs, explain: bool = False) -> list[Choice]:
        lexicon = pairs.knowledge.lexicon
        return [
            Choice(in_wordnet_order(lexicon, word)) for pair in pairs.pairs for word in pair[:2]
        ]
