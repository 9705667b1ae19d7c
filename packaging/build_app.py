"""Builds the self-contained app in dist/, and from it this system's installer."""

import os
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import debian
import installers
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

ROOT = Path(__file__).resolve().parents[1]
BUILD, DIST = ROOT / "build", ROOT / "dist"
MOST_MEGABYTES = 220


def make_icons(folder):
    folder.mkdir(parents=True)
    for size in (*debian.ICON_SIZES, 1024):
        image = QImage(size, size, QImage.Format.Format_ARGB32)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            QSvgRenderer(str(ROOT / "resources/icon.svg")).render(painter)
        image.save(str(folder / f"{size}.png"))
    for suffix in ("ico", "icns"):
        Image.open(folder / "1024.png").save(folder / f"tenzi-lab.{suffix}")


def install_wheel():
    """PyInstaller cannot follow an editable install, and would sweep up the test tools. Returns the Python to use."""
    venv.create(BUILD / "venv", with_pip=True, symlinks=os.name != "nt")
    python = BUILD / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"
    pip = [python, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", DIST, ROOT], check=True)
    (wheel,) = DIST.glob("*.whl")
    with zipfile.ZipFile(wheel) as contents:
        if not any(name.endswith((".so", ".pyd")) for name in contents.namelist()):
            sys.exit(
                "The kernel could not be built. The app includes it, so install a C compiler and Python's headers."
            )
    options = ["--no-compile", "--prefer-binary", "--constraint", ROOT / "packaging/constraints.txt"]
    subprocess.run([*pip, "install", *options, wheel, "pyinstaller"], check=True)
    return python


def make_installer(app):
    if sys.platform == "win32":
        return installers.windows(app, BUILD / "icons", BUILD / "nsis", DIST)
    if sys.platform == "darwin":
        return installers.macos(DIST / "Tenzi Lab.app", app / "licences", BUILD / "dmg", DIST)
    return shutil.which("dpkg-deb") and debian.build(app, BUILD / "icons", BUILD / "deb", DIST)


def main():
    for folder in (BUILD, DIST):
        shutil.rmtree(folder, ignore_errors=True)
    make_icons(BUILD / "icons")
    python = install_wheel()
    options = ["--noconfirm", "--log-level", "WARN", "--distpath", DIST, "--workpath", BUILD / "pyinstaller"]
    subprocess.run(
        [python, "-m", "PyInstaller", *options, ROOT / "packaging/tenzi-lab.spec"], cwd=BUILD / "icons", check=True
    )
    app = DIST / "tenzi-lab"
    if sys.platform == "linux":  # Pymunk, and a Python built from source, carry megabytes of debugging data.
        patterns = ("libpython*", "python3*/lib-dynload/*", "pymunk/*.so", "tenzi_gui/engine/*.so")
        libraries = [path for pattern in patterns for path in (app / "_internal").glob(pattern)]
        subprocess.run(["strip", "--strip-debug", *libraries], check=True)
    subprocess.run([python, ROOT / "packaging/licences.py", app, BUILD / "bundled.txt"], check=True)
    megabytes = sum(path.lstat().st_size for path in app.rglob("*")) / 1e6
    print(f"Built {app.relative_to(ROOT)}: {megabytes:.0f} MB")
    if megabytes > MOST_MEGABYTES:
        sys.exit(f"The app should be under {MOST_MEGABYTES} MB.")
    if package := make_installer(app):
        print(f"Built {package.relative_to(ROOT)}: {package.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
