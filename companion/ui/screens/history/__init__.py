"""Evenings, games, players, sharing and backups."""
