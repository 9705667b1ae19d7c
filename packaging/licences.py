"""Gathers the licences of everything in the self-contained app."""

import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

HERE = Path(__file__).resolve().parent
_LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def gather(app):
    folder = app / "licences"
    folder.mkdir()
    shutil.copy(HERE.parent / "LICENSE", folder / "Tenzi-Lab.txt")
    shutil.copy(HERE / "third-party.txt", folder / "README.txt")
    for name in sorted({*requirements("tenzi-gui"), "pyinstaller"}):
        package = metadata.distribution(name)
        for file in package.files or ():
            if file.parts[0].endswith(".dist-info") and _LICENCE.search("/".join(file.parts[1:])):
                _copy(file.locate(), folder / package.name / "-".join(file.parts[1:]).removeprefix("licenses-"))
    python = [Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)]
    for source in (*(place / "LICENSE.txt" for place in python), Path("/usr/share/doc/python3/copyright")):
        _copy(source, folder / "Python" / source.name)
    for name in ("LGPL-3", "GPL-3"):
        _copy(Path("/usr/share/common-licenses") / name, folder / f"{name}.txt")
    for library in (app / "_internal").glob("lib*.so*"):
        if not library.is_symlink() and (owner := owning_package(library.name)):
            _copy(Path("/usr/share/doc") / owner / "copyright", folder / owner / "copyright")


def requirements(name):
    """The installed packages that this one needs, directly or not."""
    found = set()
    for line in metadata.requires(name) or ():
        needed = re.match(r"[\w.-]+", line)[0]
        if "extra" not in line.partition(";")[2] and any(metadata.distributions(name=needed)):
            found |= {needed, *requirements(needed)}
    return found


def owning_package(library):
    """The Debian package that holds a system library, if there is one."""
    if not shutil.which("dpkg-query"):
        return None
    pattern = f"*/lib/*-linux-gnu*/{library}"
    return subprocess.run(["dpkg-query", "--search", pattern], capture_output=True, text=True).stdout.partition(":")[0]


def _copy(source, target):
    if Path(source).is_file():
        target.parent.mkdir(exist_ok=True)
        shutil.copyfile(source, target)
