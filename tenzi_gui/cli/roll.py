"""``tenzi roll``."""

from collections.abc import Sequence

import click

from tenzi_gui.cli.options import DASHES_ALLOWED, output_options, seed_option
from tenzi_gui.cli.output import Output
from tenzi_gui.cli.terminal import say
from tenzi_gui.cli.typed_roll import read_roll, refuse_option
from tenzi_gui.engine.blocks import replay
from tenzi_gui.engine.experiment import Together
from tenzi_gui.files.csv_export import Cell
from tenzi_gui.rolls.notation.tree import is_check
from tenzi_gui.rolls.roll import Roll
from tenzi_gui.rolls.simulate.breakdown import RollBreakdown


@click.command(context_settings=DASHES_ALLOWED)
@click.argument("expression", metavar="EXPRESSION", nargs=-1, required=True)
@seed_option
@output_options
def roll(expression: Sequence[str], output: Output) -> None:
    """Roll once, such as 1d20+5 adv, and show every die."""
    for word in expression:
        refuse_option(word)
    typed = read_roll(" ".join(expression))
    seed = output.simulation.seed
    shown = replay(Together((typed,)), seed, 0)
    lines = _as_lines(typed, shown, seed)
    output.write(lambda: _fields(typed, shown, seed), _as_rows(typed, shown), typed.parsed.notices, lambda: say(*lines))


def _fields(roll: Roll, shown: RollBreakdown, seed: int) -> dict[str, object]:
    """A repeated roll gives its first result as any roll does, and then all its ``results``."""
    results = [{"total": result.total, "dice": _dice_of(result)} for result in shown.results or (shown,)]
    fields = {"label": roll.label, "notices": roll.parsed.notices, "seed": seed, **results[0]}
    return {**fields, "results": results} if shown.results else fields


def _dice_of(shown: RollBreakdown) -> list[dict[str, object]]:
    return [
        {"die": die.die.name, "face": die.face, "counts": die.counts, "replaced": die.replaced, "dropped": die.dropped}
        for die in shown.dice
    ]


def _as_rows(roll: Roll, shown: RollBreakdown) -> list[Sequence[Cell]]:
    rows = [(roll.label, result.dice_in_words(most=10_000), result.total) for result in shown.results or (shown,)]
    return [("label", "dice", "total"), *rows]


def _as_lines(roll: Roll, shown: RollBreakdown, seed: int) -> list[str]:
    lines = [f"{roll.label}: {roll.parsed.reading} (seed {seed})"]
    lines += [f"Notice: {notice}" for notice in roll.parsed.notices]
    if shown.results:
        lines += [f"{_working(result)}  = {_total(roll, result)}".strip() for result in shown.results]
        lines.append(f"Totals: {', '.join(map(str, shown.totals))}")
    else:
        lines += [_working(shown), f"Total: {_total(roll, shown)}"]
    return list(filter(None, lines))


def _working(shown: RollBreakdown) -> str:
    return "  ".join(filter(None, (shown.dice_in_words(most=100), shown.working)))


def _total(roll: Roll, shown: RollBreakdown) -> str:
    if is_check(roll.parsed.node):
        return f"{shown.total} ({'success' if shown.total else 'failure'})"
    return str(shown.total)
