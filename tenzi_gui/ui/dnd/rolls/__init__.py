"""Rolls: any roll, thrown by hand or simulated."""
