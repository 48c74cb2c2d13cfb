"""Where WordNet, the encoder and the parser come from."""
