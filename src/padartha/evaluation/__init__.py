"""Scoring a tagger against sense-marked text."""
