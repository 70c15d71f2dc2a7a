"""The ways to score a word's senses, and the one way to choose among them."""

METHODS = ("context", "first-sense", "lesk", "fscl", "hscl", "iwsd", "pagerank")
TRAINED_METHODS = ("context", "fscl", "hscl", "iwsd", "pagerank")
# The terms of IWSD and PageRank that can be switched off.
TERMS = ("distribution", "dominance", "cooccurrence", "conceptual-distance", "graph-distance")
