"""The screen for rolling until something happens."""
