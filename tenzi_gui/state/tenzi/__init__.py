"""What the Tenzi page is doing."""
