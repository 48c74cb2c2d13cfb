"""WordNet's database files to arrays. See the wndb(5) and senseidx(5) manual pages."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from hornbill.arrays import Array, Ragged
from hornbill.errors import ResourceError
from hornbill.strings import Strings

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_SYNSETS = 117_659
# The pointers that are kept, and their code in the arrays.
LINKS = ("@", "@i", "~", "~i", "#m", "#s", "#p", "%m", "%s", "%p", ";c", "-c", ";u", "+", "&", "\\")

type Place = tuple[str, int]  # A file's part of speech, and an offset in it.


@dataclass(slots=True)
class _Synset:
    place: Place
    kind: str
    topic: int
    lemmas: list[str]
    links: list[tuple[int, Place]]
    gloss: str


def compile_wordnet(folder: Path) -> dict[str, Array | Ragged | Strings]:
    try:
        synsets = [synset for pos in _FILES for synset in _read_synsets(folder, pos)]
        if len(synsets) != _SYNSETS:
            raise ValueError(f"it has {len(synsets):,} synsets, not {_SYNSETS:,}")
        rows = {synset.place: row for row, synset in enumerate(synsets)}
        return {
            **_describe(synsets, rows),
            **_senses(folder, synsets, rows),
            **_taxonomy(synsets, rows),
            "exceptions": Strings.of(
                f"{pos} {line}"
                for pos, name in _FILES.items()
                for line in _lines(folder / f"{name}.exc")
            ),
        }
    except (OSError, ValueError, LookupError) as error:
        raise ResourceError(f"{folder} is not a whole WordNet 3.0 database: {error}") from error


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text("utf-8").splitlines() if not line.startswith(" ")]


def _read_synsets(folder: Path, pos: str) -> list[_Synset]:
    codes = {symbol: code for code, symbol in enumerate(LINKS)}
    synsets = []
    for line in _lines(folder / f"data.{_FILES[pos]}"):
        record, gloss = line.split("|", 1)
        fields = record.split()
        end = 4 + 2 * int(fields[3], 16)
        lemmas = [word.partition("(")[0].replace("_", " ") for word in fields[4:end:2]]
        links = [
            (codes[fields[at]], (fields[at + 2], int(fields[at + 1])))
            for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4)
            if fields[at] in codes
        ]
        place = (pos, int(fields[0]))
        synsets.append(_Synset(place, fields[2], int(fields[1]), lemmas, links, gloss.strip()))
    return synsets


def _describe(
    synsets: list[_Synset], rows: dict[Place, int]
) -> dict[str, Array | Ragged | Strings]:
    return {
        "pos": np.array([ord(synset.place[0]) for synset in synsets], np.uint8),
        "offsets": np.array([synset.place[1] for synset in synsets], np.int32),
        "topics": np.array([synset.topic for synset in synsets], np.uint8),
        "lemmas": Strings.of("|".join(synset.lemmas) for synset in synsets),
        "definitions": Strings.of(
            re.split(r'[;:,]\s*"', synset.gloss)[0].strip("; ") for synset in synsets
        ),
        "examples": Strings.of(
            "|".join(re.findall(r'"([^"]*)"', synset.gloss)) for synset in synsets
        ),
        "links": Ragged.of([[rows[place] for _, place in synset.links] for synset in synsets]),
        "link-kinds": np.array([kind for synset in synsets for kind, _ in synset.links], np.uint8),
    }


def _senses(
    folder: Path, synsets: list[_Synset], rows: dict[Place, int]
) -> dict[str, Array | Ragged | Strings]:
    """Each word's senses: nouns, verbs, adjectives, then adverbs, each in WordNet's order."""
    keys = {}
    for line in _lines(folder / "index.sense"):
        key, offset, _, count = line.split()
        word, code = key.split("%")
        keys[word, rows["nvara"[int(code[0]) - 1], int(offset)]] = (key, int(count))
    senses: dict[str, list[tuple[int, str, int]]] = defaultdict(list)
    names = [""] * len(synsets)
    for pos, name in _FILES.items():
        for line in _lines(folder / f"index.{name}"):
            word, _, total, *rest = line.split()
            spaced = word.replace("_", " ")
            satellites = 0  # NLTK numbers these adjectives apart from the others.
            for place, offset in enumerate(rest[-int(total) :], 1):
                row = rows[pos, int(offset)]
                satellites += synsets[row].kind == "s"
                number = satellites if synsets[row].kind == "s" else place
                senses[spaced].append((row, *keys[word, row]))
                if synsets[row].lemmas[0].lower() == spaced:
                    names[row] = f"{word}.{synsets[row].kind}.{number:02}"
    words = sorted(senses)
    return {
        "names": Strings.of(names),
        "words": Strings.of(words),
        "senses": Ragged.of([[row for row, _, _ in senses[word]] for word in words]),
        "sense-keys": Strings.of(key for word in words for _, key, _ in senses[word]),
        "tag-counts": np.array([count for word in words for _, _, count in senses[word]], np.int32),
    }


def _taxonomy(
    synsets: list[_Synset], rows: dict[Place, int]
) -> dict[str, Array | Ragged | Strings]:
    """Each noun's ancestors, itself included, with the fewest edges to each."""
    parents = [
        [rows[place] for kind, place in synset.links if LINKS[kind] in ("@", "@i")]
        for synset in synsets
        if synset.kind == "n"
    ]

    @cache
    def distances(row: int) -> dict[int, int]:
        found = {row: 0}
        for parent in parents[row]:
            for ancestor, edges in distances(parent).items():
                found[ancestor] = min(found.get(ancestor, edges + 1), edges + 1)
        return found

    @cache
    def depth(row: int) -> int:
        return 1 + max(map(depth, parents[row]), default=0)

    nouns = range(len(parents))
    return {
        "ancestors": Ragged.of([list(distances(row)) for row in nouns]),
        "distances": np.array([d for row in nouns for d in distances(row).values()], np.uint8),
        "depths": np.array([depth(row) for row in nouns], np.uint8),
    }
