"""The ``tenzi`` command."""
