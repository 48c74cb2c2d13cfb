"""Mathematics on an index: Category Builder, analogies and word sketches."""
