"""Tenzi Lab: dice, simulated and solved exactly.

The public Python API is ``__version__`` alone. Programs use the ``tenzi`` command and its JSON.
"""

__all__ = ["__version__"]
__version__ = "1.0.0"
