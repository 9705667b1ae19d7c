"""Tests of fit: whether results from real dice look like those of fair ones."""
