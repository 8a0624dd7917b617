"""Cards, how they are written, and how hands score for high and for low."""
