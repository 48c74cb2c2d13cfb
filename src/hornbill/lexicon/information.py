"""Information content of noun synsets, from the count tables of WordNet::Similarity."""

from functools import cache
from pathlib import Path

import numpy as np

from hornbill.arrays import Floats
from hornbill.errors import InputError, check_choice
from hornbill.lexicon.wordnet import Lexicon
from hornbill.resources.wordnet import wordnet_folder

# Smoothed, because 60% of noun synsets have no count in the plain Brown table.
DEFAULT_TABLE = "brown-add1"


@cache
def information_content(lexicon: Lexicon, table: str = DEFAULT_TABLE) -> Floats:
    """Minus the log of each noun's probability; infinite where the table has no count."""
    path = _locate(lexicon, table)
    offsets = lexicon.store["offsets"][: len(lexicon.store["depths"])]
    try:
        lines = [line.split() for line in path.read_text("ascii").splitlines()[1:]]
        by_offset = {int(line[0][:-1]): float(line[1]) for line in lines if line[0].endswith("n")}
        counts = np.array([by_offset.get(offset, 0.0) for offset in offsets.tolist()])
        if not counts[0]:
            raise ValueError("it has no count for the root")
    except (ValueError, IndexError) as error:
        raise InputError(f"{path} is not an information-content table for WordNet 3.0.") from error
    with np.errstate(divide="ignore"):
        content: Floats = np.log(counts[0] / counts)
    return content


def _locate(lexicon: Lexicon, table: str) -> Path:
    if Path(table).is_file():
        return Path(table)
    name = table.removeprefix("ic-").removesuffix(".dat")
    if lexicon.source and (own := lexicon.source / f"ic-{name}.dat").is_file():
        return own
    tables = {path.stem.removeprefix("ic-"): path for path in wordnet_folder().glob("ic-*.dat")}
    check_choice("information-content table", name, sorted(tables))
    return tables[name]
