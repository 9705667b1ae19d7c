"""``tenzi attack``."""

import click

from tenzi_gui.cli.options import OneOf, run_options
from tenzi_gui.cli.output import Output
from tenzi_gui.cli.report import Result
from tenzi_gui.dnd import short_form
from tenzi_gui.dnd.fields import read_bonus, read_roll
from tenzi_gui.dnd.short_form import D20Roll
from tenzi_gui.dnd.target import Target
from tenzi_gui.dnd.turn import Turn
from tenzi_gui.engine.experiment import Together
from tenzi_gui.engine.jobs.worker import exact_odds
from tenzi_gui.engine.series import Series
from tenzi_gui.rolls.roll import OUT_OF_REACH
from tenzi_gui.text.errors import InputError
from tenzi_gui.text.writing import percent


@click.command()
@click.option("--bonus", required=True, help="The attack bonus, such as 7 or 7+1d4; with --dc, the save bonus.")
@click.option("--damage", required=True, help="The damage of a hit, such as 2d6+4.")
@click.option("--ac", type=int, help="The target's armour class.")
@click.option("--attacks", default=1, help="Attacks in the turn.")
@click.option("--crit", default=20, help="The lowest natural roll that is a critical.")
@click.option("--roll", "aim", type=OneOf(D20Roll), default="normal", help="How the d20 is rolled.")
@click.option("--extra", default="", help="Extra damage on the turn's first hit.")
@click.option("--dc", type=int, help="Make it a saving throw against this DC.")
@click.option("--half/--no-half", default=True, help="Whether a successful save takes half damage.")
@click.option("--hp", type=int, help="Also print the chance to deal this much.")
@run_options
def attack(
    bonus: str,
    damage: str,
    ac: int | None,
    attacks: int,
    crit: int,
    aim: D20Roll,
    extra: str,
    dc: int | None,
    half: bool,
    hp: int | None,
    output: Output,
) -> None:
    """The damage of a turn of attacks, or of a saving throw."""
    if ac is not None and dc is None and half:
        rows, target = short_form.attack_rows(bonus, damage, attacks, crit, aim, extra), Target(ac)
    elif dc is not None and (ac, attacks, crit, extra) == (None, 1, 20, ""):
        rows, target = short_form.save_rows(dc, damage, half, aim), Target(save=short_form.for_a_row(bonus))
    else:
        raise InputError(
            "Give --ac for an attack, which takes --attacks, --crit and --extra; "
            "or --dc for a saving throw, which takes --no-half."
        )
    build = Turn(rows, target, short_form.label(rows[0], damage), short_form=True)
    notices = [*read_bonus(bonus, "The bonus").notices]
    for text in filter(str.strip, (damage, extra)):
        notices += read_roll(text, "The damage").notices
    exact, hits, criticals = exact_odds(build)
    run, timing = output.simulation.run(Together((build,)))
    series = Series(build.label, run.tallies[0], exact)
    notes = [build.describe()]
    if hits and criticals:
        hit, critical = (percent(float(counted.mean) / attacks, 2) for counted in (hits, criticals))
        notes.append(f"Chance to hit {hit}, to crit {critical}" if dc is None else f"Chance to fail the save {hit}")
    drop_notes, more_json = drop_chance(series, hp)
    if not exact:
        notices.append(OUT_OF_REACH)
    output.print([Result(series, "Damage", timing, [*notes, *drop_notes], notices, more_json=more_json)])


def drop_chance(damage: Series, hp: int | None) -> tuple[list[str], dict[str, object]]:
    """The chance of dealing ``hp`` damage in one turn, as lines for people and as fields for JSON."""
    if hp is None:
        return [], {}
    chance = damage.exact.at_least(hp) if damage.exact else None
    drop = {
        "hp": hp,
        "exact": None if chance is None else str(chance),
        "simulated": damage.share_reaching(hp) if damage.tally.trials else None,
    }
    notes = [] if chance is None else [f"Chance to drop {hp:,} hit points: {percent(float(chance), 4)}"]
    return notes, {"drop": drop}
