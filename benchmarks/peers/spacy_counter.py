"""Parses a file's lines with NER off, and counts dependency triples."""

import sys
from collections import Counter
from pathlib import Path

import spacy

nlp = spacy.load(sys.argv[2], exclude=["ner"])
lines = Path(sys.argv[1]).read_text("utf-8").splitlines()
counts = Counter(
    (token.lemma_, token.dep_, token.head.text, token.head.pos_)
    for doc in nlp.pipe(line for line in lines if line.strip() and not line.startswith("<"))
    for token in doc
    if token.pos_ in ("NOUN", "PROPN", "VERB", "ADJ")
)
print(len(counts))
