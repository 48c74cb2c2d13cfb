"""Plain readings of a compound: the head, a link such as *made from*, and the modifier."""

import re
from functools import cached_property

import numpy as np

from hornbill.arrays import Array, Floats, Ints, Ragged, softmax
from hornbill.corpus.index import StoredIndex
from hornbill.meaning.wording import FORMS, phrase
from hornbill.network import Layer, shipped_weights
from hornbill.pairs import HEAD, MODIFIER, Pairs
from hornbill.relations.schemes import NOT_PURPOSES, OBJECTIVE
from hornbill.relations.stored import shipped_classifier

_SAFE_SHARE = 0.3
# Below this share, the best verb was judged right for a third of a sample, and above it for most.
_DOUBTFUL_SHARE = 0.35
_SURE_RELATION = 0.9
_VAGUE_LINK = "having to do with"
_NOMINAL_ENDING = re.compile("(ment|ation|ion|ance|ing)$")


class Paraphraser:
    """Shares its hidden layer with the `tratz` model, whose relation it must agree with."""

    def __init__(self, index: StoredIndex) -> None:
        self._index = index
        self._store = store = shipped_weights("paraphrases")
        self._links: list[str] = store.about["links"]
        self._verbs = {verb: at for at, verb in enumerate(store.about["verbs"])}
        self._by_verb = Ragged(store["verb-offsets"], np.arange(len(self._links)))
        self._relation = shipped_classifier("tratz")
        self._allows_for = ~np.isin(self._relation.labels, NOT_PURPOSES)
        self._link_scores, self._form_scores = (
            Layer(store["link-scores"]),
            Layer(store["form-scores"]),
        )

    def paraphrase(
        self, pairs: Pairs, written: list[tuple[str, str]], is_artifact: Array, top: int
    ) -> list[list[str]]:
        """`is_artifact` says of each head whether it is a thing that people make."""
        hidden = pairs.shared(self._relation.activations)
        relations = pairs.shared(self._relation.scores).argmax(axis=1)
        scores = self._link_scores(hidden).astype(np.float32)
        scores += self._store["agreement"][relations]
        rows, links, uses = self._attested(pairs)
        scores[rows, links] += np.log1p(np.minimum(uses, 4)) * self._store["corpus-weights"][links]
        shares = softmax(scores)
        of, purpose = self._links.index("of"), self._links.index("for")
        # A thermometer is for meat, not of it. And where no verb is likely, a made thing is
        # most safely said to be for its modifier.
        is_tool = is_artifact & (relations == self._relation.labels.index(OBJECTIVE))
        shares[is_tool, of] = 0
        shares[is_artifact & self._allows_for[relations], purpose] += _SAFE_SHARE
        best, share = self._best_links(pairs, shares, top)
        form_scores = self._form_scores(hidden)
        forms = (form_scores[:, None] + self._store["link-forms"][best]).argmax(axis=2)
        lexicon = pairs.knowledge.lexicon
        readings = [
            [
                phrase(lexicon, head, self._links[link], modifier, FORMS[form])
                for link, form in zip(links, shapes, strict=True)
            ]
            for (modifier, head), links, shapes in zip(
                written, best.tolist(), forms.tolist(), strict=True
            )
        ]
        is_sure = self._relation.predict(pairs).scores.max(axis=1) >= _SURE_RELATION
        is_plain = np.isin(best[:, 0], [of, purpose])
        for at in np.flatnonzero((share < _DOUBTFUL_SHARE) & ~is_sure & ~is_plain).tolist():
            (modifier, head), listed = written[at], pairs.listed[at]
            vague = phrase(lexicon, head, _VAGUE_LINK, modifier, FORMS[form_scores[at].argmax()])
            readings[at].insert(0, lexicon.definitions[listed] if listed >= 0 else vague)
        return readings

    def _best_links(self, pairs: Pairs, shares: Floats, top: int) -> tuple[Ints, Floats]:
        """A link for each of the likeliest verbs, and the first verb's share.

        The links of one verb, such as *made of* and *made from*, vote together.
        """
        of_verb = np.add.reduceat(shares, self._by_verb.offsets[:-1], axis=1)
        echoed = np.array([self._echoed_verb(pair.head) for pair in pairs.pairs])
        of_verb[echoed >= 0, echoed[echoed >= 0]] = 0
        best, first_share = [], of_verb.max(axis=1)
        for _ in range(top):
            verbs = of_verb.argmax(axis=1)
            links = self._by_verb.take(verbs)
            order = np.lexsort((-shares[links.owners, links.values], links.owners))
            best.append(links.values[order[links.offsets[:-1]]])
            of_verb[np.arange(len(verbs)), verbs] = -1
        return np.column_stack(best), first_share

    def _echoed_verb(self, head: str) -> int:
        """The verb that would only repeat the head, as in *management that manages*, or -1."""
        stem = _NOMINAL_ENDING.sub("", head)
        return self._verbs.get(stem, self._verbs.get(f"{stem}e", -1))

    @cached_property
    def _links_by_pattern(self) -> list[tuple[Ints, Ints]]:
        """For each direction, the index's labels that match a link, and those links."""
        found = []
        for patterns in self._store.about["patterns"]:
            labels = self._index.labels.find_all([pattern for pattern, _ in patterns])
            found.append(
                (labels[labels >= 0], np.array([link for _, link in patterns], int)[labels >= 0])
            )
        return found

    def _attested(self, pairs: Pairs) -> tuple[Ints, Ints, Array]:
        """Rows, the links that join their two nouns in the corpus, and how often."""
        places: list[Ints] = [np.zeros(0, int)]
        uses: list[Array] = [np.zeros(0)]
        if "joins" in self._index.kinds:
            counts = self._index.counts("joins")
            contexts, joint = counts.by_term
            terms = self._index.term_rows(pairs.words)[pairs.places]
            words = self._index.labels.find_all(pairs.words)[pairs.places]
            patterns = zip((HEAD, MODIFIER), self._links_by_pattern, strict=True)
            for first, (labels, links) in patterns:
                cells = counts.cells_with_word(terms[:, first], words[:, 1 - first])
                used = counts.relations(contexts.values[cells.values])
                which, matched = np.nonzero(used[:, None] == labels)
                places.append(cells.owners[which] * len(self._links) + links[matched])
                uses.append(joint[cells.values[which]])
        distinct, same = np.unique(np.concatenate(places), return_inverse=True)
        rows, links = np.divmod(distinct, len(self._links))
        return rows, links, np.bincount(same, np.concatenate(uses))
