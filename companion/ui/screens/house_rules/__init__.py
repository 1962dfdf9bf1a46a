"""House rules: the list, and the editor."""
