"""The D&D page: Rolls and Attack."""
