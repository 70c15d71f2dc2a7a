"""Making models better: from marked text, from raw text, and from other languages."""
