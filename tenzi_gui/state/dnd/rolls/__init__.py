"""What Rolls is doing."""
