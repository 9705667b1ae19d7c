"""The D&D page: Rolls and Turn."""
