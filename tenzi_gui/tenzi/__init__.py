"""Tenzi and its variants: rules, simulation, exact odds, races and advice."""
