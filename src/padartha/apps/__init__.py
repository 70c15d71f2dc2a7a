"""Ways in: the command line, the server and the spaCy component. All are thin."""
