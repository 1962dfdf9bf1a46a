"""A picture in, piles of cards out. Only `runtime` needs the model."""
