"""Exact odds of turns, fights and death saves. Nothing here reads the simulator."""
