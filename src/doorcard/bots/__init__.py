"""Players that decide from a `View` alone."""
