"""Dice notation and attacks: parsing, simulation and exact odds."""
