"""From corpus files to an index: blocks, tokens, arcs, contexts, counts."""
