"""The sense methods by name."""

from collections.abc import Callable

from hornbill.corpus.index import StoredIndex
from hornbill.senses.category_builder import CategoryBuilder
from hornbill.senses.choice import SenseMethod
from hornbill.senses.first import FirstSense
from hornbill.senses.ranker import Ranker
from hornbill.senses.wu_palmer import WuPalmer

SENSE_METHODS: dict[str, Callable[[StoredIndex], SenseMethod]] = {
    "best": Ranker,
    "category-builder": CategoryBuilder,
    "wu-palmer": lambda index: WuPalmer(),
    "first": lambda index: FirstSense(),
}
