"""Counts the dependency triples of a CoNLL-U file."""

import sys
from collections import Counter
from pathlib import Path

import conllu

counts = Counter()
with Path(sys.argv[1]).open(encoding="utf-8") as file:
    for sentence in conllu.parse_incr(file):
        words = {token["id"]: token for token in sentence if isinstance(token["id"], int)}
        for token in words.values():
            if token["upos"] in ("NOUN", "PROPN", "VERB", "ADJ"):
                head = words.get(token["head"], token)
                counts[token["lemma"], token["deprel"], head["form"], head["upos"]] += 1
print(len(counts))
