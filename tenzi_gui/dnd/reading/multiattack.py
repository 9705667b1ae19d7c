"""Follows a stat block's Multiattack, which says how often each other action is made."""

import re
from dataclasses import replace

from tenzi_gui.dnd.reading.names import NUMBER, number_in
from tenzi_gui.dnd.rows import Row
from tenzi_gui.text.writing import listing


def follow_multiattack(text: str, rows: list[Row]) -> tuple[list[Row], str]:
    """The rows that it names, each as often as it says, or all of them once if that is not plain; and a notice."""
    sentences = text.split(". ")
    sentence = next((sentence for sentence in sentences if re.search(r"\battacks?\b", sentence)), sentences[0])
    if not re.search(r"\bor\b|\bcombination\b", sentence):
        times = [_times_made(row.name, sentence) for row in rows]
        made = [replace(row, times=number) for row, number in zip(rows, times, strict=True) if number]
        if made:
            notice = f"Multiattack is read as {listing(f'{row.times} × {row.title}' for row in made)}."
            if unused := [row.title for row, number in zip(rows, times, strict=True) if not number]:
                notice += f" Not in it, and left out: {listing(unused)}."
            return made, f"{notice} The rest of its text is not counted." if len(sentences) > 1 else notice
    return rows, "Multiattack could not be followed, so each action is made once. Set how often yourself."


def _times_made(name: str, sentence: str) -> int:
    """From "two with its claws", "two Rend attacks" or "uses Fire Breath"; 0 if the action is not named."""
    if not name:
        return 0
    stem = re.escape(name.removesuffix("s"))
    if found := re.search(
        rf"\b({NUMBER}) (?:(?:\w+ )?attacks?,? )?(?:(?:with|using) (?:\w+ )?)?{stem}", sentence, re.I
    ):
        return number_in(found[1])
    return 1 if re.search(rf"\buses (?:its )?{stem}", sentence, re.I) else 0
