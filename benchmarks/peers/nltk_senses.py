"""Picks each compound's senses by the best Wu-Palmer pair. Reads `modifier head` lines."""

import sys
from itertools import product
from pathlib import Path

from nltk.corpus import wordnet

for line in Path(sys.argv[1]).read_text("utf-8").splitlines():
    senses = (wordnet.synsets(word, "n") for word in line.split())
    print(max(product(*senses), key=lambda pair: pair[0].wup_similarity(pair[1]), default=None))
