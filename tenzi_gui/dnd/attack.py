"""The set-ups of ``tenzi attack``, and of runs and builds saved by release 1: one kind of attack, or one save.

They run on the same code as turns. Each has an AC or a save bonus of its own, and its damage has no types.
"""

import contextlib
import functools
from dataclasses import dataclass, field
from enum import StrEnum

from tenzi_gui.dnd.fields import read_bonus, read_damage, read_roll, signed
from tenzi_gui.dnd.plan import D20, AttackStep, Part, Plan, SaveStep
from tenzi_gui.dnd.rows import MAX_ATTACKS, Row, RowKind
from tenzi_gui.dnd.sizing import heaviest
from tenzi_gui.dnd.target import MAX_AC
from tenzi_gui.dnd.turn import PlannedTurn
from tenzi_gui.rolls.notation import limits, tree
from tenzi_gui.rolls.notation.spelling import spelling
from tenzi_gui.rolls.notation.tree import Choice, Node, Number, Sum
from tenzi_gui.rolls.roll import effort_of
from tenzi_gui.text.errors import InputError, require_range
from tenzi_gui.text.writing import count


class Aim(StrEnum):
    NORMAL = "normal"
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"
    ELVEN = "elven"

    @property
    def words(self) -> str:
        return "Elven Accuracy" if self is Aim.ELVEN else self.value

    @property
    def d20(self) -> D20:
        return D20(self is Aim.ADVANTAGE, self is Aim.DISADVANTAGE, self is Aim.ELVEN)


_D20_ROLLS: dict[Aim, Node] = {
    Aim.NORMAL: tree.D20,
    Aim.ADVANTAGE: tree.best_of(tree.D20),
    Aim.DISADVANTAGE: tree.worst_of(tree.D20),
    Aim.ELVEN: tree.best_of(tree.D20, 3),
}


@dataclass(frozen=True)
class Attack(PlannedTurn):
    """``extra`` is added to the first hit of the turn. A natural ``crit`` or more is a critical."""

    bonus: str = "7"
    ac: int = 15
    damage: str = "2d6+4"
    attacks: int = 1
    crit: int = 20
    aim: Aim = Aim.NORMAL
    extra: str = ""
    name: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        require_range("AC", self.ac, 0, MAX_AC)
        require_range("The number of attacks", self.attacks, 1, MAX_ATTACKS)
        require_range("The lowest critical roll", self.crit, 2, 20)
        limits.check(self._everything_thrown())

    @functools.cached_property
    def plan(self) -> Plan:
        bonus = read_bonus(self.bonus, "The attack bonus").roll
        step = AttackStep("Attack", bonus, (Part(read_roll(self.damage, "The damage").node),), self.aim.d20, self.crit)
        extras = []
        if self.extra.strip():
            extras.append(Part(read_roll(self.extra, "The extra damage").node, extra="First hit"))
        return Plan((step,) * self.attacks, self.ac, tuple(extras))

    @property
    def rows(self) -> tuple[Row, ...]:
        d20 = self.aim.d20
        attacks = Row(
            damage=_for_a_row(self.damage),
            times=self.attacks,
            bonus=signed(self.bonus),
            advantage=d20.advantage,
            disadvantage=d20.disadvantage,
            elven=d20.elven,
            crit=self.crit,
        )
        return (attacks, Row(RowKind.FIRST_HIT, _for_a_row(self.extra))) if self.extra.strip() else (attacks,)

    @property
    def label(self) -> str:
        label = f"{signed(self.bonus)} for {self.damage.strip()}"
        if self.attacks > 1:
            label = f"{self.attacks} × {label}"
        if self.aim is not Aim.NORMAL:
            label += f", {self.aim.words.lower()}"
        return self.name or label

    @property
    def notices(self) -> list[str]:
        return _notices(self.bonus, self.damage, self.extra)

    def describe(self) -> str:
        clauses = [f"{count(self.attacks, 'attack')} at {signed(self.bonus)}{_with(self.aim)} against AC {self.ac}"]
        if self.crit < 20:
            clauses.append(f"critical on {self.crit}–20")
        clauses.append(f"for {self.damage.strip()}")
        if self.extra.strip():
            clauses.append(f"plus {self.extra.strip()} on the first hit")
        return f"{', '.join(clauses)}."

    @property
    def effort(self) -> float:
        return effort_of(self._everything_thrown())

    def _everything_thrown(self) -> Node:
        """The most that the turn can roll. Its exact shape sets the ``effort``, and so each seed's dice."""
        step = self.plan.steps[0]
        later = first = step.parts[0].roll
        for extra in self.plan.first_hit:
            first = Sum(((1, first), (1, extra.roll)))
        hits = [_never_negative(heaviest(first))] + [_never_negative(heaviest(later))] * (self.attacks - 1)
        if limits.check(Sum(tuple((1, _or_zero(hit)) for hit in hits))).span.high >= limits.MAX_SPAN:
            raise InputError(f"A turn's damage can span at most {limits.MAX_SPAN:,} values, from 0.")
        return Sum(tuple((1, roll) for hit in hits for roll in (_D20_ROLLS[self.aim], step.bonus, hit)))


@dataclass(frozen=True)
class Save(PlannedTurn):
    """The target rolls a d20 plus ``bonus`` against ``dc``."""

    bonus: str = "2"
    dc: int = 15
    damage: str = "8d6"
    half: bool = True
    aim: Aim = Aim.NORMAL
    name: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        require_range("The DC", self.dc, 0, MAX_AC)
        if self.aim is Aim.ELVEN:
            raise InputError("Elven Accuracy applies to attack rolls, not to saving throws.")
        limits.check(self._everything_thrown())

    @functools.cached_property
    def plan(self) -> Plan:
        damage = Part(read_roll(self.damage, "The damage").node)
        bonus = read_bonus(self.bonus, "The save bonus").roll
        return Plan((SaveStep("Save", bonus, (damage,), self.aim.d20, self.dc, self.half),))

    @property
    def rows(self) -> tuple[Row, ...]:
        d20 = self.aim.d20
        return (
            Row(
                RowKind.SAVE,
                _for_a_row(self.damage),
                dc=self.dc,
                half=self.half,
                advantage=d20.advantage,
                disadvantage=d20.disadvantage,
            ),
        )

    @property
    def label(self) -> str:
        return self.name or f"{self.damage.strip()}, DC {self.dc} save"

    @property
    def notices(self) -> list[str]:
        return _notices(self.bonus, self.damage)

    def describe(self) -> str:
        save = f"a {signed(self.bonus)} save{_with(self.aim)} at DC {self.dc}"
        return f"{self.damage.strip()} against {save}, {'half' if self.half else 'nothing'} on a success."

    @property
    def effort(self) -> float:
        return effort_of(self._everything_thrown())

    def _everything_thrown(self) -> Node:
        """Its exact shape sets the ``effort``, and so each seed's dice."""
        step = self.plan.steps[0]
        damage = _never_negative(step.parts[0].roll)
        if limits.check(damage).span.high >= limits.MAX_SPAN:
            raise InputError(f"The damage can span at most {limits.MAX_SPAN:,} values, from 0.")
        return Sum(((1, _D20_ROLLS[self.aim]), (1, step.bonus), (1, damage)))


def _for_a_row(damage: str) -> str:
    """The text as it is, unless a row would split it by type and so read it otherwise."""
    roll = read_roll(damage, "The damage").node
    with contextlib.suppress(InputError):
        if [part.roll for part in read_damage(damage, "The damage").parts] == [roll]:
            return damage
    return spelling(roll)


def _with(aim: Aim) -> str:
    return "" if aim is Aim.NORMAL else f" with {aim.words}"


def _or_zero(roll: Node) -> Node:
    return Choice((roll, Number(0)), range(1, 2))


def _never_negative(roll: Node) -> Node:
    return _or_zero(roll) if limits.check(roll).span.low < 0 else roll


def _notices(bonus: str, *damages: str) -> list[str]:
    notices = list(read_bonus(bonus, "The bonus").notices)
    for damage in filter(str.strip, damages):
        notices += read_roll(damage, "The damage").notices
    return notices
