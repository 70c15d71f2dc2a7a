"""The default method: one log-linear score over priors, vectors, cues and collocations."""
