"""Joins structure, senses, relation and meaning. All work is done in batches."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import batched, chain
from threading import RLock
from typing import Any

import numpy as np

from hornbill.analysis import Analysis
from hornbill.arrays import Array
from hornbill.corpus.index import StoredIndex
from hornbill.errors import InputError, check_choice
from hornbill.files import Location
from hornbill.findings import Finding, Presenter
from hornbill.knowledge import shared_knowledge
from hornbill.lexicon.wordnet import Lexicon
from hornbill.meaning.paraphrases import Paraphraser
from hornbill.meaning.set_readings import set_readings
from hornbill.meaning.transparency import OPAQUE_BELOW, Transparency, head_stands_for_owner
from hornbill.network import shipped_fingerprint
from hornbill.pairs import HEAD, MODIFIER, ROLES, Pair, Pairs
from hornbill.relations.schemes import OPAQUE, SCHEMES
from hornbill.relations.stored import open_model
from hornbill.senses.choice import Choice
from hornbill.senses.methods import SENSE_METHODS
from hornbill.structure.forms import FormReader, Node, Query
from hornbill.structure.function_words import FUNCTION_WORDS
from hornbill.version import __version__

BATCH = 4000
MAX_CONTEXT = 20_000  # Characters. The rest of a longer context is not read.
_ARTIFACTS = 6  # WordNet's lexicographer file noun.artifact.
_NO_LITERAL_READING = frozenset({"opaque", "head_stands_for_owner", "modifier_unknown"})
_RELATIONS_SHOWN = 5
_PARAPHRASES_SHOWN = 5


class Interpreter:
    """Explains compounds with one choice of index and models. Threads may share one."""

    def __init__(
        self,
        index: StoredIndex | Location | None = None,
        senses: str = "best",
        relations: Location = "tratz",
        wordnet: Location | None = None,
    ) -> None:
        check_choice("sense method", senses, SENSE_METHODS)
        self.knowledge = shared_knowledge(Lexicon.open(wordnet))
        if index is None:
            index = self.knowledge.index
        self.index = index if isinstance(index, StoredIndex) else StoredIndex.open(index)
        self.relations = open_model(relations, self.knowledge, self.index)
        self.forms = FormReader(self.knowledge)
        self.presenter = Presenter(self.knowledge.lexicon, self.relations.classifier.labels)
        self._method, self._senses = senses, SENSE_METHODS[senses](self.index)
        self._transparency, self._paraphraser = Transparency(), Paraphraser(self.index)
        self._lock = RLock()

    def explain(
        self, compound: str = "", context: str | None = None, *, modifier: str = "", head: str = ""
    ) -> Analysis:
        """Analyse a compound, or its two parts. `context` is a sentence that it stands in."""
        return self.explain_many([Query(compound, modifier, head, context or "")])[0]

    def explain_many(
        self,
        compounds: Iterable[str | tuple[str, str] | Query],
        contexts: Iterable[str | None] | None = None,
        evidence: bool = True,
    ) -> list[Analysis]:
        """Each compound is a string, or a modifier and a head. Leaving out evidence saves time."""
        queries = as_queries(compounds)
        if contexts is not None:
            sentences = [contexts] * len(queries) if isinstance(contexts, str) else list(contexts)
            if len(sentences) != len(queries):
                raise InputError(
                    f"There are {len(queries)} compounds, but {len(sentences)} contexts."
                )
            queries = [
                q._replace(context=s if isinstance(s, str) else "")
                for q, s in zip(queries, sentences, strict=True)
            ]
        return [
            self.presenter.analysis(query.name, finding)
            for batch in in_batches(queries)
            for query, finding in zip(batch, self.find(batch, True, evidence), strict=True)
        ]

    @cached_property
    def record(self) -> dict[str, Any]:
        """What a researcher needs to cite a result."""
        return {
            "hornbill": __version__,
            "wordnet": "3.0",
            "models": shipped_fingerprint(),
            "senses": self._method,
            "relations": self.relations.name,
            "index": self.index.name,
        }

    def find(
        self, queries: Sequence[Query], in_full: bool = False, evidence: bool = False
    ) -> list[Finding]:
        """The results for one batch. Unless `in_full`, only as many as a table shows."""
        with self._lock:
            findings = [Finding(form.node, list(form.flags)) for form in self.forms.read(queries)]
            levels = [
                (level, query.context[:MAX_CONTEXT])
                for finding, query in zip(findings, queries, strict=True)
                if finding.node and "not_modifier_head" not in finding.flags
                for level in _levels(finding)
            ]
            if levels:
                wanted, contexts = zip(*levels, strict=True)
                self._interpret(wanted, contexts, in_full, evidence)
            return findings

    def _interpret(
        self, findings: Sequence[Finding], contexts: Sequence[str], in_full: bool, evidence: bool
    ) -> None:
        halves = [finding.node.parts for finding in findings if finding.node and finding.node.parts]
        pairs = Pairs(
            self.knowledge,
            [Pair(m.lemma, h.lemma, c) for (m, h), c in zip(halves, contexts, strict=True)],
        )
        choices = self._senses.choose(pairs, evidence)
        ratings = self._transparency.rate(pairs)
        is_opaque = (ratings[:, 0] < OPAQUE_BELOW) & (pairs.listed >= 0)
        self._relate(findings, pairs, is_opaque, _RELATIONS_SHOWN if in_full else 2)
        cited = list(map(self._cite, chain(*halves), choices, strict=True))
        written = list(zip(cited[MODIFIER::2], cited[HEAD::2], strict=True))
        is_artifact = [self._is_artifact(choice) for choice in choices[HEAD::2]]
        readings = self._paraphraser.paraphrase(
            pairs, written, np.array(is_artifact), _PARAPHRASES_SHOWN if in_full else 1
        )
        rows = zip(findings, halves, ratings.tolist(), pairs.listed.tolist(), strict=True)
        for at, (finding, parts, rating, listed) in enumerate(rows):
            finding.paraphrases, finding.transparency = readings[at], rating
            finding.choices = [
                self._settle(finding, role, parts[role], choices[2 * at + role])
                for role in (MODIFIER, HEAD)
            ]
            finding.evidence[:0] = [line for choice in finding.choices for line in choice.evidence]
            pos = self._modifier_pos(finding)
            if own := set_readings(self.knowledge.lexicon, *written[at], pos, is_artifact[at]):
                finding.paraphrases = own
            if listed >= 0:
                self._use_dictionary(finding, parts[HEAD], listed, is_opaque[at])

    def _relate(
        self, findings: Sequence[Finding], pairs: Pairs, is_opaque: Array, top: int
    ) -> None:
        classifier = self.relations.classifier
        prediction = classifier.predict(pairs)
        scores = prediction.scores
        if not prediction.are_probabilities:
            for finding, column, line in zip(
                findings, scores.argmax(axis=1).tolist(), prediction.evidence or (), strict=True
            ):
                finding.relations, finding.evidence = [(column, None)], [line]
            return
        if OPAQUE in classifier.labels:  # An opaque compound gets no confident literal relation.
            scores[is_opaque] /= 2
            scores[is_opaque, classifier.labels.index(OPAQUE)] += 0.5
        order = np.argsort(-scores, axis=1, kind="stable")[:, :top]
        entropies = -(scores * np.log2(np.maximum(scores, 1e-300))).sum(axis=1)
        rows = zip(
            findings,
            order.tolist(),
            np.take_along_axis(scores, order, 1).tolist(),
            entropies.tolist(),
            strict=True,
        )
        for finding, columns, shares, finding.relation_entropy in rows:
            finding.relations = list(zip(columns, shares, strict=True))

    def _settle(self, finding: Finding, role: int, part: Node, choice: Choice) -> Choice:
        """The senses to report for one half, with any flags added to the finding."""
        lexicon, flags = self.knowledge.lexicon, choice.flags
        inner = finding.inner[role]
        # A half that WordNet lacks means a kind of its own head.
        if inner and " " not in part.lemma:
            choice = inner.choices[HEAD]
        if part.lemma in FUNCTION_WORDS:
            choice, flags = Choice(), ("not_noun",)
        elif not choice.entries:
            flags = ("not_noun" if part.lemma in lexicon else "unknown",)
        elif lexicon.pos_of(choice.entries[0]) != "n":
            flags += ("not_noun",)
        elif choice.probabilities and 1 - sum(choice.probabilities) > choice.probabilities[0]:
            flags += ("sense_may_be_missing",)
        finding.flags += [f"{ROLES[role]}_{flag}" for flag in flags]
        return choice

    def _cite(self, node: Node, choice: Choice) -> str:
        """With the capitals that its sense has in WordNet: *AIDS*, *Easter*."""
        lexicon, plain = self.knowledge.lexicon, _citation(node)
        own = lexicon.lemmas(lexicon.synset(choice.entries[0])) if choice.entries else ()
        return plain if plain in own else next((w for w in own if w.lower() == plain), plain)

    def _modifier_pos(self, finding: Finding) -> str:
        if "modifier_not_noun" not in finding.flags:
            return "n"
        entries = finding.choices[MODIFIER].entries
        return self.knowledge.lexicon.pos_of(entries[0]) if entries else ""

    def _is_artifact(self, choice: Choice) -> bool:
        lexicon, entries = self.knowledge.lexicon, choice.entries
        return bool(entries) and lexicon.topics.item(lexicon.synset(entries[0])) == _ARTIFACTS

    def _use_dictionary(self, finding: Finding, head: Node, listed: int, opaque: bool) -> None:
        lexicon, senses = self.knowledge.lexicon, finding.choices[HEAD].entries
        finding.definition = lexicon.definitions[listed]
        if opaque:
            finding.flags.append("opaque")
            for choice, literal in zip(finding.choices, finding.transparency[1:], strict=True):
                if choice.probabilities and literal is not None:
                    choice.probabilities = [
                        share * min(1, 2 * literal) for share in choice.probabilities
                    ]
        if senses and head_stands_for_owner(lexicon, listed, head.lemma, lexicon.synset(senses[0])):
            finding.flags.append("head_stands_for_owner")
        if not _NO_LITERAL_READING.isdisjoint(finding.flags):
            finding.paraphrases = [finding.definition]


def explain(
    compound: str = "",
    context: str | None = None,
    *,
    modifier: str = "",
    head: str = "",
    index: StoredIndex | Location | None = None,
    senses: str = "best",
    relations: Location = "tratz",
    wordnet: Location | None = None,
) -> Analysis:
    """Say what a compound means.

    >>> explain("supermarket chain").head.sense.synset
    'chain.n.04'
    """
    return shared_interpreter(index, senses, relations, wordnet).explain(
        compound, context, modifier=modifier, head=head
    )


def shared_interpreter(
    index: StoredIndex | Location | None, senses: str, relations: Location, wordnet: Location | None
) -> Interpreter:
    """Kept for reuse, unless it reads a user's files, which may change."""
    if index is None and relations in SCHEMES:
        return _shipped_interpreter(senses, relations, Lexicon.open(wordnet).source)
    return Interpreter(index, senses, relations, wordnet)


@cache
def _shipped_interpreter(senses: str, relations: Location, wordnet: Location | None) -> Interpreter:
    return Interpreter(None, senses, relations, wordnet)


def in_batches(queries: Iterable[Query]) -> Iterator[Sequence[Query]]:
    return batched(queries, BATCH, strict=False)


def as_queries(compounds: Iterable[str | tuple[str, str] | Query]) -> list[Query]:
    if isinstance(compounds, str):
        raise InputError(f"Give a list of compounds, such as [{compounds!r}].")
    return [_query(compound) for compound in compounds]


def _query(compound: object) -> Query:
    if isinstance(compound, Query):
        given = compound
    elif isinstance(compound, tuple | list) and len(compound) == 2:
        given = Query("", *compound)
    else:
        given = Query(compound)  # type: ignore[arg-type]
    if all(isinstance(text, str) for text in given):
        return given
    for text in given:
        if not (isinstance(text, str) or _is_missing(text)):
            raise InputError(f"A compound is a string, or a pair of strings, not {text!r}.")
    return Query._make(text if isinstance(text, str) else "" for text in given)


def _is_missing(cell: object) -> bool:
    return str(cell) in ("None", "nan", "<NA>")


def _levels(finding: Finding) -> Iterator[Finding]:
    """The findings for a compound and for the compounds inside it, innermost first."""
    parts = finding.node.parts if finding.node and finding.node.parts else ()
    finding.inner = [Finding(part, []) if part.parts else None for part in parts]
    for inner in filter(None, finding.inner):
        yield from _levels(inner)
    yield finding


def _citation(node: Node) -> str:
    """A half as a paraphrase names it: in the singular, and whole."""
    return f"{node.parts[0].written} {_citation(node.parts[1])}" if node.parts else node.lemma
