"""The values that are stored. Field names and defaults are the format: see docs/storage.md."""
