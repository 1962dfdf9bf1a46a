"""A club night, from the entry list to the prize-giving."""
