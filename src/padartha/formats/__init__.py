"""Corpus formats. Each file holds one format's reader and writer."""

INPUT_FORMATS = ("text", "conllu", "cfilt", "semeval", "semcor")
OUTPUT_FORMATS = ("table", "tsv", "jsonl", "conllu", "cfilt", "keys", "html")
NO_SENSE = "none"  # a person's mark that no sense fits
