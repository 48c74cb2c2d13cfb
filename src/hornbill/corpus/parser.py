"""Raw passages to parsed tokens."""

from collections.abc import Iterator, Sequence
from functools import cache
from threading import Lock
from typing import TYPE_CHECKING, Any

import numpy as np

from hornbill.corpus.documents import tokens_of_docs
from hornbill.corpus.token_encoder import TokenEncoder
from hornbill.corpus.tokens import Tokens
from hornbill.errors import ResourceError, import_extra
from hornbill.resources.parser import DEFAULT_PARSER, parser_source

if TYPE_CHECKING:
    from spacy.tokens import Doc

# Lemmas and coarse tags come from tables, which cost far less than these components.
_UNUSED = ["ner", "lemmatizer", "attribute_ruler", "senter"]
_BATCH_CHARACTERS = 12_000  # The activations of a batch this size stay in the processor's cache.
_MAX_STRINGS = 400_000  # spaCy never forgets a word, so it is reloaded to keep memory flat.


class Parser:
    def __init__(self, name: str = DEFAULT_PARSER) -> None:
        self._source = parser_source(name)
        self._lock = Lock()
        self._load()
        meta = self._nlp.meta
        self.name = f"{meta['lang']}_{meta['name']} {meta['version']}"

    def _load(self) -> None:
        from thinc.api import NumpyOps

        try:
            self._nlp: Any = import_extra("spacy", "parse").load(self._source, exclude=_UNUSED)
        except OSError as error:
            raise ResourceError(
                f"Cannot load the spaCy pipeline {self._source!r}. Install it, name its folder, "
                f"or leave out --parser to use {DEFAULT_PARSER}."
            ) from error
        if not {"tagger", "parser"} <= set(self._nlp.pipe_names):
            raise ResourceError(f"The spaCy pipeline {self._source!r} lacks a tagger or a parser.")
        self._nlp.tokenizer.max_cache_size = 500_000
        self._encoder = TokenEncoder(self._nlp) if TokenEncoder.suits(self._nlp) else None
        for layer in self._nlp.get_pipe("parser").model.walk():
            layer.ops = NumpyOps(use_blis=False)

    def parse(self, passages: Sequence[str]) -> Tokens:
        """Parse passages, none of them blank. White space is not kept as tokens."""
        with self._lock:
            if len(self._nlp.vocab.strings) > _MAX_STRINGS:
                self._load()
            docs = [doc for batch in _batches(passages) for doc in self._annotate(batch)]
            return tokens_of_docs(docs)[0]

    def _annotate(self, passages: list[str]) -> list[Doc]:
        docs = [self._nlp.make_doc(" ".join(passage.split())) for passage in passages]
        for name, component in self._nlp.pipeline:
            if name == "tok2vec" and self._encoder:
                self._encoder(docs)
            else:
                docs = list(component.pipe(docs, batch_size=len(docs)))
        for doc in docs:
            doc.tensor = np.zeros(0, np.float32)
        return docs


@cache
def shared_parser(name: str = DEFAULT_PARSER) -> Parser:
    return Parser(name)


def _batches(passages: Sequence[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for passage in passages:
        batch.append(passage)
        size += len(passage)
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
