"""The longest entry that is read as a compound. Real ones stay far below both limits."""

MAX_CHARACTERS = 200
MAX_WORDS = 10
