"""Reads the rows of a turn from typed lines and from monsters' stat blocks.

Start at ``lines``, which hands prose to ``stat_block``. That cuts it up for ``creature`` and ``action``.
Each uses only the words that fit a form that it knows, and hands back the others to be quoted.
"""
