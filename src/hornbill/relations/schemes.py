"""The shipped schemes' relations in plain words. H is the head, and M the modifier."""

OPAQUE = "LEXICALIZED"
ADJECTIVAL = "ADJ-LIKE_NOUN"
OBJECTIVE = "OBJECTIVE"
# In these, H is never "for" M.
NOT_PURPOSES = (
    ADJECTIVAL, "EQUATIVE", "MEANS", "PARTIAL_ATTRIBUTE_TRANSFER", "SUBSTANCE-MATERIAL-INGREDIENT"
)  # fmt: skip

# Tratz (2011). His groups leave out three relations, which are placed by their meaning.
_TRATZ = {
    "attribute": {
        ADJECTIVAL: "M describes H, as an adjective would",
        "EQUATIVE": "the same thing is both M and H",
        "PARTIAL_ATTRIBUTE_TRANSFER": "H is like M in some way",
    },
    "causal": {
        "CREATOR-PROVIDER-CAUSE_OF": "M makes, provides or causes H",
        "JUSTIFICATION": "M is the grounds for H",
        "MEANS": "H works or is done by means of M",
        "SUBJECT": "H is what M does or undergoes",
    },
    "cause": {"EXPERIENCER-OF-EXPERIENCE": "M feels or experiences H"},
    "complement": {
        "RELATIONAL-NOUN-COMPLEMENT": "H is an aspect or property of M",
        "WHOLE+ATTRIBUTE&FEATURE&QUALITY_VALUE_IS_CHARACTERISTIC_OF": (
            "H is of the sort that is typical of M"
        ),
    },
    "containment": {
        "AMOUNT-OF": "H is the amount of M",
        "CONTAIN": "H holds or contains M",
        "PART&MEMBER_OF_COLLECTION&CONFIG&SERIES": "H is a group or series made up of M",
        "SUBSTANCE-MATERIAL-INGREDIENT": "H is made of or from M",
        "VARIETY&GENUS_OF": "H is a kind or breed of M",
    },
    "loc_part_whole": {
        "LOCATION": "H is in, at or from M",
        "WHOLE+PART_OR_MEMBER_OF": "H is a part or member of M",
    },
    "objective": {OBJECTIVE: "H acts on M, or is something done to M"},
    "other": {
        OPAQUE: "a fixed expression, whose meaning does not follow from M and H",
        "MEASURE": "M is a unit that measures H",
        "OTHER": "H has to do with M, in a way that no other relation covers",
        "PERSONAL_NAME": "M and H are a person's names",
        "PERSONAL_TITLE": "M is the title of the person H",
    },
    "owner_emp_use": {
        "EMPLOYER": "H works for M",
        "OWNER-USER": "M owns or uses H",
        "USER_RECIPIENT": "H is meant for M to use or receive",
    },
    "purpose": {
        "CREATE-PROVIDE-GENERATE-SELL": "H makes, provides or sells M",
        "MITIGATE&OPPOSE": "H prevents, fights or relieves M",
        "OBTAIN&ACCESS&SEEK": "H serves to get or reach M",
        "ORGANIZE&SUPERVISE&AUTHORITY": "H is in charge of M",
        "PERFORM&ENGAGE_IN": "H does M, or is used in doing it",
        "PURPOSE": "H is for handling, moving or working on M",
    },
    "time": {"TIME-OF1": "H happens or exists at the time M", "TIME-OF2": "H is the time of M"},
    "topical": {
        "TOPIC": "H is about M",
        "TOPIC_OF_COGNITION&EMOTION": "H is a thought or feeling about M, or someone who has it",
        "TOPIC_OF_EXPERT": "H is an expert on M",
    },
}
# Ó Séaghdha and Copestake (2007). These relations hold in either direction.
_OSEAGHDHA = {
    "BE": "H is M, is made of it or is like it",
    "HAVE": "one of M and H has the other, as a possession, part, property or member",
    "IN": "one of M and H is the place or time of the other",
    "ACTOR": "M and H belong to one event, led by a person, animal or organisation",
    "INST": "M and H belong to one event, led by a thing or tool",
    "ABOUT": "H is about M, or M about H",
}

SCHEMES: dict[str, dict[str, tuple[str, str]]] = {
    "tratz": {
        label: (group, text) for group, texts in _TRATZ.items() for label, text in texts.items()
    },
    "oseaghdha": {label: (label, text) for label, text in _OSEAGHDHA.items()},
}


def described(labels: list[str]) -> list[tuple[str | None, str | None]]:
    """Each label's group and description, if all of them belong to one known scheme."""
    scheme = next((one for one in SCHEMES.values() if one.keys() >= set(labels)), {})
    return [scheme.get(label, (None, None)) for label in labels]
