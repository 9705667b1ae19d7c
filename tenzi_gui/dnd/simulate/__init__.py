"""Throws the dice of turns, fights and death saves. Nothing here reads the exact odds."""
