"""Photographing cards, and checking what was read before it counts."""
