"""Reads and parses a corpus as `scan` does, and does nothing else."""

import sys

from hornbill.corpus.blocks import Corpus
from hornbill.corpus.reading import read_block
from hornbill.resources.parser import DEFAULT_PARSER

for block in Corpus.find(sys.argv[1:]).blocks():
    read_block(block, DEFAULT_PARSER)
