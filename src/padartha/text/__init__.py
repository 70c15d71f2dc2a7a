"""From characters to words, passages and look-up keys."""
