"""From forms to parts of speech, lemmas, entries and expressions."""
