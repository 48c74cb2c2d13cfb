"""How the constituents relate: one module for each method."""
