"""What every game shares: fair dice, distributions, tallies and the threaded runner."""
