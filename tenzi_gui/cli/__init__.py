"""The ``tenzi`` command."""

import os

# Idle BLAS threads spin for a while after each use, on the cores that the simulation needs.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
