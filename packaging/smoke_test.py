"""Checks a built or installed app from outside the checkout: smoke_test.py FOLDER-WITH-ITS-COMMANDS

It runs each command. On an X display with xdotool it rolls on both pages; elsewhere it checks that the window
stays up. Where there is Weston, it also opens the window under Wayland.
"""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

FIXTURES = Path(__file__).resolve().parents[1] / "tests" / "fixtures"


def wait_for(what, found, app):
    deadline = time.monotonic() + 60
    while not (result := found()):
        assert app.poll() is None, f"The app ended while waiting for {what}: {app.stderr.read()}"
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.2)
    return result


def xdotool(*words):
    return subprocess.run(["xdotool", *words], capture_output=True, text=True).stdout.split()


def roll_on_both_pages(app, home):
    def stored(name, key):
        path = home / f"{name}.json"
        return json.loads(path.read_text()).get(key, []) if path.exists() else []

    def rolled_with_exact_odds():
        xdotool("key", "Return")
        return any(roll["label"] == "100d20kh50" and roll["luck"] for roll in stored("library", "history"))

    def played():
        xdotool("key", "space")
        return stored("library", "games")

    window = wait_for("the window", lambda: xdotool("search", "--onlyvisible", "--name", "^Tenzi Lab$"), app)[0]
    xdotool("windowfocus", "--sync", window)
    wait_for("a game of Threezi", played, app)
    xdotool("key", "ctrl+l")
    xdotool("type", "100d20kh50")
    wait_for("a roll with its exact odds", rolled_with_exact_odds, app)
    xdotool("key", "ctrl+1", "ctrl+q")
    assert app.wait(20) == 0


def write_spreadsheet(path, results):
    """The least that makes an ods file of one column."""
    office, table = (f"urn:oasis:names:tc:opendocument:xmlns:{name}:1.0" for name in ("office", "table"))
    cell = '<table:table-row><table:table-cell office:value-type="float" office:value="{}"/></table:table-row>'
    content = (
        f'<office:document-content xmlns:office="{office}" xmlns:table="{table}"><office:body><office:spreadsheet>'
        f'<table:table table:name="Rolls">{"".join(map(cell.format, results))}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", content)


def try_terminal(tenzi, home):
    def printed(*arguments):
        environment = os.environ | {"TENZI_HOME": str(home)}
        return subprocess.check_output([tenzi, *arguments], cwd=home, env=environment, timeout=120)

    def result(*arguments):
        return json.loads(printed(*arguments, "--json"))["results"][0]

    assert b"C kernel" in printed("--version")
    assert result("odds", "1000d6", "--trials", "100")["exact"]["mean"] == "3500"
    assert result("game", "--trials", "100000")["simulated"]["trials"] == 100_000
    assert result("turn", "+5 to hit, 1d8+3", "--ac", "15")["exact"]["mean"] == "87/20"
    assert result("game", "--goal", "AAABB", "--trials", "1000")["simulated"]["trials"] == 1000
    assert result("until", "d6", "all")["exact"]["mean"] == "147/10"
    assert b"d20" in printed("odds", "d20")
    for saved in FIXTURES.glob("format-1/*.tenzi"):  # Each kind of run is imported by name.
        assert result("show", saved)["simulated"]["trials"]
    faces = [1, 2, 3, 4, 5, 6] * 10
    (home / "rolls.csv").write_text("Name;Résultat\n" + "".join(f"Zoë;{face}\n" for face in faces), encoding="cp1252")
    write_spreadsheet(home / "rolls.ods", faces)
    for name in ("rolls.csv", "rolls.ods"):
        assert result("check", name, "--roll", "d6")["observed"]["trials"] == len(faces)


@contextlib.contextmanager
def running(command, environment, folder):
    with subprocess.Popen(command, stderr=subprocess.PIPE, cwd=folder, env=environment, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def try_window(program, home, environment):
    home.mkdir()
    rules = {"dice": 3, "sides": 4, "strategy": "stick", "splitzi": False}
    settings = {"format": "tenzi-lab-settings", "version": 1, "mode": "Play", "rules": rules}
    settings["lineup"] = {"seats": [{"key": "A", "helped": True}]}  # So that one key plays the whole game.
    (home / "settings.json").write_text(json.dumps(settings))
    with running([program], environment | {"TENZI_HOME": str(home)}, home) as app:
        if environment.get("DISPLAY") and shutil.which("xdotool"):
            roll_on_both_pages(app, home)
            assert not (complaints := app.stderr.read()), complaints
        else:
            wait_for("its settings", lambda: "geometry" in (home / "settings.json").read_text(encoding="utf-8"), app)
            time.sleep(2)
            assert app.poll() is None, app.stderr.read()
    assert not (home / "errors.log").exists(), (home / "errors.log").read_text()


def try_wayland(program, folder):
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    environment |= {"XDG_RUNTIME_DIR": str(folder), "QT_QPA_PLATFORM": "wayland"}
    weston = ["weston", "--backend=headless-backend.so", "--socket=tenzi", f"--log={folder / 'weston.log'}"]
    with running(weston, environment, folder) as compositor:
        wait_for("Weston", (folder / "tenzi").exists, compositor)
        try_window(program, folder / "wayland", environment | {"WAYLAND_DISPLAY": "tenzi"})


def main():
    programs = Path(sys.argv[1]).absolute()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        try_terminal(programs / "tenzi", folder)
        try_window(programs / "tenzi-gui", folder / "window", dict(os.environ))
        if shutil.which("weston"):
            try_wayland(programs / "tenzi-gui", folder)
    print(f"The app in {sys.argv[1]} works.")


if __name__ == "__main__":
    main()
