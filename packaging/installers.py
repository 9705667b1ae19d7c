"""Wraps the self-contained app in an installer for Windows, or a disk image for macOS."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path, PureWindowsPath

from tenzi_gui import __version__

HERE = Path(__file__).resolve().parent


def windows(app, icons, work, destination):
    places = os.pathsep.join([os.environ["PATH"], os.path.expandvars(r"%ProgramFiles(x86)%\NSIS")])
    if not (makensis := shutil.which("makensis", path=places)):
        sys.exit("The installer needs NSIS. Install it with: winget install NSIS.NSIS")
    work.mkdir(parents=True, exist_ok=True)
    (work / "removals.nsh").write_text(removals(app), encoding="utf-8-sig")
    installer = destination / f"tenzi-lab-{__version__}-setup.exe"
    names = {
        "VERSION": __version__,
        "APP": app,
        "ICON": icons / "tenzi-lab.ico",
        "LICENCE": HERE.parent / "LICENSE",
        "REMOVALS": work / "removals.nsh",
        "OUTPUT": installer,
    }
    definitions = [f"-D{name}={value}" for name, value in names.items()]
    subprocess.run([makensis, "-V2", "-WX", *definitions, HERE / "windows" / "installer.nsi"], check=True)
    return installer


def removals(app):
    """NSIS commands that remove each of the app's files, and each of its folders once that is empty."""
    return "".join(
        f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{PureWindowsPath(path.relative_to(app))}"\n'
        for path in sorted(app.rglob("*"), reverse=True)
    )


def macos(bundle, licences, work, destination):
    """The licences lie beside the app, since adding them to it would break its signature."""
    shutil.copytree(bundle, work / bundle.name, symlinks=True)
    shutil.copytree(licences, work / "Licences")
    (work / "Applications").symlink_to("/Applications")
    image = destination / f"tenzi-lab-{__version__}-{platform.machine()}.dmg"
    subprocess.run(
        ["hdiutil", "create", "-volname", "Tenzi Lab", "-srcfolder", work, "-format", "UDZO", image], check=True
    )
    return image
