"""The hand sheet."""
