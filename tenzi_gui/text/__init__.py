"""Numbers as people type and read them, and the error for input we refuse."""
