"""What one method answered for each item of a gold table."""

from dataclasses import dataclass
from typing import Any

from hornbill.arrays import Array


@dataclass(frozen=True)
class Outcome:
    names: list[str]
    gold: list[str]
    predicted: list[str]
    right: Array
    scored: Array
    """False for items that the method had been trained on."""
    report: dict[str, Any]
