"""Race odds: simulated races between two to eight players."""
