"""The named models: where they live, where their sources come from, and how each is built."""
