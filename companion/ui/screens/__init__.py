"""A folder a feature, each with its own state. Screens hold no rule."""
