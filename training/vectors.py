"""Builds the shipped word and sense vectors, in one space.

A text is its MiniLM vector beside the mean of its words' mpnet and spaCy vectors. A sense is its
definition mixed with its relatives'. Principal components then narrow both.
"""

import re
from collections.abc import Sequence

import numpy as np
import spacy
from scipy.sparse import csr_array
from sklearn.linear_model import Ridge

from hornbill.arrays import Floats, Ints, Ragged, unit
from hornbill.encoder import shared_encoder
from hornbill.lexicon.morphology import lemma
from hornbill.lexicon.wordnet import Lexicon
from hornbill.store import SHIPPED
from hornbill.strings import Strings
from hornbill.vectors import FORMAT, SENSE_WIDTH, WORD_WIDTH, quantise
from training.teacher import encode_with_teacher
from training.workspace import Workspace

_FREQUENT = 50_000  # Words that WordNet lacks are kept up to this rank.
_TAUGHT = 30_000  # Rarer words get mpnet's vector by regression, at a third of the cost.
_RIVAL_WORDS = 16_000
_KINDS = 224
_RELATIVES = {("@", "@i"): 0.45, ("~", "~i"): 0.5, ("%p", "%m", "%s", "#p", "#m", "#s"): 0.25,
              (";c", "-c"): 0.3, ("+", "&", "\\"): 0.25}  # fmt: skip


def vocabulary(lexicon: Lexicon, ranks: dict[str, int]) -> list[str]:
    """Most frequent first."""

    def is_ordinary(word: str) -> bool:
        return any(
            not lexicon.is_name(word, s) for pos in "nva" for s in lexicon.synsets(word, pos)
        )

    listed = {
        word
        for word in lexicon.words.all
        if word.isalpha() and (ranks.get(word, 10**9) < 1.5 * _FREQUENT or is_ordinary(word))
    }
    frequent = {
        lemma(lexicon, w)
        for w, rank in ranks.items()
        if rank < _FREQUENT and re.fullmatch("[a-z]+", w)
    }
    return sorted(listed | frequent, key=lambda word: (ranks.get(word, 10**9), word))


def averaging(
    lists: Sequence[Sequence[int]], width: int, weights: Floats | None = None
) -> csr_array:
    rows = Ragged.of(lists)
    shares = np.ones(len(rows.values), np.float32) if weights is None else weights[rows.values]
    return csr_array((shares, rows.values, rows.offsets), shape=(len(rows), width))


def centred(vectors: Floats) -> Floats:
    return unit(vectors - vectors.mean(axis=0))


def word_parts(workspace: Workspace, lexicon: Lexicon) -> tuple[list[str], Floats, Floats]:
    """The words, their MiniLM vectors, and their mpnet and spaCy vectors side by side."""
    vocab = spacy.load(
        "en_core_web_lg", exclude=["parser", "ner", "tagger", "tok2vec", "senter"]
    ).vocab
    table = np.asarray(vocab.vectors.data)
    ranks: dict[str, int] = {}
    rows: dict[str, int] = {}
    for (
        key,
        row,
    ) in vocab.vectors.key2row.items():  # The keys are in order of frequency; rows are not.
        word = vocab.strings[key]
        ranks.setdefault(word.lower(), len(ranks))
        if word.islower() or word.lower() not in rows:
            rows[word.lower()] = row
    words = vocabulary(lexicon, ranks)
    small = workspace.encoded("words-minilm", words, shared_encoder().encode)
    has_own = np.array([word in rows for word in words])
    counted = np.empty((len(words), table.shape[1]), np.float32)
    counted[has_own] = centred(unit(table[[rows[word] for word in words if word in rows]]))
    counted[~has_own] = Ridge(1.0).fit(small[has_own], counted[has_own]).predict(small[~has_own])
    taught = centred(workspace.encoded("words-mpnet", words[:_TAUGHT], encode_with_teacher))
    known = np.hstack([small, counted])
    guessed = Ridge(1.0).fit(known[:_TAUGHT], taught).predict(known[_TAUGHT:])
    return words, small, np.hstack([np.vstack([taught, guessed]), counted])


def sense_parts(workspace: Workspace, lexicon: Lexicon, words: list[str], static: Floats) -> Floats:
    count = int((lexicon.pos != ord("r")).sum())
    texts = [
        f"{', '.join(lexicon.lemmas(row)[:6])}: {lexicon.definitions[row]}" for row in range(count)
    ]
    glosses = centred(workspace.encoded("glosses-minilm", texts, shared_encoder().encode))
    rows = {word: row for row, word in enumerate(words)}
    examples = lexicon.store.strings("examples")
    bags = [
        [rows[base] for word in re.findall("[a-z]+", f"{text} {examples[row]}".lower())
         if (base := lemma(lexicon, word)) in rows]
        for row, text in enumerate(texts)
    ]  # fmt: skip
    rarity = np.arange(1, len(words) + 1, dtype=np.float32)
    bagged = centred(unit(averaging(bags, len(words), rarity / (rarity + 400)) @ static))
    # mpnet reads only the senses that have rivals among common words; regression gives the rest.
    rivals = sorted(
        {
            s
            for word in words[:_RIVAL_WORDS]
            if len(senses := lexicon.synsets(word)) > 1
            for s in senses
        }
    )
    read = centred(
        workspace.encoded("glosses-mpnet", [texts[row] for row in rivals], encode_with_teacher)
    )
    known = np.hstack([glosses, bagged])
    taught = Ridge(1.0).fit(known[rivals], read).predict(known)
    taught[rivals] = read
    width = taught.shape[1]
    own = np.hstack(
        [glosses, unit(unit(taught) + 0.5 * bagged[:, :width]), unit(bagged[:, width:])]
    )
    profiles = own.copy()
    for symbols, weight in _RELATIVES.items():
        links = [[t for t in lexicon.linked(row, symbols) if t < count] for row in range(count)]
        profiles += weight * unit(averaging(links, count) @ own) * np.sqrt(3, dtype=np.float32)
    return unit(profiles)


def common_kinds(lexicon: Lexicon, words: Sequence[str]) -> Ints:
    """The hypernyms that the most common nouns fall under, in ascending order."""
    senses = np.array([synset for word in words for synset in lexicon.synsets(word)[:2]])
    counts = np.bincount(lexicon.store.ragged("ancestors").take(senses).values)
    return np.sort(np.argsort(-counts, kind="stable")[1 : _KINDS + 1]).astype(np.int32)


def main() -> None:
    workspace, lexicon = Workspace.from_arguments(__doc__), Lexicon.open()
    words, small, static = word_parts(workspace, lexicon)
    senses = sense_parts(workspace, lexicon, words, static)
    joint = unit(np.hstack([centred(small), static]))
    sample = np.vstack([joint[:_TAUGHT], senses[::6]])
    variances, axes = np.linalg.eigh(sample.T @ sample)
    # Partial whitening: the broadest components say more about style than about meaning.
    axes = axes[:, ::-1][:, :WORD_WIDTH] * variances[::-1][:WORD_WIDTH] ** -0.125
    narrow = unit(joint @ axes)
    bridge = Ridge(1.0).fit(small[5000:], narrow[5000:])
    order = np.argsort(words)
    arrays = {
        "words": Strings.of(words[row] for row in order),
        "word-ranks": order.astype(np.int32),
        "word-vectors": quantise(narrow[order]),
        "sense-vectors": quantise(senses @ axes[:, :SENSE_WIDTH]),
        "kinds": common_kinds(lexicon, words[:12_000]),
        "bridge": np.vstack([bridge.coef_.T, bridge.intercept_]).astype(np.float32),
    }
    sources = ["all-MiniLM-L6-v2", "all-mpnet-base-v2", "en_core_web_lg 3.8.0", "WordNet 3.0"]
    FORMAT.save(SHIPPED / "vectors", {"sources": sources}, arrays)


if __name__ == "__main__":
    main()
