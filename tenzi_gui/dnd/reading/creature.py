"""Reads the top of a stat block as a target: its AC, hit points and defences."""

import re

from tenzi_gui.dnd.target import DAMAGE_TYPES, MAX_AC, MAX_HP, Target

_FIELD = re.compile(
    r"^(armou?r class|AC|hit points|HP|(?:damage )?(?:resistance|vulnerabilit|immunit)\w*|condition \w+|initiative"
    r"|speed|STR|saving throws|skills|gear|senses|languages|challenge|CR)\b:?",
    re.I | re.M,
)
_NUMBER = re.compile(
    r"(\d{1,9})(?: \((?:\d+d[\d +-]+|[^\d()]*)\)|(?P<rest> \([^()]*\)))?(?P<more> initiative.*)?", re.I
)


def read_creature(top: str) -> tuple[Target | None, list[str]]:
    """The target, if both AC and hit points are plain numbers, and all else, such as a defence with a condition."""
    before, *pieces = _FIELD.split(top)
    fields = [(label, " ".join(value.split())) for label, value in zip(pieces[::2], pieces[1::2], strict=True)]
    numbers: dict[str, int] = {}
    defences: dict[str, set[str]] = {"res": set(), "vul": set(), "imm": set()}
    doubtful, others = [], [" ".join(before.split())]
    for label, value in fields:
        key = label.lower().removeprefix("damage ")
        if key[:3] in defences:
            for group in value.split(";"):
                types = set(re.findall(r"[^\s,.]+", group.lower())) - {"and"}
                if types <= set(DAMAGE_TYPES):
                    defences[key[:3]] |= types
                else:
                    doubtful.append(f"{label} {group.strip()}")
        elif key[0] in "ah" and (number := _NUMBER.fullmatch(value.replace(",", ""))):
            numbers[key[0]] = int(number[1])
            doubtful += [f"{label} {value}"] if number["rest"] else []
            others.append((number["more"] or "").strip())
        else:
            others.append(f"{label} {value}")
    if not 0 <= numbers.get("a", -1) <= MAX_AC or not 1 <= numbers.get("h", 0) <= MAX_HP:
        return None, [" ".join(top.split())] if top.strip() else []
    resistant, vulnerable, immune = (tuple(sorted(types)) for types in defences.values())
    target = Target(numbers["a"], numbers["h"], resistant=resistant, vulnerable=vulnerable, immune=immune)
    return target, [*doubtful, *filter(None, others)]
