"""Ways in: the command line, the server and the spaCy component. They hold no logic of their own."""
