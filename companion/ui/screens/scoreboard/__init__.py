"""The scoreboard, and its saved hands."""
