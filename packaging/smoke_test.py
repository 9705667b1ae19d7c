"""Checks a built or installed app from outside the checkout: smoke_test.py FOLDER-WITH-ITS-COMMANDS

On an X display with xdotool it rolls on both pages. Elsewhere it checks that the window stays up.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path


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
        xdotool("key", "a", "space")
        return stored("library", "games")

    window = wait_for("the window", lambda: xdotool("search", "--onlyvisible", "--name", "^Tenzi Lab$"), app)[0]
    xdotool("windowfocus", "--sync", window)
    wait_for("a game of Threezi", played, app)
    xdotool("key", "ctrl+l")
    xdotool("type", "100d20kh50")
    wait_for("a roll with its exact odds", rolled_with_exact_odds, app)
    xdotool("key", "ctrl+1", "ctrl+q")
    assert app.wait(20) == 0


def main():
    programs = Path(sys.argv[1]).absolute()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        home, options = Path(folder), {"cwd": folder, "env": os.environ | {"TENZI_HOME": folder}, "text": True}
        printed = subprocess.check_output(
            [programs / "tenzi", "odds", "1000d6", "--trials", "100", "--json"], **options
        )
        assert json.loads(printed)["results"][0]["exact"]["mean"] == "3500"

        rules = {"dice": 3, "sides": 4, "strategy": "stick", "splitzi": False}
        settings = {"format": "tenzi-lab-settings", "version": 1, "mode": "Play", "rules": rules}
        (home / "settings.json").write_text(json.dumps(settings))
        with subprocess.Popen([programs / "tenzi-gui"], stderr=subprocess.PIPE, **options) as app:
            try:
                if os.environ.get("DISPLAY") and shutil.which("xdotool"):
                    roll_on_both_pages(app, home)
                    assert not (complaints := app.stderr.read()), complaints
                else:
                    wait_for("its settings", lambda: "geometry" in (home / "settings.json").read_text(), app)
            finally:
                app.kill()
        assert not (home / "errors.log").exists(), (home / "errors.log").read_text()
    print(f"The app in {sys.argv[1]} works.")


if __name__ == "__main__":
    main()
