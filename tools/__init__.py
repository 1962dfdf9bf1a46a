"""What makes the product, and does not ship in it."""
