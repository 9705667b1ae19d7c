"""What the words at the top of a column, or the start of a row, say about it."""

import re
import unicodedata
from enum import Enum, auto


class Role(Enum):
    FACE = auto()
    """The outcomes: either results, or the values of a tally."""
    RESULT = auto()
    """Probably results, though "roll" may number the rows and "rolls" may count them."""
    COUNT = auto()
    COUNT_OR_ROW = auto()
    """Such as "n" and "obs", which head both counts and row numbers."""
    SET = auto()
    """It tells one die from another."""
    ASIDE = auto()
    UNKNOWN = auto()


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_SHARES = _words("percent percentage pct share proportion relative")
_NEVER_RESULTS = _SHARES | _words(
    "id index idx row rownames line date timestamp datum fecha expected exact probability chance cumulative running "
    "average mean seconds minutes duration modifier mod bonus"
)
_GROUPS = _words(
    "period lesson class group table team pair station room seat desk section student pupil player person "
    "klasse gruppe tisch classe groupe clase grupo mesa"
)
_COLOURS = _words("red blue green yellow black white purple orange pink grey gray brown gold silver")
_ROLES = (
    (Role.COUNT, _words("count counts frequency freq observed times tally many occurrences games anzahl haufigkeit "
                        "effectif frequence frecuencia aantal")),
    (Role.FACE, _words("face faces side value values outcome outcomes result results pips rolled natural augenzahl "
                       "augen ergebnis wert resultat valeur resultado valor cara")),
    (Role.RESULT, _words("roll rolls throw throws total sum score wurf wurfe summe lancer tirada worp")),
    (Role.SET, _words("set die dice colour color wurfel farbe dado")),
    (Role.ASIDE, _words("no nr trial game round turn attempt try session time day week month year age grade level "
                        "sides dc ac note notes comment comments versuch spiel runde zeit")),
)  # fmt: skip
_NUMBERING = re.compile(r"\w+ ?(#|no\.?|nr\.?|num|number)|#")
# Max and Min are left out, since they are also people.
_SUMMARY = re.compile(
    r"(sub-?)?(totals?|sum|average|avg|mean|median|mode|range|minimum|maximum|highest|lowest|largest|smallest|most|least"
    r"|fewest|count|stdev|variance|summe|gesamt|mittelwert|moyenne)( \w+)?[.:]?"
    r"|\w+ (totals?|average|mean|median)[.:]?|(most|least|total|average|number of|no\. of|how many) .+"
    r"|(max|min) (roll|score|value|result)s?:?|(standard|std\.?) dev\w*[.:]?",
    re.IGNORECASE,
)
_MISSING = re.compile(
    r"n/?a|nan|-?inf(inity)?|null|none|one|two|three|four|five|six|#\w.*|[-–—?.]+"
    r"|(about|approx|around|ca|maybe)?\W*\d+\W*[a-z]?"
)


def plain(text: str) -> str:
    """Text without its case, spacing, way of writing accents or closing stop, for telling whether two are the same."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("_", " ").split()).rstrip(".:")


def role_of(heading: str) -> Role:
    text = plain(heading)
    words = words_in(text)
    if labels_dice(heading):
        return Role.SET
    if text in ("n", "obs", "observation", "observations"):
        return Role.COUNT_OR_ROW
    if words & _NEVER_RESULTS or heads_shares(heading):
        return Role.ASIDE
    if _NUMBERING.fullmatch(text) and "face" not in words:
        return Role.ASIDE
    return next((role for role, known in _ROLES if words & known), Role.UNKNOWN)


def labels_dice(heading: str) -> bool:
    """Whether numbers under it may tell one die from another, as under "Set" or "Die no.", but not under "Die 2"."""
    return bool(re.fullmatch(r"(set|die|dice) ?(id|no|nr|number|#|name|type)?", plain(heading)))


def names_a_die(heading: str) -> bool:
    """Whether it is such as "Die", "Die 2" or "Red"."""
    return role_of(heading) is Role.SET or names_a_colour(heading)


def names_one_die(heading: str) -> bool:
    """Whether it is such as "Die 2" or "Red", but not "Die"."""
    return names_a_colour(heading) or (names_a_die(heading) and heading[-1].isdecimal())


def names_a_colour(text: str) -> bool:
    return bool(words_in(text) & _COLOURS)


def names_groups(heading: str) -> bool:
    """Whether numbers under it say who rolled or when, as under "Table", but not under "Table 2"."""
    return plain(heading) in _GROUPS


def heads_shares(heading: str) -> bool:
    return bool(words_in(heading) & _SHARES or re.search(r"(?<!d)%", plain(heading)))


def says_number(heading: str) -> bool:
    """Whether it is short for "number", which numbers the rows if it comes first, and counts if it follows faces."""
    return plain(heading) in ("#", "no", "nr", "num")


def is_heading(text: str) -> bool:
    """Whether it is a short name for a column, rather than a title that happens to use such a word."""
    return len(text.split()) <= 3 and role_of(text) is not Role.UNKNOWN and not stands_for_a_result(text)


def is_summary(text: str) -> bool:
    """Whether it labels a row that sums up the others, as "Total" and "Grand total" do."""
    return bool(_SUMMARY.fullmatch(text))


def stands_for_a_result(text: str) -> bool:
    """Whether it is a missing or mistyped result, such as "n/a" or "4?", and so cannot be a heading."""
    return bool(_MISSING.fullmatch(plain(text) or "?"))


def words_in(text: str) -> frozenset[str]:
    unaccented = unicodedata.normalize("NFKD", plain(text)).encode("ascii", "ignore").decode()
    return frozenset(re.findall("[a-z]+", unaccented))
