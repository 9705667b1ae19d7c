"""Turns of attacks and saving throws, their targets, fights and death saves."""
