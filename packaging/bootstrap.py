"""Sets up Tenzi Lab on first use, then runs it or one of its developer tasks. It needs only Python 3.11.

run [FILE]        open the window
test [OPTIONS]    run the tests; options go to pytest
check             lint, formatting, types and import contracts
benchmark [ROWS]  measure speed and memory
package           build the self-contained app, and this system's installer, in dist/
"""

import ctypes
import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import system_libraries

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
KERNEL = ROOT / "tenzi_gui" / "engine" / "_kernel.c"

TASKS = {
    "run": ("", [["tenzi-gui"]]),
    "test": ("test", [["python", "-m", "pytest", "--numprocesses", "auto", "--dist", "worksteal"]]),
    "check": ("check", [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]]),
    "benchmark": ("test", [["python", "tests/benchmarks/run.py"]]),
    "package": ("package", [["python", "packaging/build_app.py"]]),
}


def loads(library):
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_system_packages():
    missing = {library: package for library, package in system_libraries.PACKAGES.items() if not loads(library)}
    if not any(Path("/usr/share/fonts").rglob("*.[ot]t[fc]")):
        missing["a font"] = "fonts-dejavu-core"
    if not missing:
        return
    print(f"Qt needs these, which are missing: {', '.join(missing)}")
    if not shutil.which("apt-get"):
        print("Install the packages that provide them, with your system's package manager.")
        return
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    command = [*sudo, "apt-get", "install", "-y", "--no-install-recommends", *sorted(set(missing.values()))]
    if sudo and not (
        shutil.which("sudo") and sys.stdin.isatty() and input("Install them now? [y/N] ").lower().startswith("y")
    ):
        print(f"To install them, run: {' '.join(command)}")
        return
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    subprocess.run([*sudo, "apt-get", "update", "-qq"], env=environment)
    subprocess.run(command, env=environment, check=True)


def environment_works():
    """Upgrading Python leaves an environment whose interpreter is gone, or looks for its packages elsewhere."""
    try:
        return subprocess.run([BIN / "python", "-I", "-c", "import pip"], capture_output=True).returncode == 0
    except OSError:
        return False


def make_environment():
    if environment_works():
        return
    if VENV.exists():
        print("The .venv folder no longer works, as happens when Python is upgraded. Making it again.", flush=True)
    try:
        venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
    except (subprocess.CalledProcessError, SystemExit):
        sys.exit("Python cannot make a virtual environment. On Debian or Ubuntu, run: sudo apt install python3-venv")


def install_python_packages(extra):
    """Installs again whenever the requirements or the kernel have changed, or the checkout has moved."""
    sources = b"".join(path.read_bytes() for path in (ROOT / "pyproject.toml", CONSTRAINTS, KERNEL))
    wanted = hashlib.sha256(sources + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extra or 'app'}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing Tenzi Lab into .venv. This takes a minute or two, once.", flush=True)
    target = f".[{extra}]" if extra else "."
    pip = [BIN / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--prefer-binary"]
    subprocess.run([*pip, "--constraint", CONSTRAINTS, "--editable", target], cwd=ROOT, check=True)
    stamp.write_text(wanted)


def main():
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Tenzi Lab needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    task, *options = sys.argv[1:] or [""]
    if task not in TASKS:
        print(__doc__)
        sys.exit(0 if task in ("-h", "--help") else 2)
    extra, commands = TASKS[task]
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each job process would compile the app again.
    try:
        if sys.platform == "linux":
            install_system_packages()
        make_environment()
        install_python_packages(extra)
    except subprocess.CalledProcessError as error:
        sys.exit(f"Setting up failed; the messages above say why. The step was: {' '.join(map(str, error.cmd))}")
    for program, *arguments in commands:
        command = [str(BIN / program), *arguments, *options]
        if task == "run" and os.name != "nt":
            os.execv(command[0], command)
        if status := subprocess.run(command, cwd=None if task == "run" else ROOT).returncode:
            sys.exit(status)


if __name__ == "__main__":
    main()
