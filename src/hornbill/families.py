"""A word's family: its compounds in an index, grouped by its sense and by relation."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from hornbill.arrays import entropy
from hornbill.errors import InputError
from hornbill.interpreter import Interpreter, in_batches, shared_interpreter
from hornbill.lexicon.morphology import is_common_noun, lemma
from hornbill.lexicon.spelling import fold, tidy
from hornbill.pairs import ROLES
from hornbill.structure.forms import Query


@dataclass(frozen=True)
class Member:
    compound: str
    role: str
    count: int
    sense: str | None
    relation: str


@dataclass(frozen=True)
class Group:
    name: str | None
    gloss: str | None
    size: int
    count: int
    compounds: tuple[str, ...]
    """Most frequent first."""


@dataclass(frozen=True)
class Grouping:
    """Entropies are in bits: over the groups' sizes, and over their counts in the corpus."""

    groups: tuple[Group, ...]
    type_entropy: float
    token_entropy: float


@dataclass(frozen=True)
class Branch:
    """The compounds that have the word in one role, or in either."""

    size: int
    count: int
    senses: Grouping
    relations: Grouping


@dataclass(frozen=True)
class Family:
    word: str
    all: Branch
    modifier: Branch
    head: Branch
    members: tuple[Member, ...]


def family(word: str, interpreter: Interpreter | None = None) -> Family:
    """The word's compounds in the interpreter's index, in any spelling."""
    interpreter = interpreter or shared_interpreter(None, "best", "tratz", None)
    index, presenter = interpreter.index, interpreter.presenter
    index.require(word)
    base = lemma(interpreter.knowledge.lexicon, fold(tidy(word)))
    spellings = _candidates(interpreter, base)
    findings = (f for batch in in_batches(map(Query, spellings)) for f in interpreter.find(batch))
    counts = index.frequencies(index.term_rows(spellings)).tolist()
    members = []
    glosses: dict[str | None, str | None] = {None: None}
    for spelling, count, finding in zip(spellings, counts, findings, strict=True):
        lemmas = (
            [part.lemma for part in finding.node.parts]
            if finding.node and finding.node.parts
            else []
        )
        if base in lemmas and finding.relations:
            role = lemmas.index(base)
            entries = finding.choices[role].entries
            sense = None
            if entries:
                sense, _, glosses[sense], _ = presenter.sense_facts(entries[0])
            relation, _, glosses[relation] = presenter.relations[finding.relations[0][0]]
            members.append(Member(spelling, ROLES[role], count, sense, relation))
    if not members:
        raise InputError(f"The index has no compound with {base!r}.")
    members.sort(key=lambda member: (-member.count, member.compound))

    def branch(roles: Sequence[str]) -> Branch:
        own = [member for member in members if member.role in roles]
        by_sense, by_relation = (
            _grouped(own, key, glosses) for key in (lambda m: m.sense, lambda m: m.relation)
        )
        return Branch(len(own), sum(member.count for member in own), by_sense, by_relation)

    return Family(base, branch(ROLES), branch(ROLES[:1]), branch(ROLES[1:]), tuple(members))


def _candidates(interpreter: Interpreter, word: str) -> list[str]:
    """Terms that start or end with the word. Names, such as *Chain Bridge*, mostly fall away."""
    lexicon = interpreter.knowledge.lexicon
    rest = re.compile(rf"{re.escape(word)}[ -]?([a-z]{{2,}})|([a-z]{{2,}})[ -]?{re.escape(word)}")
    spellings = (s for s in interpreter.index.spellings.all if word in s)
    return [
        match[0]
        for match in map(rest.fullmatch, spellings)
        if match and (match[0].isalpha() or is_common_noun(lexicon, match[1] or match[2]))
    ]


def _grouped(
    members: Sequence[Member],
    key: Callable[[Member], str | None],
    glosses: dict[str | None, str | None],
) -> Grouping:
    by_name = defaultdict(list)
    for member in members:
        by_name[key(member)].append(member)
    groups = [
        Group(
            name, glosses[name], len(own), sum(m.count for m in own), tuple(m.compound for m in own)
        )
        for name, own in by_name.items()
    ]
    groups.sort(key=lambda group: (-group.size, -group.count))
    return Grouping(
        tuple(groups),
        round(entropy(g.size for g in groups), 4),
        round(entropy(g.count for g in groups), 4),
    )
