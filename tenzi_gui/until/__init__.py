"""Rolling until something happens."""
