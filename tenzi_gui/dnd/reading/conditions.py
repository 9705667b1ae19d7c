"""Reads the words round a stat block's damage: whether it is always done, and whether a save halves it.

The patterns list what is understood. Any other words about the damage are handed back, to be quoted in a notice.
"""

import re
from collections.abc import Iterator

from tenzi_gui.dnd.target import DAMAGE_TYPES

TYPES = "|".join(DAMAGE_TYPES)

_FAILING = (
    r"on a fail(?:ed (?:save|saving throw|one)|ure)?\b|if (?:it|they|the \w+) fails?(?: the (?:save|saving throw))?"
)
_PLAIN_ENDING = re.compile(
    r"(?: \([^)]*\bchoice\))?(?: to (?:the target|it))?"
    r"(?: ?$| ?[.;](?! ?(?:but|only)\b)| success ?:|,? (?:plus|and\b(?! only)|or \(?\d|\+))",
    re.I,
)
_SAVE_ENDING = re.compile(
    rf",? (?:{_FAILING})|,? \(?(?:or |save for |for )?(?:only )?(?:half|no damage|none)\b[^.;]*", re.I
)
_LEAD_IN = re.compile(r"\b(?:if|when|whenever|while|unless|success\w*|by \d+ or more)\b[^.:;]{0,200}$", re.I)

_SUCCESS = re.compile(
    r"(?<!failure or )\bsuccess|\b(?:succeeds|saves|otherwise|save halves)\b|\b(?:makes|passes) (?:the|its) sav"
    r"|\b(?:or|for) (?:only )?half(?: as much)?(?: damage)?(?:$|[.,;)])",
    re.I,
)
_THE_DAMAGE = rf"(?:(?:of )?(?:the|that|this) )?(?:(?:{TYPES}|initial|normal) )?damage"
_HALF = re.compile(
    rf"(?:^|\b(?:takes?|taking|suffers?|receives?|and|or|for) |[:,] ?|\()(?:only |just )?half"
    rf"(?: as much(?: {_THE_DAMAGE})?| {_THE_DAMAGE}| of (?:it|that)| that(?: amount)?)?"
    rf"(?= ?(?:$|[.,;()])| (?:on|if|only|and|but|instead|with a succ\w+)\b)"
    rf"|\b(?:{_THE_DAMAGE} is |: ?)halved|\bhalv(?:es|ing) {_THE_DAMAGE}|\bsave halves|\bdamage (?:by|to|in) half",
    re.I,
)
_CLAUSE_END = re.compile(r"(?<=[.;]) ")
_ABOUT_THE_DAMAGE = re.compile(
    r"\b(?:the|this|that|its) (?:\w+ )?damage\b|\b(?:half|halved?|halves|quarter|double|twice)\b[^,]{0,80}\bdamage\b"
    r"|^success ?:.*\b(?:damage|hal[fv])|\bdamage (?:is|are)\b|\b(?:or|takes?|taking) half\b",
    re.I,
)
_HARMLESS = re.compile(
    r"\b(?:equal to|reduced to 0 \w+ points by|deals?) [^.,;]{0,80}?damage"
    r"|\b(?:if|when) [^.,;]{0,80}?damage (?:reduces|kills)"
    r"|\bno damage|\bspeed is hal\w+|\bhalf (?:its )?speed",
    re.I,
)


def condition_after(text: str, end: int, *, on_a_save: bool) -> str:
    """The words that qualify the damage that ends here. Empty if the sentence ends, or goes on to something else."""
    while on_a_save and (understood := _SAVE_ENDING.match(text, end)):
        end = understood.end()
    return "" if _PLAIN_ENDING.match(text, end) else _CLAUSE_END.split(text[end:].lstrip(" ,.;"))[0].rstrip(".;")


def condition_before(lead_in: str) -> str:
    """The words that qualify a save's damage, in the text between the saving throw and that damage."""
    found = _LEAD_IN.search(re.sub(_FAILING, "", lead_in, flags=re.I))
    return found[0].partition(",")[0].strip() if found else ""


def half_on_success(text: str) -> str:
    """The words that give half the damage to a target that saves. Empty if there are none."""
    for clause in _CLAUSE_END.split(text):
        if _SUCCESS.search(clause) and (found := _HALF.search(clause)):
            return found[0]
    return ""


def remarks_on_damage(text: str) -> Iterator[str]:
    """The sentences that may change the damage, such as "A save negates the poison damage"."""
    for clause in _CLAUSE_END.split(text):
        if _ABOUT_THE_DAMAGE.search(_HARMLESS.sub("", clause)):
            yield clause.strip(" ,.;")
