"""Which sense each constituent has: one module for each method."""
