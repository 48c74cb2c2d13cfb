"""The programs that hornbill is timed against. Each also runs as a script."""
