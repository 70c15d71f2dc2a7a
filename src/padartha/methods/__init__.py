"""The ways to score a word's senses, and the one way to choose among them."""

METHODS = ("context", "first-sense", "lesk", "fscl", "hscl", "iwsd", "pagerank")
