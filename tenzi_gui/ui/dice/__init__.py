"""Solids, their painting and their motion on the felt."""
