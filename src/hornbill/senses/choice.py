"""What every sense method answers with."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from hornbill.pairs import Pairs


@dataclass(slots=True)
class Choice:
    """One constituent's senses, best first, as entries of the lexicon."""

    entries: Sequence[int] = ()
    probabilities: Sequence[float] | None = None
    """None if the method's scores are not probabilities. The rest of 1 is a sense WordNet lacks."""
    synonym: str | None = None
    flags: tuple[str, ...] = ()
    evidence: list[str] = field(default_factory=list)


class SenseMethod(Protocol):
    def choose(self, pairs: Pairs, explain: bool = False) -> list[Choice]:
        """Two choices a pair: the modifier's, then the head's. Evidence is given if `explain`."""
