"""What every screen stands on: the session, the routes, the theme and the host."""
