"""The codes of the `status` field. A code about one constituent starts with its role."""

from hornbill.structure.limits import MAX_CHARACTERS, MAX_WORDS

_OF_THE_WHOLE = {
    "empty": "The entry is empty.",
    "too_long": f"The entry has more than {MAX_WORDS} words or {MAX_CHARACTERS} characters.",
    "not_compound": "This is not a compound. If it is one, write its parts with a space between.",
    "not_modifier_head": "These words are not a modifier and a noun head, so there is no relation.",
    "missing_part": "Only one of the two constituents was given.",
    "split_differs": "The given parts were followed, but hornbill would have split it otherwise.",
    "malformed_row": "The row has a stray quote or more cells than the header, so check it.",
    "opaque": "The meaning does not follow from the parts.",
    "head_stands_for_owner": "The head names a part, and the compound names the part's owner.",
}
_OF_A_CONSTITUENT = {
    "unknown": "WordNet lacks the {role}, so it has no sense.",
    "not_noun": "The {role} is not a noun here.",
    "sense_may_be_missing": "WordNet probably lacks the sense that the {role} has here.",
    "no_evidence": "The method had nothing to go by for the {role}, so its first sense stands.",
    "little_evidence": "The corpus has too few uses of the compound to be sure of the {role}.",
    "compared_with_partner": (
        "WordNet lacks the compound, so the {role} was compared with the other word."
    ),
}
MEANINGS = _OF_THE_WHOLE | {
    f"{role}_{code}": meaning.format(role=role)
    for role in ("modifier", "head")
    for code, meaning in _OF_A_CONSTITUENT.items()
}


def status_of(flags: list[str] | tuple[str, ...]) -> str:
    return ";".join(flags) or "ok"


def meanings_of(status: str) -> list[str]:
    return [MEANINGS[code] for code in status.split(";") if code != "ok"]
