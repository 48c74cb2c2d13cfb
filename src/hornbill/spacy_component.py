"""The spaCy component `hornbill`: `doc.spans["compounds"]`, each span with `span._.analysis`."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import minibatch

from hornbill.analysis import Analysis
from hornbill.errors import InputError

if TYPE_CHECKING:
    from hornbill.scanning import Scanner

SPANS = "compounds"
_STORE = "hornbill"


def _analysis(span: Span) -> Analysis | None:
    """Results lie in `user_data` as plain values, which survive `DocBin` and other processes."""
    stored = span.doc.user_data.get(_STORE, {}).get(f"{span.start_char}:{span.end_char}")
    return Analysis.from_dict(stored) if stored else None


Span.set_extension("analysis", getter=_analysis, force=True)


class Component:
    def __init__(self, **options: Any) -> None:
        self._options = options

    def __getstate__(self) -> dict[str, Any]:
        return {"_options": self._options}  # Each process opens the memory-mapped files itself.

    @cached_property
    def _scanner(self) -> Scanner:
        from hornbill.interpreter import Interpreter
        from hornbill.scanning import Scanner

        return Scanner(Interpreter(**self._options))

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            for doc in batch:
                if len(doc) and not (
                    doc.has_annotation("DEP")
                    and (doc.has_annotation("TAG") or doc.has_annotation("POS"))
                ):
                    raise InputError(
                        "The hornbill component needs tags and a parse. "
                        "Add it after a tagger and a parser."
                    )
                doc.spans[SPANS], doc.user_data[_STORE] = [], {}
            self._annotate([doc for doc in batch if doc.text.strip()])
            yield from batch

    def _annotate(self, docs: list[Doc]) -> None:
        from hornbill.corpus.documents import tokens_of_docs

        if not docs:
            return
        tokens, places = tokens_of_docs(docs)
        mentions, queries = self._scanner.mentions(tokens)
        analyses = self._scanner.interpreter.explain_many(queries, evidence=False)
        for mention, analysis in zip(mentions, analyses, strict=True):
            (number, first), (_, last) = places[mention.first], places[mention.last]
            if analysis.relation:
                doc = docs[number]
                span = Span(doc, first, last + 1, analysis.relation.label)
                doc.spans[SPANS].append(span)
                doc.user_data[_STORE][f"{span.start_char}:{span.end_char}"] = analysis.to_dict()


@Language.factory(
    "hornbill",
    default_config={"index": None, "senses": "best", "relations": "tratz"},
    requires=["token.dep", "token.head"],
    assigns=["doc.spans"],
)
def make_component(
    nlp: Language, name: str, index: str | None, senses: str, relations: str
) -> Component:
    return Component(index=index, senses=senses, relations=relations)
