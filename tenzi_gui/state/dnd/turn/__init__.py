"""What Turn is doing."""
