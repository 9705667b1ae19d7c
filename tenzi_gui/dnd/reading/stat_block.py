"""Reads monsters' actions, as the stat blocks of 2014 and 2024 word them.

Only damage that every hit or failed save does is counted. Any other dice or damage get a notice.
"""

import itertools
import re
import textwrap
from dataclasses import dataclass, replace

from tenzi_gui.dnd.reading import conditions
from tenzi_gui.dnd.reading.conditions import TYPES
from tenzi_gui.dnd.reading.multiattack import follow_multiattack
from tenzi_gui.dnd.reading.names import split_count
from tenzi_gui.dnd.rows import Row, RowKind
from tenzi_gui.text.writing import listing

ABILITY = r"(?:str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?)"

_LOOKALIKES = str.maketrans({"−": "-", "–": "-", "‑": "-", "’": "'", "*": None, "_": None, "\u00ad": None})
_DICE = r"\b\d*d\d+(?: ?[-+] ?(?:\d*d)?\d+){0,8}"

_KIND_OF_ATTACK = r"(?:melee or ranged|melee|ranged)(?: weapon| spell)? attack(?: roll)?|attack roll"
_ATTACK = re.compile(
    rf"(?:\b(?:{_KIND_OF_ATTACK}) ?: ?|(?=[-+]\d+ to hit,? (?:reach|range) ))"
    rf"(?P<bonus>[-+] ?\d{{1,9}}(?: ?[-+] ?\d*d?\d+)*)?(?: to hit)?",
    re.I,
)
_SAVE = re.compile(
    rf"{ABILITY} saving throw ?[:(] ?DC ?(?P<new>\d{{1,9}})|DC ?(?P<old>\d{{1,9}}) {ABILITY} sav(?:ing throw|e)\b", re.I
)
_DAMAGE = re.compile(
    rf"(?:(?:(?P<average>\d{{1,9}}) ?)?\((?P<bracketed>{_DICE})\)|(?P<bare>{_DICE}|(?<![\w(])\d{{1,9}}))"
    rf" (?:(?:non-?)?magic(?:al)? )?(?:(?P<type>{TYPES})(?P<other_types>(?:,? (?:or )?(?:{TYPES}))*) )?damage\b",
    re.I,
)
_HIT = re.compile(r"\bhit ?: ?(?:the target takes )?", re.I)
_END_OF_RANGE = re.compile(r"\b(?:ft|feet|target|creature)\.,? (?:hit )?(?=\d)", re.I)
_BEFORE_A_FAILURE = re.compile(r"(?:\bfailure ?:|\btak(?:e|es|ing)) ?$", re.I)
_AND_MORE = re.compile(r"(?:,? or \d[^.,]*(?=,? plus ))?(?P<joiner>,? (?:plus|and) )", re.I)
_NOT_ON_FAILING = re.compile(r"(?:if|when|whenever|while|unless|against|to an?|at the|every|for e\w+|per)\b", re.I)
_UNCOUNTED = re.compile(
    rf"{_DAMAGE.pattern}|(?:\d+ ?\()?{_DICE}\)?|\([-+]\d+ [^)]*\)|\([^)]*advantage[^)]*\)|(?:plus|\+) (?:PB|your)\b",
    re.I,
)
_PROSE = re.compile(r"\b(?:hit|failure) ?:|\d ?\(\d*d\d|\b(?:must|taking|takes?|reach|range)\b|\bft\b|\.\s+\w", re.I)

_WORD = r"[A-Z][\w'/-]*"
_USES = r"(?P<uses>(?: ?\([^)]{1,80}\))?)"
_TITLE = re.compile(
    rf"(?:^|(?<=[.!)] )|(?<=[.!)]\n)|(?<=\n\n)|(?<=[Aa]ctions\n)|(?<=ACTIONS\n))"
    rf"(?P<name>{_WORD}(?: (?:{_WORD}|of|the|and|or|a|to|with|in|from)){{0,5}}){_USES}\.(?=\s+\S)"
)
_NAMED_ATTACK = re.compile(rf"^(?P<name>\w[\w' ×-]{{0,40}}?){_USES}[.:]?\s+(?=(?i:{_KIND_OF_ATTACK}) ?:)", re.M)


@dataclass(frozen=True)
class ReadRows:
    rows: tuple[Row, ...]
    notices: tuple[str, ...]


@dataclass(frozen=True)
class _Action:
    name: str
    text: str
    times: int = 1

    @property
    def title(self) -> str:
        return self.name or "This action"


@dataclass(frozen=True)
class _Reading:
    """``counted`` is the damage that goes into the row, and ``understood`` the words that gave its bonus or half."""

    row: Row
    counted: list[re.Match[str]]
    understood: str
    doubts: list[str]


def holds_action(text: str) -> bool:
    flat = " ".join(text.translate(_LOOKALIKES).split())
    return bool(_ATTACK.search(flat) or (_SAVE.search(flat) and is_prose(flat)))


def is_prose(line: str) -> bool:
    """Whether a line reads as part of a stat block, not as a line of a turn."""
    return bool(_ATTACK.search(line) or _PROSE.search(line))


def read_actions(text: str) -> ReadRows:
    """A row for each action that does damage. A Multiattack says how often each is made."""
    rows: list[Row] = []
    notices: list[str] = []
    multiattack = ""
    for action in _actions(text):
        if action.name.lower() == "multiattack":
            multiattack = action.text
            continue
        row, action_notices = _read_action(action)
        notices += action_notices
        if row:
            rows.append(row)
    if multiattack:
        rows, notice = follow_multiattack(multiattack, rows)
        notices.append(notice)
    return ReadRows(tuple(rows), tuple(notices))


def _actions(pasted: str) -> list[_Action]:
    """Cut the text at each action's name, and wherever a second attack begins without one."""
    text = "\n".join(" ".join(line.split()) for line in pasted.translate(_LOOKALIKES).strip().splitlines())
    named = [found for found in _NAMED_ATTACK.finditer(text) if not _ATTACK.match(text, found.start())]
    titles = {found.end("name"): found for found in (*named, *_TITLE.finditer(text))}
    ordered = sorted(titles.values(), key=re.Match.start)
    starts = [*(title.start() for title in ordered), len(text)]
    bodies = [_Action("", text[: starts[0]])]
    for title, end in zip(ordered, starts[1:], strict=True):
        name, times = split_count(title["name"])
        bodies.append(_Action(name, text[title.end() : end], times or split_count(title["uses"])[1] or 1))
    actions = []
    for wrapped in bodies:
        body = " ".join(wrapped.text.split())
        cuts = [0, *[attack.start() for attack in _ATTACK.finditer(body)][1:], len(body)]
        first, *others = (body[start:end] for start, end in itertools.pairwise(cuts))
        actions += [replace(wrapped, text=first), *(_Action("", other) for other in others)]
    return [action for action in actions if action.text]


def _read_action(action: _Action) -> tuple[Row | None, list[str]]:
    attack = _ATTACK.search(action.text)
    reading = _read_attack(attack) if attack else _read_save(action.text)
    if reading is None:
        title = action.name or f"“{action.text[:30]}…”"
        return None, [f"{title} was left out: no damage on a hit or a failed save could be read in it."]
    doubts = [*reading.doubts, *(doubt for damage in reading.counted for doubt in _doubts(damage)), *_unused(reading)]
    damage = " plus ".join(map(_as_typed, reading.counted))
    row = replace(reading.row, name=action.name, times=action.times, damage=damage)
    return row, [f"{action.title}: {doubt}" for doubt in doubts]


def _read_attack(attack: re.Match[str]) -> _Reading | None:
    text = attack.string
    opening = _HIT.search(text, attack.end()) or _END_OF_RANGE.search(text, attack.end())
    first = _DAMAGE.match(text, opening.end()) if opening else None
    if not attack["bonus"] or not first:
        return None
    doubts = _taken_to_hold(first, conditions.condition_after(text, first.end(), on_a_save=False))
    row = Row(bonus=attack["bonus"].replace(" ", ""))
    return _Reading(row, _with_further_damage(first, on_a_save=False), attack[0], doubts)


def _read_save(text: str) -> _Reading | None:
    save = _SAVE.search(text)
    first = _DAMAGE.search(text, save.end()) if save else None
    if not save or not first or not _BEFORE_A_FAILURE.search(text[: first.start()]):
        return None
    condition = conditions.condition_after(text, first.end(), on_a_save=True)
    if _NOT_ON_FAILING.match(condition):
        return None
    counted = _with_further_damage(first, on_a_save=True)
    doubts = _taken_to_hold(first, condition or conditions.condition_before(text[save.end() : first.start()]))
    half = conditions.half_on_success(text[save.end() :])
    if re.search(TYPES, half, re.I) and len(counted) > 1:
        doubts.append("A success is taken to halve all the damage, though the text names one type.")
    return _Reading(Row(RowKind.SAVE, dc=int(save["new"] or save["old"]), half=bool(half)), counted, half, doubts)


def _with_further_damage(first: re.Match[str], *, on_a_save: bool) -> list[re.Match[str]]:
    """This damage, and all that "plus" or "and" adds to it without a condition."""
    counted, text = [first], first.string
    while joined := _AND_MORE.match(text, counted[-1].end()):
        further = _DAMAGE.match(text, joined.end())
        if not further or conditions.condition_after(text, further.end(), on_a_save=on_a_save):
            break
        counted.append(further)
    return counted


def _taken_to_hold(damage: re.Match[str], condition: str) -> list[str]:
    return [f"“{damage[0]}” is always counted, though it comes with {quote(condition)}."] if condition else []


def _unused(reading: _Reading) -> list[str]:
    """Notices of the dice that are not counted, and of whatever else is said about the damage."""
    rest = reading.counted[0].string
    for damage in reversed(reading.counted):
        rest = f"{rest[: damage.start()]}…{rest[damage.end() :]}"
    rest = rest.replace(reading.understood, " ", 1)
    notices = []
    if uncounted := list(dict.fromkeys(f"“{found[0]}”" for found in _UNCOUNTED.finditer(rest))):
        verb = "is" if len(uncounted) == 1 else "are"
        notices.append(f"{listing(uncounted)} {verb} not counted. Add a row for any that apply.")
    remarks = [remark for remark in conditions.remarks_on_damage(rest) if not _UNCOUNTED.search(remark)]
    return notices + [f"{quote(remark)} is not taken into account." for remark in remarks]


def quote(words: str) -> str:
    """In quotation marks, and cut short if they are long."""
    return f"“{textwrap.shorten(words, 70, placeholder='…')}”"


def _as_typed(damage: re.Match[str]) -> str:
    roll = (damage["bracketed"] or damage["bare"]).replace(" ", "")
    return f"{roll} {damage['type'].lower()}" if damage["type"] else roll


def _doubts(damage: re.Match[str]) -> list[str]:
    doubts = []
    if damage["other_types"]:
        doubts.append(f"“{damage[0]}” is taken as {damage['type'].lower()}.")
    plain = re.fullmatch(r"(\d{1,9})d(\d{1,9})([-+]\d{1,9})?", (damage["bracketed"] or "").replace(" ", ""))
    if plain and damage["average"]:
        average = int(plain[1]) * (int(plain[2]) + 1) / 2 + int(plain[3] or 0)
        if abs(max(average, 0) - int(damage["average"])) >= 1:
            doubts.append(f"{plain[0]} averages {average:g}, not {damage['average']}. The dice are used.")
    return doubts
