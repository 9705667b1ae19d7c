"""Throws many rounds of a long chain of rerolls or explosions at once.

A chain throws the same dice again, round after round, until one of them stops. Where stopping is rare, throwing each
round on its own is slow. This looks ahead in the stream for the rounds in which nothing stops, and gives exactly the
faces that ``Dice.throw`` would have given for each in turn.
"""

import functools

import numpy as np
from numpy.typing import NDArray

from tenzi_gui.engine.dice import Dice, Ints, Words, packing
from tenzi_gui.rolls.notation.tree import Die, Explode, Reroll

_FEWEST_ROUNDS = 6  # Looking ahead costs about as much as this many rounds.
_MOST_WORDS = 1 << 16


def quiet_rounds(dice: Dice, die: Die, modifier: Reroll | Explode, count: int) -> Ints:
    """Throws ``count`` dice for some rounds, perhaps none, in which they all go on.

    Returns one row for each round, with each face as its place on the die, from 0.
    """
    layout = packing(die.sides)
    stopping, words_to_a_stop = _stopping_words(die, modifier)
    needed = -(-count // layout.per_word)
    if needed * _FEWEST_ROUNDS > words_to_a_stop:
        return np.zeros((0, count), np.uint8)
    words = dice.peek(min(_MOST_WORDS, 2 * words_to_a_stop * _in_fours(needed) // needed))
    stops = stopping.take(words)
    words = words[: stops.argmax()] if stops.any() else words
    rejected_before = np.concatenate(([0], np.cumsum(words >= layout.limit)))
    starts, end = _round_starts(rejected_before, needed)
    dice.skip(end)
    if not starts:
        return np.zeros((0, count), np.uint8)
    accepted = _accepted(words, rejected_before, np.array(starts), np.full(len(starts), needed), layout.limit)
    digits = layout.unpack(accepted).reshape(layout.per_word, len(starts), needed)
    return digits.transpose(1, 0, 2).reshape(len(starts), -1)[:, :count]


@functools.lru_cache(maxsize=64)
def _stopping_words(die: Die, modifier: Reroll | Explode) -> tuple[NDArray[np.bool_], int]:
    """For each word, whether it holds a face that stops a chain; and about how many words there are to one."""
    layout = packing(die.sides)
    goes_on = modifier.matches(np.asarray(die.faces))
    stopping = np.zeros(1 << 16, bool)
    stopping[: layout.limit] = ~goes_on[layout.unpack(np.arange(layout.limit, dtype=np.uint16))].all(axis=0)
    return stopping, len(stopping) // int(np.count_nonzero(stopping))


def _in_fours(count: int) -> int:
    """How far drawing so many words moves the stream on."""
    return (count + 3) & ~3


def _round_starts(rejected_before: Ints, needed: int) -> tuple[list[int], int]:
    """Where each whole round begins, and where the last ends. A round goes on until no word of it is rejected."""
    rejected = rejected_before.data  # Quicker than the array, one item at a time.
    starts: list[int] = []
    end, length = 0, len(rejected_before) - 1
    while True:
        place, count = end, needed
        while count:
            if place + count > length:
                return starts, end
            place, count = place + ((count + 3) & ~3), rejected[place + count] - rejected[place]
        starts.append(end)
        end = place


def _accepted(words: Words, rejected_before: Ints, starts: Ints, counts: Ints, limit: int) -> Words:
    """The words of several draws, end to end, with each rejected one replaced from the words that follow its draw."""
    offsets = np.cumsum(counts) - counts
    drawn: Words = words[np.repeat(starts - offsets, counts) + np.arange(counts.sum())]
    rejected = rejected_before[starts + counts] - rejected_before[starts]
    if (again := rejected > 0).any():
        following = starts + ((counts + 3) & ~3)
        drawn[drawn >= limit] = _accepted(words, rejected_before, following[again], rejected[again], limit)
    return drawn
