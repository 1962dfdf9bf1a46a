"""Games out and in: backups and spreadsheets."""
