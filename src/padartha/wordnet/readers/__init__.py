"""One reader for each wordnet format. Each adds what a file holds to a `Draft`."""
