"""Plays a block of games for any goal. The simulator is told what to keep, and still throws every die.

Best play with no limit is a table for the walker. Other games, and those whose milestones are wanted, are played
roll by roll in NumPy.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tenzi_gui.engine.dice import Dice, Ints
from tenzi_gui.games.walker import walk
from tenzi_gui.tenzi import policy
from tenzi_gui.tenzi.rules import Rules, Strategy


@dataclass(frozen=True)
class GoalGames:
    """A played block: the values of its measures, and every face of each watched game, from 0.

    Where the walker played, the faces are ``renamed``: each is a place in the standard form of the dice so far.
    """

    values: list[Ints]
    seen: list[list[int]]
    renamed: bool = False


def is_walked(rules: Rules) -> bool:
    return rules.strategy is Strategy.BEST and not rules.within


def play(rules: Rules, dice: Dice, trials: int, watched: Sequence[int] = (), *, rolls_only: bool = False) -> GoalGames:
    """The values are the rolls, the dice set aside at first, the dice thrown, and the rolls of a single die.

    With a limit of rolls, whether the game was finished comes last.
    """
    if not is_walked(rules):
        return play_by_rolls(rules, dice, trials, watched)
    walks = walk(policy.best_play(rules).table, dice, trials, watched)
    return GoalGames([*walks.fields[: 1 if rolls_only else None]], walks.seen, renamed=True)


def play_by_rolls(
    rules: Rules, dice: Dice, trials: int, watched: Sequence[int] = (), *, milestones: bool = False
) -> GoalGames:
    """As ``play``. With ``milestones``, value k is instead the first roll that leaves no more than k dice loose."""
    rolls, first_roll, thrown, last_die, finished = np.zeros((5, trials), np.uint16)
    reached = np.zeros((rules.dice, trials if milestones else 0), np.uint16)
    seen: list[list[int]] = [[] for _ in watched]
    games, kept, loose = np.arange(trials), np.zeros((trials, rules.sides), np.uint8), np.full(trials, rules.dice)
    fewest = loose
    for roll in itertools.count(1):
        faces, ends = dice.throw(rules.sides, int(loose.sum())), loose.cumsum()
        for game, column, game_faces in zip(watched, games.searchsorted(watched), seen, strict=True):
            if column < len(games) and games[column] == game:
                game_faces += faces[ends[column] - loose[column] : ends[column]].tolist()
        rolls[games] = roll
        thrown[games] += loose.astype(np.uint16)
        last_die[games] += loose == 1
        if milestones:
            reached[:, games] += np.arange(rules.dice)[:, None] < fewest
        landed = np.bincount(np.arange(0, kept.size, rules.sides).repeat(loose) + faces, minlength=kept.size)
        left = None if rules.within is None else rules.within - roll
        kept = policy.keep(rules, kept, kept + landed.astype(np.uint8).reshape(kept.shape), left)
        loose = rules.dice - kept.sum(axis=1, dtype=np.intp)
        if roll == 1:
            first_roll[:] = rules.dice - loose
        finished[games] = loose == 0
        going = np.flatnonzero(loose)
        if left == 0 or not len(going):
            break
        games, kept, loose, fewest = games[going], kept[going], loose[going], np.minimum(fewest, loose)[going]
    values: list[Ints] = [rolls, first_roll, thrown, last_die, *([finished] if rules.within else [])]
    return GoalGames([*reached] if milestones else values, seen)
