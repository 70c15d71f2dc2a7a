"""Synsets, their words, categories and relations."""
