"""Files as teachers and players keep them. None is misread, and most need no question."""

import random
from collections import Counter

from tenzi_gui.files.expected_roll import ExpectedRoll, odds_of
from tenzi_gui.files.sheets.hints import Hints, Unclear
from tenzi_gui.files.sheets.reading import read_results
from tenzi_gui.files.sheets.sheets import sheets_in
from tenzi_gui.tenzi.rules import Rules
from tenzi_gui.text.errors import InputError

NAMES = "Ada Ben Cleo Dev Eli Faye Gus Hana Ivo June Kit Lara Milo Nia Omar Pia Rex Suki Tom Una Vic Wren Yara Zed"
PUPILS = NAMES.split()
TENZI = ExpectedRoll(game=Rules())


def table(header, *columns, between=",", end=""):
    rows = (between.join(map(str, row)) for row in zip(*columns, strict=False))
    return "\n".join([*filter(None, [header]), *rows]) + "\n" + end


def ordinary_files(seed):
    """Each file's name, roll and text, and the results that it holds."""
    rng = random.Random(seed)

    def d(sides, size):
        return [rng.randint(1, sides) for _ in range(size)]

    def games():
        odds = odds_of(TENZI)
        return rng.choices(odds.values.tolist(), odds.chances.tolist(), k=len(PUPILS))

    def counts(rolls, faces):
        return [rolls.count(face) for face in faces]

    def add(*columns):
        return [sum(row) for row in zip(*columns, strict=True)]

    up, six, twenty = range(1, 999), range(1, 7), range(1, 21)
    g, h, k = games(), games(), games()
    a, b, c, t, u = d(6, 60), d(6, 60), d(6, 60), d(20, 100), d(20, 100)
    dates = [f"2026-03-{1 + n // 8:02}" for n in range(100)]
    yield "register", TENZI, table("Last name,First name,Rolls needed", PUPILS[::-1], PUPILS, g), g
    yield "pupil ids", TENZI, table("Student ID,Name,Rolls", [40210 + 7 * n for n in up], PUPILS, g), g
    yield "timed", TENZI, table("Name,Rolls,Time (s)", PUPILS, g, [2 * n + rng.randint(0, 9) for n in g]), g
    yield "rounds", TENZI, table("Player,Round 1,Round 2,Round 3", PUPILS, g, h, k), g + h + k
    means = [round(total / 3, 1) for total in add(g, h, k)]
    yield "averages", TENZI, table("Name,1st go,2nd go,3rd go,Average", PUPILS, g, h, k, means), g + h + k
    yield "best", TENZI, table("Name,Try 1,Try 2,Best", PUPILS, g, h, map(min, g, h)), g + h
    yield "class mean", TENZI, table("Tenzi 8C\n\nPupil,Throws", PUPILS, g, end=f"\nMean,{sum(g) / 24:.2f}"), g
    yield "french", TENZI, table("Prénom;Nombre de lancers", PUPILS, g, between=";", end=f"Somme;{sum(g)}"), g
    yield "tables", TENZI, table("Table,Name,Rolls", [1 + n // 4 for n in range(24)], PUPILS, g), g
    yield "game log", TENZI, table("Game,Winner,Rolls", up, rng.choices(["Mum", "Dad", "Jo"], k=24), g), g
    seen = sorted(set(g))
    yield "board", TENZI, table("Number of rolls,Number of students", seen, counts(g, seen)), g
    yield "typed", TENZI, table("", PUPILS, g, between=" - "), g
    yield "colons", TENZI, table("Friday's games", PUPILS, g, between=": "), g
    yield "ages", TENZI, table("Name,Age,Rolls", PUPILS, rng.choices([11, 12], k=24), g), g
    yield "side notes", TENZI, table("Name,Rolls,,", PUPILS, g, [""] * 24, ["Lowest", min(g), *[""] * 22]), g
    stamps = [f"3/4/2026 10:{n:02}:00" for n in range(24)]
    yield "form", TENZI, table("Timestamp,Email Address,How many rolls?", stamps, [f"{n}@x.org" for n in PUPILS], g), g
    f = counts(a, six)
    yield "relative", "d6", table("Outcome,Frequency,Relative frequency", six, f, [f"{n / 60:.3f}" for n in f]), a
    marks = [" ".join(["||||/"] * (n // 5) + ["|" * (n % 5)]).strip() for n in f]
    yield "chart", "d6", table("Score,Tally,Frequency", six, marks, f, end="Total,,60"), a
    yield "fx", "d6", table("x,f,fx", six, f, [x * n for x, n in zip(six, f, strict=True)], end=f",60,{sum(a)}"), a
    yield "chi", "d6", table("Face,O,E,(O-E)^2/E", six, f, [10] * 6, [(n - 10) ** 2 / 10 for n in f]), a
    yield "german", "d6", table("Augenzahl;Anzahl", six, f, between=";"), a
    rows = [",".join(map(str, [name, *counts(one, six), 60])) for name, one in zip("ABC", (a, b, c), strict=True)]
    yield "groups", "d6", table("Team,1,2,3,4,5,6,Total", rows), a + b + c
    yield "pooled", "d6", table("Face,Mine,Partner,Combined", six, f, counts(b, six), counts(a + b, six)), a + b
    yield "colours", "d6", table("Throw\tRed\tGreen\tWhite", up, a, b, c, between="\t"), a + b + c
    yield "in tens", "d6", "\n".join(", ".join(map(str, a[n : n + 10])) for n in range(0, 60, 10)), a
    running = [f"{sum(a[:n]) / n:.2f}" for n in range(1, 61)]
    yield "running", "d6", table("Roll number,Result,Average so far", up, a, running), a
    yield "sixes", "d6", table("Trial,Roll,Six?", up, a, [int(n == 6) for n in a]), a
    totals = add(a, b)
    yield "two dice", "2d6", table("Roll,First die,Second die,Sum", up, a, b, totals), totals
    yield "catan", "2d6", table("Total,Times rolled", range(2, 13), counts(totals, range(2, 13))), totals
    yield "turns", "2d6", table("Turn,Player,Dice", up, PUPILS[:4] * 15, totals), totals
    bonus = rng.choices([2, 5, 7], k=100)
    checks = rng.choices(["Attack", "Stealth", "Wis save"], k=100)
    yield "campaign", "d20", table("Date,Check,d20,Mod,Total", dates, checks, t, bonus, add(t, bonus)), t
    yield (
        "sessions",
        "d20",
        table("Session,Character,Nat roll", [1 + n // 20 for n in range(100)], PUPILS[:4] * 25, t),
        t,
    )
    yield "brands", "d20", table("Blue marble,Metal (gold)", t, u), t + u
    yield "salt test", "d20", table("Side,Hits", twenty, counts(t, twenty)), t
    yield "twenty", "d20", table("#,Roll", up, t[:20]), t[:20]
    yield "notes", "d20", table("Roll,Notes", t, ["crit!" if n == 20 else "" for n in t]), t
    yield (
        "phone",
        "d20",
        f"Green d20\n{' '.join(map(str, t[:30]))}\n\nBone d20\n{' '.join(map(str, u[:25]))}",
        t[:30] + u[:25],
    )
    high = list(map(max, t, u))
    yield "advantage", "2d20kh1", table("First,Second,Kept", t, u, high), high
    stats = [sum(sorted(d(6, 4))[1:]) for _ in range(48)]
    abilities = (stats[n::6] for n in range(6))
    yield "abilities", "4d6kh3", table("Character,STR,DEX,CON,INT,WIS,CHA", PUPILS, *abilities), stats
    hundred = d(100, 50)
    yield "percentile", "d100", table("Skill,Target,Rolled", checks, rng.choices([25, 40, 65], k=50), hundred), hundred


def outcome(should_be, text, results, hints):
    try:
        sets = read_results(sheets_in(text.encode()), should_be, hints).sets
    except Unclear as question:
        answers = [outcome(should_be, text, results, chosen) for chosen in question.options.values()]
        return "asked" if {"right", "asked"} & set(answers) else "refused"
    except InputError:
        return "refused"
    return "right" if sum((Counter(one.results.counts) for one in sets), Counter()) == Counter(results) else "misread"


def outcomes(seed):
    return {
        name: outcome(roll if roll is TENZI else ExpectedRoll(roll), text, results, Hints())
        for name, roll, text, results in ordinary_files(seed)
    }


def test_no_ordinary_file_is_misread_and_three_quarters_need_no_question():
    for seed in range(2):
        found = outcomes(seed)
        assert {name: one for name, one in found.items() if one not in ("right", "asked")} == {}
        assert list(found.values()).count("right") >= 0.75 * len(found)
