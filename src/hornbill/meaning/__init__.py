"""What follows from senses and relation: paraphrases, transparency, vectors, families."""
