"""Changing a game that has begun."""
