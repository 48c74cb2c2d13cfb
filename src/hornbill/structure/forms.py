"""From what a user typed to a tree of constituents."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from hornbill.knowledge import Knowledge
from hornbill.lexicon.morphology import constituent_lemma
from hornbill.lexicon.spelling import fold, tidy
from hornbill.structure.bracketing import Bracketer
from hornbill.structure.function_words import FUNCTION_WORDS, GRAMMATICAL, PREFIXES
from hornbill.structure.limits import MAX_CHARACTERS, MAX_WORDS
from hornbill.structure.plurals import settle_plurals
from hornbill.structure.splitter import Splitter

_EDGE_MARKS = "\"'.,;:!?()[]*- "


class Query(NamedTuple):
    """A compound, its two parts, or both."""

    compound: str = ""
    modifier: str = ""
    head: str = ""
    context: str = ""

    @property
    def name(self) -> str:
        return self.compound or f"{self.modifier} {self.head}".strip()


class Node(NamedTuple):
    written: str
    lemma: str
    """What stands for it in a larger compound: itself if WordNet lists it, else its head."""
    parts: tuple[Node, Node] | None = None

    @property
    def bracketing(self) -> str:
        return (
            f"[{self.parts[0].bracketing} {self.parts[1].bracketing}]"
            if self.parts
            else self.written
        )


class Form(NamedTuple):
    node: Node | None
    flags: tuple[str, ...] = ()


class FormReader:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge, self._lexicon = knowledge, knowledge.lexicon
        self._splitter = Splitter(knowledge)
        self._bracketer = Bracketer(knowledge)
        self._leaf = lru_cache(maxsize=1 << 16)(self._new_leaf)

    def read(self, queries: Sequence[Query]) -> list[Form]:
        wholes = self._read_wholes([query.compound for query in queries])
        given = [
            at for at, query in enumerate(queries) if query.modifier.strip() or query.head.strip()
        ]
        halves = [[_words(half) for half in queries[at][1:3]] for at in given]
        sound = [pair for pair in halves if not any(map(_fault, pair))]
        nodes = iter(self._bracket([self._chain(words) for pair in sound for words in pair]))
        for at, pair in zip(given, halves, strict=True):
            has_whole = bool(queries[at].compound.strip())
            if fault := _fault(pair[0]) or _fault(pair[1]):
                wholes[at] = (
                    wholes[at]
                    if has_whole
                    else Form(None, ("missing_part" if fault == "empty" else fault,))
                )
                continue
            node, own = self._join(next(nodes), next(nodes)), wholes[at].node
            differs = has_whole and not (own and _lemmas(own) == _lemmas(node))
            wholes[at] = Form(
                node, _shape_flags([*pair[0], *pair[1]]) + ("split_differs",) * differs
            )
        return wholes

    def _read_wholes(self, texts: Sequence[str]) -> list[Form]:
        forms = [Form(None, ("not_compound",))] * len(texts)
        closed: dict[int, str] = {}
        chains: dict[int, list[Node]] = {}
        flags: dict[int, tuple[str, ...]] = {}
        for at, text in enumerate(texts):
            words = _words(text)
            if len(words) == 1 and "-" in words[0]:
                words = _hyphen_parts(words[0])
            if fault := _fault(words):
                forms[at] = Form(None, (fault,))
            elif len(words) == 1:
                closed[at] = words[0]
            elif len(words) > 2 and _shape_flags(words):
                forms[at] = Form(None, ("not_modifier_head",))
            else:
                chains[at], flags[at] = self._chain(words), _shape_flags(words)
        for at, node in zip(chains, self._bracket(list(chains.values())), strict=True):
            forms[at] = Form(node, flags[at])
        splits = self._splitter.split([fold(word) for word in closed.values()])
        for (at, word), split in zip(closed.items(), splits, strict=True):
            if split:
                cut = next(
                    end for end in range(1, len(word) + 1) if len(fold(word[:end])) >= split.at
                )
                words = [word[:cut], word[cut:]]
                shape = _shape_flags(words) or ("not_modifier_head",) * (not split.is_modifier_head)
                forms[at] = Form(self._join(*map(self._leaf, words)), shape)
        return forms

    def _chain(self, words: Sequence[str]) -> list[Node]:
        """A hyphen inside a longer compound is a bracket that the writer gave."""
        chain = []
        for word in words:
            if (
                "-" in word
                and len(parts := _hyphen_parts(word)) > 1
                and not _shape_flags(parts)
                and all(fold(part).isalpha() for part in parts)
            ):
                node = self._bracket([list(map(self._leaf, parts))])[0]
                chain.append(Node(word, node.lemma, node.parts))
            else:
                chain.append(self._leaf(word))
        return chain

    def _new_leaf(self, word: str) -> Node:
        return Node(word, constituent_lemma(self._lexicon, fold(word)))

    def _join(self, modifier: Node, head: Node) -> Node:
        lemmas = settle_plurals(self._knowledge, modifier.lemma, head.lemma)
        if lemmas != (modifier.lemma, head.lemma):
            modifier, head = modifier._replace(lemma=lemmas[0]), head._replace(lemma=lemmas[1])
        phrases = (f"{fold(modifier.written)} {head.lemma}", f"{modifier.lemma} {head.lemma}")
        lemma = next(filter(self._lexicon.entries, phrases), head.lemma)
        return Node(f"{modifier.written} {head.written}", lemma, (modifier, head))

    def _bracket(self, chains: list[list[Node]]) -> list[Node]:
        while long := [chain for chain in chains if len(chain) > 2]:
            lemmas = [[node.lemma.rpartition(" ")[2] for node in chain] for chain in long]
            for chain, at in zip(long, self._bracketer.next_joins(lemmas), strict=True):
                chain[at : at + 2] = [self._join(chain[at], chain[at + 1])]
        return [self._join(*chain) if chain[1:] else chain[0] for chain in chains]


def _words(text: str) -> list[str]:
    if len(text) > MAX_CHARACTERS and len(text.strip()) > MAX_CHARACTERS:
        return [text]
    plain = tidy(text)
    if plain.replace(" ", "").isalpha():
        return plain.split()
    if re.search(r"[,;(]", plain.strip(_EDGE_MARKS)):  # A list, or a word with a remark.
        return [plain]
    words = (re.sub(r" ?-+ ?", "-", plain) if "-" in plain else plain).split()
    trimmed = (
        word if word.endswith("s'") and word[0] != "'" else word.strip(_EDGE_MARKS)
        for word in words
    )
    return [word for word in trimmed if word]


def _hyphen_parts(word: str) -> list[str]:
    """Prefixes and numbers stay attached: `e-mail`, `IL-2`."""
    parts: list[str] = []
    for part in filter(None, word.split("-")):
        if parts and (parts[-1] in PREFIXES or part[0].isdigit()):
            parts[-1] += f"-{part}"
        else:
            parts.append(part)
    return parts


def _fault(words: Sequence[str]) -> str | None:
    if not words:
        return "empty"
    letters = "".join(words)
    if (
        len(letters) + len(words) - 1 > MAX_CHARACTERS
        or len(words) + letters.count("-") > MAX_WORDS
    ):
        return "too_long"
    if letters.isalpha() and letters.isascii():
        return None
    is_wordlike = all(re.fullmatch(r"[^\W_][\w'&.+#/-]*", word) for word in words)
    return None if is_wordlike and re.search("[a-z]", fold(" ".join(words))) else "not_compound"


def _shape_flags(words: Sequence[str]) -> tuple[str, ...]:
    """A particle may modify (*afterglow*), but no function word may follow (*knock off*)."""
    is_phrase = words[0] in GRAMMATICAL or not FUNCTION_WORDS.isdisjoint(words[1:])
    return ("not_modifier_head",) * is_phrase


def _lemmas(node: Node) -> list[str]:
    return [part.lemma for part in node.parts or ()]
