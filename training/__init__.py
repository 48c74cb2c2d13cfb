"""Scripts that rebuild every shipped file. See docs/training.md."""
