"""Words in headings. They confirm what the numbers suggest, or raise a question. They never pick other numbers."""

import re


def _any_of(words: str, then: str = "") -> re.Pattern[str]:
    return re.compile(rf"\b({words})s?\b{then}", re.IGNORECASE)


RESULT = _any_of("roll|rolled|result|score|actual|natural$|outcome|throw")
VALUE = _any_of("face|side|value|number|roll|result|score|outcome|total|sum|kept")
COUNT = _any_of(r"count|freq\w*|tally|times|obs|observed|how many|games|students|pupils|occurrence")
SUMMARY = _any_of(
    r"total|sum|mean|average|avg|median|mode|range|min|minimum|max|maximum|count|sd|st\.? ?dev|deviation|best|worst"
    "|fastest|slowest|highest|lowest|most|fewest|commonest|longest|shortest|summary"
)
ASIDE = _any_of(
    r"percent\w*|guess\w*|predict\w*|estimate\w*|expected|target|period|table|group|class|set|lesson|session|trial"
    r"|student(?!s)|age|year|grade|level|bonus|mod|modifier|damage|dc|ac|second(?=s)|minute|time(?!s)",
    then=r"(?! ?#?\d)",  # "Trial 2" heads results.
)
GROUP = re.compile(r"(which )?(set|die|dice|colou?r)( (name|type|id|colou?r))?", re.IGNORECASE)
