"""Throws a roll's dice, and tells how one trial went."""
