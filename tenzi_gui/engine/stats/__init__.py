"""What simulated and real results say: intervals, samples and tests of fit."""
