"""Reading an index: counts of terms in contexts, one sparse matrix for each kind of context."""

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np

from hornbill.arrays import Array, Floats, Ints, Ragged, offsets_of
from hornbill.errors import InputError, StoreError
from hornbill.lexicon.morphology import lemma
from hornbill.lexicon.spelling import fold, suggest, tidy
from hornbill.lexicon.wordnet import Lexicon
from hornbill.store import SHIPPED, Format, Store
from hornbill.strings import Strings

SENTENCES = "sentences.parquet"
FORMAT = Format("hornbill index", 1, "Build it with `hornbill index CORPUS -o DIR`.", (SENTENCES,))
BUILT_IN = SHIPPED / "index"
_LONG_LIST = 200  # Lists this long are quicker to copy whole than value by value.
_LOW_BITS = (1 << 32) - 1


def key_of(spelling: str) -> str:
    """Open, hyphenated and closed spellings are one term."""
    return spelling.replace(" ", "").replace("-", "")


class Counts:
    """Contexts are sorted by word, then by relation. Totals are from before any pruning."""

    def __init__(self, store: Store, kind: str) -> None:
        self.kind = kind
        self._store = store

    def array(self, name: str) -> Array:
        return self._store[f"{self.kind}-{name}"]

    @cached_property
    def total(self) -> int:
        before_pruning = self._store.about.get("totals", {}).get(self.kind)
        return int(before_pruning or self.array("term-totals").sum())

    @cached_property
    def by_term(self) -> tuple[Ragged, Ints]:
        """Each term's contexts, and the counts that go with them."""
        return self._store.ragged(f"{self.kind}-contexts"), self.array("contexts-counts")

    @cached_property
    def by_context(self) -> tuple[Ragged, Ints]:
        """Each context's terms. The built-in index saves space by deriving these."""
        if f"{self.kind}-terms" in self._store:
            return self._store.ragged(f"{self.kind}-terms"), self.array("terms-counts")
        from scipy.sparse import csr_array

        contexts, counts = self.by_term
        shape = (len(contexts), len(self.array("keys")))
        turned = csr_array((counts, contexts.values, contexts.offsets), shape=shape).tocsc()
        return Ragged(turned.indptr, turned.indices), turned.data

    def of_terms(self, terms: Sequence[int] | Ints) -> tuple[Ragged, Array]:
        """The contexts of these terms, with counts. A term of -1 has none."""
        return _select(*self.by_term, np.asarray(terms, np.int64))

    def of_contexts(self, contexts: Ints) -> tuple[Ragged, Array]:
        return _select(*self.by_context, contexts)

    def lift(self, terms: Ints, contexts: Ragged, joint: Array) -> Floats:
        """How many times more often than by chance, for the cells that `of_terms` gave."""
        shares = self.array("term-totals")[terms][contexts.owners] / max(self.total, 1)
        ratios: Floats = joint / (shares * self.array("context-totals")[contexts.values])
        return ratios

    def words(self, contexts: Ints) -> Ints:
        return self.array("keys")[contexts] >> 32

    def relations(self, contexts: Ints) -> Ints:
        return self.array("keys")[contexts] & _LOW_BITS

    def cells_with_word(self, terms: Ints, words: Ints) -> Ragged:
        """For each term and label, where the term's contexts with that word lie in `by_term`."""
        contexts = self.by_term[0]
        known = (terms >= 0) & (words >= 0)
        bounds = []
        for word in (words, words + 1):
            wanted = np.searchsorted(self.array("keys"), word.astype(np.int64) << 32)
            low, high = contexts.offsets[terms] * known, contexts.offsets[terms + 1] * known
            while (active := np.flatnonzero(low < high)).size:  # Many binary searches at once.
                middle = low[active] + (high[active] - low[active]) // 2
                below = contexts.values[middle] < wanted[active]
                low[active[below]], high[active[~below]] = middle[below] + 1, middle[~below]
            bounds.append(low)
        return Ragged.of_spans(bounds[0], bounds[1] - bounds[0])


def _select(lists: Ragged, counts: Ints, rows: Ints) -> tuple[Ragged, Array]:
    lengths = (lists.offsets[rows + 1] - lists.offsets[rows]) * (rows >= 0)
    if 0 < len(rows) * _LONG_LIST < lengths.sum():
        spans = [slice(at, at + n) for at, n in zip(lists.offsets[rows], lengths, strict=True)]
        values, joint = (np.concatenate([one[s] for s in spans]) for one in (lists.values, counts))
    else:
        positions = Ragged.of_spans(lists.offsets[rows], lengths).values
        values, joint = lists.values[positions], counts[positions]
    return Ragged(offsets_of(lengths), values), joint.astype(np.float64)


class StoredIndex:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._counts = {kind: Counts(store, kind) for kind in store.about["contexts"]}

    @classmethod
    def open(cls, path: str | os.PathLike[str] | None = None) -> Self:
        """The index in a folder or, without one, the built-in index."""
        folder = BUILT_IN if path is None else Path(path)
        if not folder.exists() and folder.with_name(f"{folder.name}.partial").is_dir():
            raise StoreError(
                f"The build of {folder} is unfinished. Run its `hornbill index` command again."
            )
        return cls(Store(folder, FORMAT))

    @property
    def about(self) -> dict[str, Any]:
        """The corpus, parser and settings that it was built from."""
        return self.store.about

    @property
    def is_built_in(self) -> bool:
        return self.store.folder == BUILT_IN

    @property
    def name(self) -> str:
        """For the record that goes with a result."""
        return f"{'built-in' if self.is_built_in else self.store.folder} {self.store.fingerprint}"

    @property
    def kinds(self) -> list[str]:
        return list(self._counts)

    @cached_property
    def terms(self) -> Strings:
        return self.store.strings("terms")

    @cached_property
    def spellings(self) -> Strings:
        return self.store.strings("spellings")

    @cached_property
    def labels(self) -> Strings:
        """The words and relations that contexts are made of."""
        return self.store.strings("labels")

    def counts(self, kind: str) -> Counts:
        if kind not in self._counts:
            raise InputError(
                f"The index has no {kind!r} contexts, only: {', '.join(self._counts)}. "
                "Build it again with that kind among its --contexts."
            )
        return self._counts[kind]

    def term_rows(self, spellings: Sequence[str]) -> Ints:
        """The row of each lemma or compound, or -1."""
        rows: Ints = self.terms.find_all([key_of(spelling) for spelling in spellings])
        return rows

    def frequencies(self, rows: Ints) -> Ints:
        return np.where(rows >= 0, self.store["term-counts"][rows], 0)

    def find(self, word: str) -> int:
        """The row of a word as a user typed it, or -1. Plurals and verb forms find their lemma."""
        plain = fold(tidy(word))
        row = int(self.term_rows([plain])[0])
        if row < 0:
            lexicon, (*first, last) = Lexicon.open(), plain.replace("-", " ").split() or [""]
            lemmas = [lemma(lexicon, fold(part)) for part in first]
            rows = self.term_rows([" ".join([*lemmas, lemma(lexicon, last, pos)]) for pos in "nva"])
            row = int(next((found for found in rows if found >= 0), -1))
        return row

    def require(self, word: str) -> int:
        if (row := self.find(word)) < 0:
            raise InputError(
                f"The index has no term {word!r}.{suggest(tidy(word), self.spellings.all)}"
            )
        return row

    def describe(self, kind: str, context: int) -> str:
        counts, at = self.counts(kind), np.array([context])
        word, relation = (
            self.labels[int(counts.words(at)[0])],
            self.labels[int(counts.relations(at)[0])],
        )
        if kind == "dependency":
            label, _, pos = relation.partition(" ")
            return f"[{label}, {word}, {pos}]"
        return f"{relation} … {word}" if kind == "frame" else f"{relation} {word}".strip()

    def sentences(self, ids: Sequence[int]) -> dict[int, str]:
        import polars as pl

        try:
            table = pl.scan_parquet(self.store.folder / SENTENCES, glob=False)
            return dict(table.filter(pl.col("id").is_in(ids)).collect().iter_rows())
        except (OSError, pl.exceptions.PolarsError) as error:
            raise self.store.damaged(f"{SENTENCES} cannot be read") from error
