"""Reads the text in a turn's rows, and holds the turn to its limits."""

import contextlib
import functools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tenzi_gui.dnd.fields import read_bonus, read_damage
from tenzi_gui.dnd.plan import D20, AttackStep, Part, Plan, SaveStep, Step
from tenzi_gui.dnd.rows import MAX_ATTACKS, MAX_GRAZE, MAX_ROWS, Row, RowKind
from tenzi_gui.dnd.sizing import size_up
from tenzi_gui.dnd.target import MAX_AC, Target
from tenzi_gui.rolls.notation.errors import LooseWordsError
from tenzi_gui.rolls.notation.limits import MAX_DICE, MAX_SPAN
from tenzi_gui.text.errors import InputError, require_range


class RowError(InputError):
    """A refusal of one ``field`` of the row at ``index``. ``named`` is its text with any loose words made a name."""

    def __init__(self, message: str, index: int, field: str, named: str = "") -> None:
        super().__init__(message)
        self.index, self.field, self.named = index, field, named


def read_turn(rows: Sequence[Row], target: Target) -> tuple[Plan, list[str]]:
    """The plan of a turn, and notices on how it was read.

    Raises ``InputError`` for a turn that cannot be rolled, and a ``RowError`` if one field is to blame.
    """
    if len(rows) > MAX_ROWS:
        raise InputError(f"A turn can have at most {MAX_ROWS} lines, and this has {len(rows):,}.")
    if all(row.is_extra for row in rows):
        raise InputError("A turn needs at least one attack or saving throw.")
    steps: list[Step] = []
    extras: dict[RowKind, list[Part]] = {RowKind.FIRST_HIT: [], RowKind.FIRST_CRIT: []}
    notices: list[str] = []
    for index, row in enumerate(rows):
        blaming = functools.partial(_blaming, index, row.title if len(rows) > 1 else "")
        with blaming("damage"):
            damage = read_damage(row.damage, "The damage")
        notices += damage.notices
        if row.is_extra:
            extras[row.kind] += [replace(part, extra=row.title) for part in damage.parts]
            continue
        with blaming("times"):
            require_range("The number of attacks", row.times, 1, MAX_ATTACKS)
        step: Step
        if row.kind is RowKind.SAVE:
            bonus = read_bonus(target.save, "The save bonus")
            with blaming("dc"):
                require_range("The DC", row.dc, 0, MAX_AC)
            d20 = D20(row.advantage, row.disadvantage)
            step = SaveStep(row.title, bonus.roll, damage.parts, d20, row.dc, row.half)
        else:
            with blaming("bonus"):
                bonus = read_bonus(row.bonus, "The attack bonus")
            with blaming("options"):
                require_range("The lowest critical roll", row.crit, 2, 20)
                require_range("The damage of a graze", row.graze, 0, MAX_GRAZE)
            d20 = D20(row.advantage, row.disadvantage, row.elven, row.lucky)
            step = AttackStep(
                row.title, bonus.roll, damage.parts, d20, row.crit, row.graze, row.vex, row.savage, row.after_crit
            )
        notices += bonus.notices
        steps += [step] * row.times
    plan = Plan(
        tuple(steps),
        target.ac,
        tuple(extras[RowKind.FIRST_HIT]),
        tuple(extras[RowKind.FIRST_CRIT]),
        frozenset(target.resistant),
        frozenset(target.vulnerable),
        frozenset(target.immune),
    )
    _check_size(plan)
    return plan, list(dict.fromkeys((*notices, *_idle_parts(plan, target))))


@contextlib.contextmanager
def _blaming(index: int, title: str, field: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        message = f"Line {index + 1} ({title}). {error}" if title else str(error)
        raise RowError(message, index, field, error.named if isinstance(error, LooseWordsError) else "") from None


def _check_size(plan: Plan) -> None:
    if len(plan.steps) > MAX_ATTACKS:
        raise InputError(f"A turn can have at most {MAX_ATTACKS} attacks and saves, and this has {len(plan.steps)}.")
    size = size_up(plan)
    if size.dice > MAX_DICE:
        raise InputError(f"A turn can throw at most {MAX_DICE:,} dice, and this can throw about {size.dice:,.0f}.")
    if size.most_damage >= MAX_SPAN:
        raise InputError(f"A turn’s damage must stay below {MAX_SPAN:,}, and this can reach {size.most_damage:,.0f}.")


def _idle_parts(plan: Plan, target: Target) -> Iterator[str]:
    """Notices of whatever was asked for but can have no effect."""
    attacks = [step for step in plan.steps if isinstance(step, AttackStep)]
    if not attacks and (plan.first_hit or plan.first_crit):
        yield "Once-a-turn damage needs an attack that hits, and this turn has only saving throws."
    if attacks and attacks[0].after_crit:
        yield "The turn’s first attack waits for an earlier critical, so it is never made."
    if not any(attack.vex for attack in attacks) and any(one.d20.elven and not one.d20.advantage for one in attacks):
        yield "Elven Accuracy adds its die only to advantage. Turn on Advantage, or give an attack Vex."
    if target.defences and any(not part.damage_type for step in plan.steps for part in step.parts):
        yield "Damage with no type gets past the target’s defences. Add a type, as in 2d6+4 slashing."
