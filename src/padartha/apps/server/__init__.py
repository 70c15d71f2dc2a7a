"""The review page and the HTTP API. Needs the `serve` extra."""
