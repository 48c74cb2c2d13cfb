"""Readings of compounds whose words are not two ordinary nouns: *blackbird*, *vitamin D*."""

from hornbill.lexicon.morphology import present_participle
from hornbill.lexicon.wordnet import Lexicon


def set_readings(
    lexicon: Lexicon, modifier: str, head: str, modifier_pos: str, is_artifact: bool
) -> list[str]:
    """Empty where the learned paraphrases serve. `modifier_pos` is empty for a particle."""
    if len(head) == 1 or head.isdigit():
        return [f"{modifier} known as {head.upper()}"]
    if len(modifier) == 1:
        return [f"{head} known by the letter {modifier.upper()}"]
    if modifier_pos == "v":
        links = ("for", "used in") if is_artifact else ("involved in",)
        return [f"{head} {link} {present_participle(lexicon, modifier)}" for link in links]
    # An operating system is not a system that is operating.
    if modifier_pos == "n" or modifier.endswith("ing"):
        return []
    return [f"{head} that {'is' if modifier_pos else 'is or comes'} {modifier}"]
