"""Builds the full index of Wikipedia in the work folder, then prunes it into the built-in one."""

import shutil

import numpy as np

from hornbill.arrays import Array, Ints, Ragged
from hornbill.corpus.build import build_index
from hornbill.corpus.contexts import CLAUSE_RELATIONS
from hornbill.corpus.index import BUILT_IN, FORMAT, Counts, StoredIndex
from hornbill.lexicon.wordnet import Lexicon
from hornbill.strings import Strings
from hornbill.structure.function_words import PARTICLES
from training.workspace import Workspace

FULL_MIN_COUNT = 2
# How frequent a term must be if WordNet lacks it.
_WORD_COUNT = 30
_COMPOUND_COUNT = 4
# For each kind: the least count of a cell, and the most cells of a term.
_LIMITS = {
    "dependency": (2, 400),
    "frame": (3, 150),
    "grammar": (2, 2500),
    "sentence": (3, 90),
    "joins": (1, 1500),
}
# A rare term keeps this many of its contexts even if each was seen once.
_AT_LEAST = {"dependency": 3, "frame": 0, "grammar": 3, "sentence": 8, "joins": 0}


def kept_terms(full: StoredIndex, lexicon: Lexicon) -> Array:
    counts, spellings = full.store["term-counts"], full.spellings.all
    listed = np.array([spelling in lexicon for spelling in spellings])
    ordinary = {
        word
        for word in lexicon.words.all
        if word.isalpha() and any(not lexicon.is_name(word, s) for s in lexicon.synsets(word))
    }
    compound = np.array(
        [len(parts := s.split()) == 2 and ordinary.issuperset(parts) for s in spellings]
    )
    kept: Array = listed | (counts >= np.where(compound, _COMPOUND_COUNT, _WORD_COUNT))
    return kept


def kept_cells(full: StoredIndex, counts: Counts, terms: Array) -> Ints:
    """The positions of each kept term's most telling contexts."""
    rows, joint = counts.by_term
    least, most = _LIMITS[counts.kind]
    keys, totals = counts.array("keys"), counts.array("context-totals")
    word_terms = full.store["label-terms"][keys >> 32]
    useful = totals >= (
        1 if counts.kind == "joins" else 12 if counts.kind in ("frame", "dependency") else 3
    )
    if counts.kind in ("sentence", "joins"):
        useful &= (word_terms >= 0) & terms[word_terms]
    if counts.kind == "joins":
        patterns = keys & 0xFFFFFFFF
        useful &= np.bincount(patterns, totals)[patterns] >= 150
        is_verbal = np.array([label not in PARTICLES for label in full.labels.all])
    if counts.kind == "grammar":
        is_clause = np.isin(keys & 0xFFFFFFFF, full.labels.find_all(CLAUSE_RELATIONS))
        useful &= ~is_clause | (totals >= 10)
        useful &= is_clause | ((word_terms >= 0) & terms[word_terms])
    positions = np.flatnonzero(terms[rows.owners] & useful[rows.values])
    owners, count = rows.owners[positions], joint[positions].astype(np.float32)
    expected = counts.array("term-totals")[owners] * (totals[rows.values[positions]] / counts.total)
    telling = np.where(
        count > 1, count * np.log1p(count / expected), np.log(totals[rows.values[positions]]) * 1e-3
    )
    if counts.kind == "sentence":
        telling = np.sqrt(count) * np.log1p(count / np.maximum(expected, 0.003))
    order = np.lexsort((-telling, owners))
    ranks = Ragged.of_lengths(np.bincount(owners), order).ranks
    keep = (ranks < _AT_LEAST[counts.kind]) | ((ranks < most) & (count[order] >= least))
    if counts.kind == "joins":  # One bare preposition between two nouns says little.
        keep &= (count[order] > 1) | is_verbal[patterns[rows.values[positions[order]]]]
    return np.sort(positions[order[keep]])


def narrowest(values: Array) -> Array:
    return values.astype(np.min_scalar_type(values.max()))


def prune(full: StoredIndex) -> dict[str, Array | Ragged | Strings]:
    terms = kept_terms(full, Lexicon.open())
    new_term = np.append(np.where(terms, np.cumsum(terms) - 1, -1), -1).astype(np.int32)
    rows = np.flatnonzero(terms).tolist()
    arrays: dict[str, Array | Ragged | Strings] = {
        "terms": Strings.of(full.terms[row] for row in rows),
        "spellings": Strings.of(full.spellings[row] for row in rows),
        "term-counts": full.store["term-counts"][terms].astype(np.int32),
    }
    keys = {}
    for kind in full.kinds:
        counts = full.counts(kind)
        cells = kept_cells(full, counts, terms)
        contexts, which = np.unique(counts.by_term[0].values[cells], return_inverse=True)
        owners = np.searchsorted(counts.by_term[0].offsets, cells, "right") - 1
        lengths = np.bincount(new_term[owners], minlength=len(rows))
        keys[kind] = counts.array("keys")[contexts]
        arrays |= {
            f"{kind}-contexts": Ragged.of_lengths(lengths, which.astype(np.int32)),
            f"{kind}-contexts-counts": narrowest(counts.by_term[1][cells]),
            f"{kind}-context-totals": counts.array("context-totals")[contexts].astype(np.int32),
            f"{kind}-term-totals": counts.array("term-totals")[terms].astype(np.int32),
        }
        print(kind, f"{len(cells):,} of {len(counts.by_term[1]):,} cells", flush=True)
    labels = np.unique(
        np.concatenate([part for key in keys.values() for part in (key >> 32, key & 0xFFFFFFFF)])
    )
    for kind, key in keys.items():
        arrays[f"{kind}-keys"] = (np.searchsorted(labels, key >> 32) << 32) + np.searchsorted(
            labels, key & 0xFFFFFFFF
        )
    arrays["labels"] = Strings.of(full.labels[label] for label in labels.tolist())
    arrays["label-terms"] = new_term[full.store["label-terms"][labels]]
    return arrays


def main() -> None:
    workspace = Workspace.from_arguments(__doc__)
    folder = workspace.work / "full-index"
    if not folder.exists():
        build_index(workspace.data / "wikipedia", folder, min_count=FULL_MIN_COUNT, examples=False)
    full = StoredIndex.open(folder)
    arrays = prune(full)
    totals = {kind: full.counts(kind).total for kind in full.kinds}
    shutil.rmtree(BUILT_IN, ignore_errors=True)
    FORMAT.save(
        BUILT_IN,
        full.about | {"corpus": ["English Wikipedia, 2014-15"], "pruned": True, "totals": totals},
        arrays,
    )


if __name__ == "__main__":
    main()
