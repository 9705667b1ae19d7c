"""Reads the rows of a turn from typed lines and from monsters' stat blocks."""
