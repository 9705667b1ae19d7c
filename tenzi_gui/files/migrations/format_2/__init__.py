"""The step from format 2 to format 3. Each module converts one family of set-ups, wherever a file holds them."""

from tenzi_gui.files.migrations.format_2 import games, rolls, turns
from tenzi_gui.files.schema import Fields


def to_format_3(kind: str, fields: Fields) -> Fields:
    for family in (rolls, turns, games):
        fields = family.upgraded(kind, fields)
    return fields
