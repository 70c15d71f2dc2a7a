"""The Python call behind each command. These take names and paths, and find what they mean."""
