"""Results recorded from releases 1.0.0 and 1.1.0. If one changes, mend the code: the records are never made again."""

import hashlib
import json
import shlex

import pytest
from places import FIXTURES

from tenzi_gui.cli.commands import main
from tenzi_gui.engine.runner import run
from tenzi_gui.files import migrations, setups
from tenzi_gui.tenzi.match import Match

RECORDS = FIXTURES / "stream-1"
COUNTS = {
    name: (version, record)
    for version in (1, 2)
    for name, record in json.loads((RECORDS / f"counts-format-{version}.json").read_text()).items()
}
COMMANDS = json.loads((RECORDS / "commands.json").read_text())


def fingerprint(tally):
    return [tally.total, hashlib.sha256(json.dumps(sorted(tally.by_value().items())).encode()).hexdigest()[:12]]


@pytest.mark.parametrize("name", COUNTS)
def test_seed_1_gives_the_released_counts_past_the_largest_block(name):
    version, record = COUNTS[name]
    experiment = setups.decode(migrations.upgraded("run", {"setup": record["setup"], "measures": []}, version)["setup"])
    if "first_to" in record:
        experiment = Match(experiment, record["first_to"])
    snapshot = run(experiment, 1, record["trials"], threads=2)
    assert {key: fingerprint(snapshot.tally(key)) for key in record["measures"]} == record["measures"]


def assert_holds(printed, recorded):
    """Later releases may add fields to a result, but no outcomes. Decimals may differ in their last digits."""
    if isinstance(recorded, dict):
        for name, value in recorded.items():
            assert_holds(printed[name], value)
            if name in ("pmf", "counts") and isinstance(value, dict):
                assert printed[name].keys() == value.keys()
    elif isinstance(recorded, list):
        for pair in zip(printed, recorded, strict=True):
            assert_holds(*pair)
    elif printed != recorded:
        assert type(printed) is type(recorded)
        assert float(printed) == pytest.approx(float(recorded), rel=1e-12, abs=0)


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_prints_the_released_json(command, capfd):
    with pytest.raises(SystemExit) as ending:
        main([*shlex.split(command), "--json"])
    assert ending.value.code == 0
    assert_holds(json.loads(capfd.readouterr().out), COMMANDS[command])
