"""The sounds of dice that a person throws."""
