"""Gives freed memory back to the system. Left alone, glibc keeps the most that each of many heaps ever held."""

import ctypes
import platform

from PySide6.QtCore import QObject, QTimer

_M_ARENA_MAX = -8
_TRIM_MS = 5000


def keep_trimmed(owner: QObject) -> None:
    """For as long as the ``owner`` lives. Call it before any worker starts."""
    if platform.libc_ver()[0] != "glibc":
        return
    glibc, timer = ctypes.CDLL(None), QTimer(owner)
    glibc.mallopt(_M_ARENA_MAX, 1)
    timer.timeout.connect(lambda: glibc.malloc_trim(ctypes.c_size_t(0)))
    timer.start(_TRIM_MS)
