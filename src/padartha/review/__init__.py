"""Reviewing a corpus: keeping a person's answers, learning from them, and asking the next."""
