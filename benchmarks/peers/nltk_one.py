"""Prints one Wu-Palmer score."""

from nltk.corpus import wordnet

print(wordnet.synset("dog.n.01").wup_similarity(wordnet.synset("cat.n.01")))
