"""Gold tables, protocols and metrics."""
