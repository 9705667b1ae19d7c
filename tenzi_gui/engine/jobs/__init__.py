"""The second process, which does long work within limits of time and memory."""
