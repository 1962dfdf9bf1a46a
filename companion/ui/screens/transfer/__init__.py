"""From phone to phone: sending games and house rules, and receiving them or a backup."""
