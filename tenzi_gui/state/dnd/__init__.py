"""What the D&D page is doing."""
