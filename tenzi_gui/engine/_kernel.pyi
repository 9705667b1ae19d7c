import numpy as np
from numpy.typing import NDArray

State = NDArray[np.uint64]

def throw(state: State, packing: tuple[int, int, int], faces: NDArray[np.uint8], /) -> None:
    """Fill ``faces``, and advance the generator's ``state``. The packing is (sides, dice per word, limit)."""

def play(
    state: State,
    packing: tuple[int, int, int],
    rules: tuple[int, bool, bool, bool],
    watched: NDArray[np.uint32],
    first_roll: NDArray[np.uint8],
    measures: NDArray[np.uint16],
    /,
) -> bytes:
    """Play one game of Tenzi for each place in ``first_roll``. The rules are (dice, Splitzi, fixed, switch).

    The rows of ``measures`` get the rolls, the dice thrown and the rolls of a single die. If it has a further row
    for each die, those get the milestones.

    Returns three 32-bit integers for each face of a watched game: its index in ``watched``, a line, and the face.
    Lines from 0 are the whole rolls, and line -1 - k is the k-th chased die.
    """

def count(values: NDArray[np.generic], width: int, signed: bool, /) -> tuple[int, bytes]:
    """The lowest of some values of one or two bytes, and a 64-bit count of each value from there to the highest."""

def walk(
    state: State,
    table: tuple[int, int, NDArray[np.uint8], NDArray[np.uint32], NDArray[np.int64]],
    watched: NDArray[np.bool_],
    places: NDArray[np.uint32],
    fields: NDArray[np.uint16],
    /,
) -> bytes | None:
    """Fill the ``places`` and ``fields`` of a ``Walks``. The table is (end, most deals, columns, moves, gains).

    ``watched`` marks trials, or is empty. Returns three 32-bit integers for each byte that those were dealt: the
    trial, 0 and the byte. Returns None if a trial needs more than the most deals.
    """
