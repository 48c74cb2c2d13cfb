"""The kinds of context in which terms are counted.

A context is a `relation` and a `word`. An open compound is a term too, with its head's contexts.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np
import polars as pl

from hornbill.arrays import Ints, spans
from hornbill.corpus.syntax import Pairs, Syntax
from hornbill.corpus.tokens import Tokens

_SENTENCE_REACH = 20  # Nouns further apart than this are in a list or a table, not a sentence.
# These relations name a verb and its other argument, so word sketches leave them out.
CLAUSE_RELATIONS = ("subject_with_object", "object_with_subject")


class Contexts:
    """Each kind gives one row an occurrence: `term`, `relation`, `word` and `at`, a token."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.syntax = syntax = Syntax(tokens)
        self._words = syntax.words
        heads, modifiers = syntax.compounds
        singles = np.flatnonzero(syntax.is_term)
        compounds = self._words.gather(modifiers) + " " + self._words.gather(heads)
        self._at = np.concatenate([singles, heads])
        self._spellings = pl.concat([self._words.gather(singles), compounds])
        self._keys = self._spellings.str.replace_many([" ", "-"], [""])
        # Where each term starts, and each token's rows among the terms.
        lengths = self._words.str.count_matches(" ", literal=True).to_numpy().astype(np.int64)
        self._first = np.concatenate([syntax.starts[singles], syntax.starts[modifiers]])
        self._last = self._first + np.concatenate(
            [lengths[singles], heads - syntax.starts[modifiers]]
        )
        self._single, self._compound = np.full((2, len(tokens)), -1)
        self._single[singles] = np.arange(len(singles))
        self._compound[heads] = len(singles) + np.arange(len(heads))

    def terms(self) -> pl.DataFrame:
        return pl.DataFrame({"term": self._keys, "spelling": self._spellings})

    def dependency(self) -> pl.DataFrame:
        """Schackow et al.'s triple: the term's label, and its head as written with its tag."""
        tokens, heads = self.tokens, self.tokens.heads[self._at]
        relation = tokens.dep.series.gather(self._at) + " " + tokens.pos.series.gather(heads)
        return self._rows(np.arange(len(self._at)), relation, tokens.form.series.gather(heads))

    def frame(self) -> pl.DataFrame:
        """The words on either side: `her … in`."""
        forms = self.tokens.form.series.str.to_lowercase().append(pl.Series(["¶"]))
        edge = np.append(self.tokens.opens, True)
        after = np.minimum(self._last + 1, len(self.tokens))
        before = np.where(edge[self._first], -1, self._first - 1)
        after = np.where(edge[after], -1, after)
        return self._rows(np.arange(len(self._at)), forms.gather(before), forms.gather(after))

    def grammar(self) -> pl.DataFrame:
        """The relations of a word sketch, and a verb together with its other argument."""
        syntax, words = self.syntax, self._words
        governors, prepositions, nouns = syntax.prepositions
        marks = self.tokens.lemma.series.gather(prepositions)
        two_way: list[tuple[Pairs, str | pl.Series, str | pl.Series]] = [
            (syntax.subjects, "subject", "subject_of"),
            (syntax.objects, "object", "object_of"),
            (syntax.passive_subjects, "object", "object_of"),
            (syntax.adjectives, "adjective", "adjective_of"),
            (syntax.noun_modifiers, "modifier", "modifier_of"),
            (syntax.conjuncts, "and/or", "and/or"),
            ((governors, nouns), marks + " _", "_ " + marks),
        ]
        parts = []
        for (upper, lower), down, up in two_way:
            inner = isinstance(down, str) and down == "modifier"
            parts.append(self._of_tokens(upper, down, words.gather(lower), not inner))
            parts.append(self._of_tokens(lower, up, words.gather(upper)))
        verbs, subjects, objects = self._with(syntax.subjects, syntax.objects)
        for relation, term, other in zip(
            CLAUSE_RELATIONS, (subjects, objects), (objects, subjects), strict=True
        ):
            parts.append(
                self._of_tokens(term, relation, words.gather(verbs) + " " + words.gather(other))
            )
        return pl.concat(parts)

    def sentence(self) -> pl.DataFrame:
        """The other nouns and names of the sentence."""
        nouns = np.flatnonzero(self.syntax.is_term & self.syntax.is_noun)
        rows = np.flatnonzero(self.syntax.is_noun[self._at])
        sentences, places = self.tokens.sentences, np.searchsorted(nouns, self._at[rows])
        low, high = (
            np.searchsorted(sentences[nouns], sentences[self._at[rows]], side)
            for side in ("left", "right")
        )
        low, high = (
            np.maximum(low, places - _SENTENCE_REACH),
            np.minimum(high, places + _SENTENCE_REACH + 1),
        )
        rows, others = np.repeat(rows, high - low), nouns[spans(low, high - low)]
        keep = (others < self._first[rows]) | (others > self._last[rows])
        return self._rows(rows[keep], "", self._words.gather(others[keep]))

    def joins(self) -> pl.DataFrame:
        """What links a noun to a later one: `from`, `sell`, `live in`, `be make from`."""
        syntax, lemmas = self.syntax, self.tokens.lemma.series
        governors, prepositions, nouns = syntax.prepositions
        links = [(governors, lemmas.gather(prepositions), nouns)]
        for voice, subjects in self._voices.items():
            verbs, first, second = self._with(subjects, syntax.objects)
            links.append((first, voice + lemmas.gather(verbs), second))
            verbs, first, which = self._with(subjects, (governors, np.arange(len(nouns))))
            pattern = voice + lemmas.gather(verbs) + " " + lemmas.gather(prepositions[which])
            links.append((first, pattern, nouns[which]))
        parts = []
        for first, pattern, second in links:
            keep = syntax.is_common[first] & syntax.is_common[second]
            words = self._words.gather(second[keep])
            parts.append(self._of_tokens(first[keep], pattern.filter(keep), words, False))
        return pl.concat(parts)

    @cached_property
    def _voices(self) -> dict[str, Pairs]:
        """Verbs and their subjects, a clause's noun counting as one if the verb has no other."""
        syntax = self.syntax
        nouns, verbs = syntax.clauses
        free = ~np.isin(verbs, np.concatenate([syntax.subjects[0], syntax.passive_subjects[0]]))
        passive = self.tokens.tag.is_in("VBN")[verbs] & ~np.isin(verbs, syntax.objects[0])
        return {
            voice: (np.append(own[0], verbs[free & mask]), np.append(own[1], nouns[free & mask]))
            for voice, own, mask in (
                ("", syntax.subjects, ~passive),
                ("be ", syntax.passive_subjects, passive),
            )
        }

    def _with(self, subjects: Pairs, others: Pairs) -> tuple[Ints, Ints, Ints]:
        """Each verb of `others` that has a subject, that subject, and the other dependent."""
        subject_of = np.full(len(self.tokens), -1)
        subject_of[subjects[0]] = subjects[1]
        keep = subject_of[others[0]] >= 0
        return others[0][keep], subject_of[others[0][keep]], others[1][keep]

    def _of_tokens(
        self, tokens: Ints, relation: str | pl.Series, words: pl.Series, compounds: bool = True
    ) -> pl.DataFrame:
        which = np.flatnonzero((self._compound[tokens] >= 0) & compounds)
        rows = np.concatenate([self._single[tokens], self._compound[tokens[which]]])
        again = np.concatenate([np.arange(len(tokens)), which])
        return self._rows(
            rows,
            relation if isinstance(relation, str) else relation.gather(again),
            words.gather(again),
        )

    def _rows(self, rows: Ints, relation: str | pl.Series, words: pl.Series) -> pl.DataFrame:
        table = pl.DataFrame({"term": self._keys.gather(rows), "word": words, "at": self._at[rows]})
        return table.with_columns(relation=pl.lit(relation))


KINDS: dict[str, Callable[[Contexts], pl.DataFrame]] = {
    "dependency": Contexts.dependency,
    "frame": Contexts.frame,
    "grammar": Contexts.grammar,
    "sentence": Contexts.sentence,
    "joins": Contexts.joins,
}
