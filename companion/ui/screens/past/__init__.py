"""Results from before Meldbook: typed one at a time, or imported."""
