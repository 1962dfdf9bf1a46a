"""Wires a page up, and draws the screen that its address names."""
