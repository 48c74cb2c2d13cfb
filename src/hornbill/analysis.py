"""What hornbill says about a compound. The JSON output has the same shape."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Sense:
    synset: str
    sense_key: str
    gloss: str
    synonyms: tuple[str, ...]
    probability: float | None


@dataclass(frozen=True, slots=True)
class Constituent:
    word: str
    lemma: str
    transparency: float | None
    senses: tuple[Sense, ...]
    parts: Analysis | None = None
    """Its own analysis, if it is itself a compound."""

    @property
    def sense(self) -> Sense | None:
        """The likeliest sense."""
        return self.senses[0] if self.senses else None


@dataclass(frozen=True, slots=True)
class Relation:
    label: str
    group: str | None
    description: str | None
    probability: float | None


@dataclass(frozen=True, slots=True)
class Analysis:
    compound: str
    modifier: Constituent | None = None
    head: Constituent | None = None
    relations: tuple[Relation, ...] = ()
    paraphrases: tuple[str, ...] = ()
    transparency: float | None = None
    definition: str | None = None
    """WordNet's definition of the whole compound, if it has one."""
    bracketing: str | None = None
    evidence: tuple[str, ...] = ()
    status: str = "ok"

    @property
    def relation(self) -> Relation | None:
        """The likeliest relation."""
        return self.relations[0] if self.relations else None

    def to_dict(self) -> dict[str, Any]:
        return _plain(self)  # type: ignore[no-any-return]

    @classmethod
    def from_dict(cls, plain: Mapping[str, Any]) -> Analysis:
        """The inverse of `to_dict`, also after a trip through JSON."""

        def constituent(half: Mapping[str, Any]) -> Constituent:
            senses = tuple(
                Sense(**{**sense, "synonyms": tuple(sense["synonyms"])}) for sense in half["senses"]
            )
            return Constituent(
                **{
                    **half,
                    "senses": senses,
                    "parts": half["parts"] and cls.from_dict(half["parts"]),
                }
            )

        rebuilt = {
            **{role: plain[role] and constituent(plain[role]) for role in ("modifier", "head")},
            **{name: tuple(plain[name]) for name in ("paraphrases", "evidence")},
            "relations": tuple(Relation(**relation) for relation in plain["relations"]),
        }
        return cls(**{**plain, **rebuilt})


def _plain(value: Any) -> Any:
    """Like `dataclasses.asdict`, without the deep copies that make that several times slower."""
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Analysis | Constituent | Sense | Relation):
        return {name: _plain(getattr(value, name)) for name in value.__slots__}
    return value
