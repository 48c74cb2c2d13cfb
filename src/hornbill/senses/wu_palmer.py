"""`wu-palmer`: the baseline of Schackow et al., the synonym most like the compound in WordNet."""

from hornbill.lexicon.measures import shared_measure
from hornbill.pairs import HEAD, MODIFIER, Pairs
from hornbill.senses.choice import Choice
from hornbill.senses.synonyms import choose_by_synonym, synonyms_of


class WuPalmer:
    """A synonym stands for the sense that it shares with the constituent."""

    def choose(self, pairs: Pairs, explain: bool = False) -> list[Choice]:
        lexicon = pairs.knowledge.lexicon
        measure = shared_measure(lexicon, "wup")
        choices = []
        for pair, spelling, listed in zip(
            pairs.pairs, pairs.spellings, pairs.listed.tolist(), strict=True
        ):
            for word, partner in ((pair[MODIFIER], pair[HEAD]), (pair[HEAD], pair[MODIFIER])):
                targets = [listed] if listed >= 0 else lexicon.synsets(partner)
                synonyms = synonyms_of(lexicon, word, spelling)
                by_entry = {
                    entry: max(
                        (measure.pair(lexicon.synset(entry), t) for t in targets),
                        default=0,
                    )
                    for entry in set(synonyms.values())
                }
                choice = choose_by_synonym(
                    lexicon, word, synonyms, {s: by_entry[e] for s, e in synonyms.items()}
                )
                if choice.synonym:
                    choice.flags = ("compared_with_partner",) * (listed < 0)
                    target = (
                        lexicon.names[listed]
                        if listed >= 0
                        else f"'{partner}', as WordNet lacks the compound"
                    )
                    score = by_entry[choice.entries[0]]
                    choice.evidence = [
                        f"{word}: '{choice.synonym}' is the synonym most like "
                        f"{target} ({score:.2f})"
                    ]
                choices.append(choice)
        return choices
