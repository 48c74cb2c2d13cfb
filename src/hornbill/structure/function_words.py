"""Words that cannot be the noun of a compound, whatever noun senses WordNet gives them."""

PARTICLES = frozenset(
    """about above across after against along around at away before behind below between beyond by
    down for forth from in into of off on onto out over through to together under up upon with
    within without""".split()
)
GRAMMATICAL = frozenset(
    """an and are be been but either he her him his how if is its me my neither no nor not or our
    she than that the their them these they this those was we were what when where which who whom
    why you your ever""".split()
)
FUNCTION_WORDS = PARTICLES | GRAMMATICAL
# Bound forms that are written with a hyphen.
PREFIXES = frozenset("anti co de e ex inter intra mid multi neo non pre pro re semi un".split())
