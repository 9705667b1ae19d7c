"""What is written to disk: saved runs, settings, the library and CSV."""
