"""What the interpreter found for one entry, before it becomes an `Analysis` or a table's row."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from hornbill.analysis import Analysis, Constituent, Relation, Sense
from hornbill.lexicon.wordnet import Lexicon
from hornbill.relations.schemes import described
from hornbill.senses.choice import Choice
from hornbill.status import status_of
from hornbill.structure.forms import Node

DECIMALS = 4


@dataclass(slots=True)
class Finding:
    node: Node | None
    flags: list[str]
    choices: Sequence[Choice] = (Choice(), Choice())
    relations: Sequence[tuple[int, float | None]] = ()
    """Columns of the relation model, best first, with their probabilities."""
    relation_entropy: float | None = None
    paraphrases: Sequence[str] = ()
    transparency: Sequence[float | None] = (None, None, None)
    definition: str | None = None
    evidence: list[str] = field(default_factory=list)
    inner: Sequence[Finding | None] = (None, None)


def rounded(value: float | None) -> float | None:
    return None if value is None else round(value, DECIMALS)


class Presenter:
    def __init__(self, lexicon: Lexicon, labels: list[str]) -> None:
        self._lexicon = lexicon
        self.relations = [
            (label, *facts) for label, facts in zip(labels, described(labels), strict=True)
        ]
        self.sense_facts = lru_cache(maxsize=None)(self._sense_facts)
        self.sense_count = lru_cache(maxsize=None)(self._sense_count)

    def _sense_count(self, entry: int) -> int:
        """How many senses the word has in this sense's part of speech."""
        word = self._lexicon.sense_keys[entry].partition("%")[0].replace("_", " ")
        return len(self._lexicon.entries(word, self._lexicon.pos_of(entry)))

    def _sense_facts(self, entry: int) -> tuple[str, str, str, tuple[str, ...]]:
        """The name, key, gloss and synonyms of a word's sense."""
        lexicon = self._lexicon
        synset, key = lexicon.synset(entry), lexicon.sense_keys[entry]
        word = key.partition("%")[0].replace("_", " ")
        synonyms = tuple(lemma for lemma in lexicon.lemmas(synset) if lemma.lower() != word)
        return lexicon.names[synset], key, lexicon.definitions[synset], synonyms

    def analysis(self, compound: str, finding: Finding) -> Analysis:
        node = finding.node
        if node is None or node.parts is None:
            return Analysis(compound, status=status_of(finding.flags))
        modifier, head = (
            Constituent(
                part.written,
                part.lemma,
                rounded(transparency),
                self._senses(choice),
                self.analysis(part.written, inner) if inner else None,
            )
            for part, transparency, choice, inner in zip(
                node.parts, finding.transparency[1:], finding.choices, finding.inner, strict=True
            )
        )
        return Analysis(
            compound,
            modifier,
            head,
            tuple(
                self._relation(*ranked, modifier.word, head.word) for ranked in finding.relations
            ),
            tuple(finding.paraphrases),
            rounded(finding.transparency[0]),
            finding.definition,
            node.bracketing,
            tuple(finding.evidence),
            status_of(finding.flags),
        )

    def _senses(self, choice: Choice) -> tuple[Sense, ...]:
        senses = []
        for at, entry in enumerate(choice.entries):
            name, key, gloss, synonyms = self.sense_facts(entry)
            if at == 0 and choice.synonym:
                synonyms = tuple(sorted(synonyms, key=lambda word: word.lower() != choice.synonym))
            senses.append(
                Sense(
                    name,
                    key,
                    gloss,
                    synonyms,
                    rounded(choice.probabilities[at]) if choice.probabilities else None,
                )
            )
        return tuple(senses)

    def _relation(
        self, column: int, probability: float | None, modifier: str, head: str
    ) -> Relation:
        label, group, description = self.relations[column]
        filled = description and description.replace("H", "{0}").replace("M", "{1}").format(
            f"'{head}'", f"'{modifier}'"
        )
        return Relation(label, group, filled, rounded(probability))
