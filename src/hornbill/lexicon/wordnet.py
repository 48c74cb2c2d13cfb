"""WordNet 3.0, read from memory-mapped arrays. A synset is known by its row."""

import os
import re
import zlib
from collections.abc import Collection
from functools import cache, cached_property, lru_cache
from pathlib import Path

from hornbill.arrays import Ints
from hornbill.errors import InputError
from hornbill.lexicon.compile import LINKS, compile_wordnet
from hornbill.progress import note
from hornbill.resources.cache import cached
from hornbill.resources.wordnet import check_wordnet, wordnet_folder
from hornbill.store import Format, Store

SYNSET_NAME = re.compile(r".+\.[nvasr]\.\d{1,3}")
FORMAT = Format("hornbill lexicon", 1, "Delete that folder, and hornbill makes it again.")
_NONE = range(0)


class Lexicon:
    """Words are lower-case, with spaces between their parts. An entry is one sense of one word."""

    def __init__(self, store: Store, source: Path | None = None) -> None:
        self.store = store
        self.source = source
        self.words = store.strings("words")
        self.names = store.strings("names")
        self.senses = store.ragged("senses")
        self.pos = store["pos"]
        self.topics = store["topics"]
        self.tag_counts = store["tag-counts"]
        self.definitions = store.strings("definitions")
        self.sense_keys = store.strings("sense-keys")
        self._lemmas = store.strings("lemmas")
        self.lemmas = lru_cache(maxsize=None)(self._split_lemmas)
        self._by_pos: dict[str, dict[str, range]] = {}

    @staticmethod
    def open(folder: str | os.PathLike[str] | None = None) -> Lexicon:
        """The WordNet in `folder`, else in `HORNBILL_WORDNET`, else the one that is downloaded."""
        named = folder or os.environ.get("HORNBILL_WORDNET")
        return _open(Path(named) if named else None)

    def __contains__(self, word: str) -> bool:
        return word in self.words.rows

    def entries_by_pos(self, word: str) -> dict[str, range]:
        if (known := self._by_pos.get(word)) is not None:
            return known
        if (row := self.words.rows.get(word)) is None:
            return {}
        start = int(self.senses.offsets[row])
        letters = self.pos[self.senses[row]].tobytes().decode()
        found = self._by_pos[word] = {
            pos: range(start + letters.index(pos), start + letters.rindex(pos) + 1)
            for pos in dict.fromkeys(letters)
        }
        return found

    def entries(self, word: str, pos: str = "n") -> range:
        return self.entries_by_pos(word).get(pos, _NONE)

    def synset(self, entry: int) -> int:
        return self.senses.values.item(entry)  # type: ignore[no-any-return]

    def pos_of(self, entry: int) -> str:
        return chr(self.pos.item(self.synset(entry)))

    def synsets(self, word: str, pos: str = "n") -> list[int]:
        entries = self.entries(word, pos)
        synsets: list[int] = self.senses.values[entries.start : entries.stop].tolist()
        return synsets

    def tag_count(self, word: str, pos: str) -> int:
        """How often SemCor has the word as this part of speech."""
        entries = self.entries(word, pos)
        return sum(self.tag_counts[entries.start : entries.stop].tolist())

    def _split_lemmas(self, synset: int) -> tuple[str, ...]:
        return tuple(self._lemmas[synset].split("|"))

    def is_name(self, word: str, synset: int) -> bool:
        """Whether the word has this sense only when written with a capital."""
        return word not in self.lemmas(synset)

    def linked(self, synset: int, symbols: Collection[str]) -> list[int]:
        """The synsets that these pointers lead to: `@` for hypernyms, `~` for hyponyms."""
        start, stop = self.store["links-offsets"][synset : synset + 2]
        targets: Ints = self.store["links"][start:stop]
        kinds = self.store["link-kinds"][start:stop].tolist()
        return [
            t for t, kind in zip(targets.tolist(), kinds, strict=True) if LINKS[kind] in symbols
        ]

    def synset_named(self, name: str) -> int:
        """The row of `dog.n.01`. As in NLTK, any of a synset's words can name it."""
        if not SYNSET_NAME.fullmatch(name):
            raise InputError(f"{name!r} is not a synset's name, such as dog.n.01.")
        word, pos, number = name.lower().rsplit(".", 2)
        synsets = self.synsets(word.replace("_", " "), pos.replace("s", "a"))
        if pos == "s":
            synsets = [synset for synset in synsets if ".s." in self.names[synset][-6:]]
        if not 0 < int(number) <= len(synsets):
            raise InputError(
                f"WordNet 3.0 has no synset {name}: {word} has {len(synsets)} such senses."
            )
        return synsets[int(number) - 1]

    @cached_property
    def irregular(self) -> dict[tuple[str, str], list[str]]:
        """The base forms of each irregular (part of speech, form)."""
        lines = (line.split() for line in self.store.strings("exceptions").all)
        return {(pos, form): bases for pos, form, *bases in lines}


@cache
def _open(named: Path | None) -> Lexicon:
    source = check_wordnet(named).resolve() if named else None
    suffix = f"-{zlib.crc32(bytes(source)):08x}" if source else ""

    def fill(folder: Path) -> None:
        database = source or wordnet_folder()
        note("Compiling WordNet, once only.")
        FORMAT.save(folder, {"wordnet": "3.0"}, compile_wordnet(database))

    return Lexicon(Store(cached(f"lexicon-{FORMAT.version}{suffix}", fill), FORMAT), source)
