"""A mind-reading game for the terminal."""
