"""Saves the relation network's paraphrase outputs, with the tables that go with them."""

import numpy as np

from hornbill.arrays import Floats
from hornbill.network import WEIGHTS, Network
from hornbill.store import SHIPPED
from training.relation_tasks import TRATZ, Tasks, verb_of

# Here the head holds the verb already: consumption of coal, not consumption that burns coal.
_READ_WITH_OF = ("OBJECTIVE", "RELATIONAL-NOUN-COMPLEMENT", "AMOUNT-OF", "VARIETY&GENUS_OF")


def association(counts: Floats, prior_weight: float) -> Floats:
    """How much likelier each column is in each row than overall, as a logarithm."""
    overall = counts.sum(axis=0) / counts.sum()
    smoothed = (counts + prior_weight * overall) / (
        counts.sum(axis=1, keepdims=True) + prior_weight
    )
    ratios: Floats = np.log(smoothed / overall).astype(np.float32)
    return ratios


def corpus_patterns(links: list[str]) -> list[list[tuple[str, int]]]:
    """The index's patterns that attest each link: from head to modifier, and the other way."""
    forward, backward = [], []
    for column, link in enumerate(links):
        (first, *rest), verb = link.split(), verb_of(link)
        if verb == link:
            forward.append((link, column))
        elif first == "that":
            forward.append((" ".join([verb, *rest[1:]]), column))
        else:
            forward.append((" ".join(["be", verb, *rest]), column))
            backward += [(verb, column)] * (rest == ["by"])
    return [forward, backward]


def save_paraphraser(tasks: Tasks, network: Network) -> None:
    verbs, starts = np.unique([verb_of(link) for link in tasks.links], return_index=True)
    has_verb = np.array([verb_of(link) != link for link in tasks.links])
    agreement = 0.3 * association(np.sign(tasks.targets["tratz"]).T @ tasks.targets["link"], 30)
    agreement[np.isin(TRATZ, _READ_WITH_OF), tasks.links.index("of")] += 3
    arrays = {
        "link-scores": tasks.head(network, "link"),
        "form-scores": tasks.head(network, "form"),
        "link-forms": association(tasks.link_forms, 4),
        "agreement": agreement,
        # A bare preposition says little, and joins almost any two nouns somewhere in the corpus.
        "corpus-weights": np.where(has_verb, 0.8, 0.1).astype(np.float32),
        "verb-offsets": np.append(starts, len(tasks.links)),
    }
    arrays["link-scores"][-1] += 0.7 * has_verb
    about = {
        "links": tasks.links,
        "verbs": verbs.tolist(),
        "patterns": corpus_patterns(tasks.links),
    }
    WEIGHTS.save(SHIPPED / "paraphrases", about, arrays)
