"""Finds out why Qt would fail to start, since Qt itself aborts, and often blames the wrong library."""

import ctypes
import importlib.util
import os
import re
import sys
from pathlib import Path

_ODD_PACKAGE_NAMES = {"libglib-2.0.so.0": "libglib2.0-0", "libgthread-2.0.so.0": "libglib2.0-0"}


def problem() -> str:
    """What is wrong and what to do about it; nothing if all is well."""
    if sys.platform != "linux":
        return ""
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    wayland = bool(os.environ.get("WAYLAND_DISPLAY"))
    if platform in ("", "xcb") and not (wayland or os.environ.get("DISPLAY")):
        return no_display("There is no display to open the window on.")
    spec = importlib.util.find_spec("PySide6")
    qt = Path(next(iter(spec.submodule_search_locations or ()), "")) / "Qt" if spec else Path()
    needs_x11 = platform == "xcb" or not (platform or wayland)
    for library in (qt / "lib/libQt6Gui.so.6", *[qt / "plugins/platforms/libqxcb.so"] * needs_x11):
        try:
            if library.exists():
                ctypes.CDLL(str(library))
        except OSError as error:
            return missing_library(str(error.__cause__ or error))  # PyInstaller wraps the loader's own error.
    return ""


def no_display(cause: str) -> str:
    return f"{cause} Start it from a desktop, or use the `tenzi` command, which needs no display."


def missing_library(error: str) -> str:
    found = re.match(r"(lib[\w.+-]+)\.so\.(\d+)", error)
    if not found:
        return f"A system library could not be loaded: {error}"
    name = found[1].lower()
    package = _ODD_PACKAGE_NAMES.get(found[0], f"{name}{'-' * name[-1].isdigit()}{found[2]}")
    return (
        f"The system library {found[0]} is missing. On Debian or Ubuntu, run: sudo apt install {package}\n"
        "Elsewhere, install the package that provides it."
    )
