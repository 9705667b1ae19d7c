"""Times Play's frames inside the real window, and prints the gaps between them as JSON."""

import json

from table_probe import Frames
from window_probe import wait

ROUNDS = 3


def measure(window):
    from tenzi_gui.tenzi.play.seating import Seating
    from tenzi_gui.tenzi.rules import Rules

    page = window.pages.show_mode("Play")
    play, frames = page.play, Frames(page.table, lambda: 0)

    def racing(dice):
        """Frames early in a race. The computers' paces differ, so that dice are always in the air."""
        seating = Seating(Rules(dice))
        for pace_ms in range(900, 1600, 100):
            seating = seating.with_new_seat(pace_ms)
        play.replace_seats(seating)
        wait(until=lambda: play.race_chances)
        play.press_main()
        wait(until=lambda: play.heat.now_ms > 0)
        play.press_main()
        return frames.gaps()

    gaps = {"ten": [], "hundred": []}
    for _ in range(ROUNDS):
        gaps["ten"] += racing(10)
        gaps["hundred"] += racing(100)
    return gaps


if __name__ == "__main__":
    from tenzi_gui.ui.shell import application

    app, window = application.start()
    wait(1.5)
    print(json.dumps(measure(window)), flush=True)
    window.close()
