"""Results from real dice: reading them as people keep them, and storing named sets."""
