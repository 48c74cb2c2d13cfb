"""WordNet as arrays, similarity between its senses, and the spelling of words."""
