"""How well `scan` finds the compounds of a treebank's gold trees, from its raw sentences."""

from collections import Counter
from pathlib import Path

import conllu

from hornbill.analysis import Analysis
from hornbill.corpus.blocks import Block
from hornbill.interpreter import Interpreter
from hornbill.scanning import Scanner
from training.links import treebank_part

Joins = Counter[tuple[int, str, str]]


def gold_joins(sentences: list[conllu.TokenList]) -> Joins:
    """Adjacent common nouns, of which the first is a `compound` dependent of the second."""
    return Counter(
        (line, first["form"].lower(), second["form"].lower())
        for line, sentence in enumerate(sentences)
        for words in [[token for token in sentence if isinstance(token["id"], int)]]
        for first, second in zip(words, words[1:], strict=False)
        if first["upos"] == second["upos"] == "NOUN"
        and (first["deprel"], first["head"]) == ("compound", second["id"])
    )


def adjacent_joins(analysis: Analysis) -> list[tuple[str, str]]:
    modifier, head = analysis.modifier, analysis.head
    if not (modifier and head):
        return []
    inner = [join for half in (modifier, head) if half.parts for join in adjacent_joins(half.parts)]
    return (
        inner if head.parts else [*inner, (modifier.word.replace("-", " ").split()[-1], head.word)]
    )


def found_joins(texts: list[str]) -> Joins:
    """Closed and hyphenated compounds are not two adjacent tokens in the trees, so are left out."""
    interpreter = Interpreter()
    rows, _ = Scanner(interpreter).scan(Block("", "text", "\n\n".join(texts)))
    analyses = interpreter.explain_many(rows["compound"], evidence=False)
    return Counter(
        ((line - 1) // 2, *join)
        for line, written, analysis in zip(rows["line"], rows["compound"], analyses, strict=True)
        for join in adjacent_joins(analysis)
        if " ".join(join) in written.lower()
    )


def finding_scores(treebank: Path) -> tuple[float, float, float, int]:
    """Precision, recall, F1 and the gold count. Scored on documents that were not trained on."""
    sentences = treebank_part(treebank, held_out=True)
    gold, found = gold_joins(sentences), found_joins([one.metadata["text"] for one in sentences])
    right = (gold & found).total()
    return (
        right / found.total(),
        right / gold.total(),
        2 * right / (found.total() + gold.total()),
        gold.total(),
    )
