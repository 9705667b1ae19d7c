"""The window. The only package that imports Qt."""

import os

# Thread pools for BLAS and for Qt's painting gain nothing at this size, and take cores from the simulation.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("QT_NO_GUI_THREADPOOL", "1")
os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"
