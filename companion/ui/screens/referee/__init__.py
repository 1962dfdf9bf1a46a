"""The referee: may we close, and the other arguments at a table."""
