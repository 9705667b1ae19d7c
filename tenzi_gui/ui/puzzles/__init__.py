"""The Puzzles page, and the screens for a class."""
