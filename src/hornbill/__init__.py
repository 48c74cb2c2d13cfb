"""Says what an English noun compound means: each word's sense, and how the two relate."""

import importlib
from typing import TYPE_CHECKING, Any

from hornbill.errors import HornbillError
from hornbill.version import __version__

if TYPE_CHECKING:
    from hornbill.analysis import Analysis, Constituent, Relation, Sense
    from hornbill.distribution.index import Index
    from hornbill.evaluation.estimator import RelationClassifier
    from hornbill.evaluation.evaluate import evaluate
    from hornbill.evaluation.train import train
    from hornbill.families import family
    from hornbill.interpreter import Interpreter, explain
    from hornbill.lexicon.similarity import similarity, similarity_matrix
    from hornbill.resources.parser import parser_source
    from hornbill.scanning import scan
    from hornbill.tables.annotate import annotate
    from hornbill.vector_export import compound_vectors

# Names are imported on first use, so that the command starts quickly.
_HOMES = {
    "analysis": ("Analysis", "Constituent", "Relation", "Sense"),
    "distribution.index": ("Index",),
    "evaluation.evaluate": ("evaluate",),
    "evaluation.train": ("train",),
    "interpreter": ("Interpreter", "explain"),
    "lexicon.similarity": ("similarity", "similarity_matrix"),
    "vector_export": ("compound_vectors",),
    "families": ("family",),
    "evaluation.estimator": ("RelationClassifier",),
    "resources.parser": ("parser_source",),
    "scanning": ("scan",),
    "tables.annotate": ("annotate",),
}
__all__ = [
    "Analysis", "Constituent", "HornbillError", "Index", "Interpreter", "Relation",
    "RelationClassifier", "Sense", "__version__", "annotate", "compound_vectors", "evaluate",
    "explain", "family", "parser_source", "scan", "similarity", "similarity_matrix", "train",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            value = globals()[name] = getattr(importlib.import_module(f"hornbill.{module}"), name)
            return value
    raise AttributeError(f"module 'hornbill' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
