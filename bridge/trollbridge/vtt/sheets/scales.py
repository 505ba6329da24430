"""Between a sheet's numbers and the rule set's: THAC0, feet and metres, and the two directions of AC."""

from ...rules.engine.in_force import flip_ac
from ..adapter import Setting
from .profile import Home


def from_sheet(number: int, field: str, home: Home, setting: Setting) -> int:
    if home.subtract_from is not None:
        number = home.subtract_from - number
    return _turned(round(number * home.times), field, setting)


def to_sheet(number: int, field: str, home: Home, setting: Setting) -> int:
    number = round(_turned(number, field, setting) / home.times)
    return number if home.subtract_from is None else home.subtract_from - number


def _turned(number: int, field: str, setting: Setting) -> int:
    if field != "ac" or setting.profile.ac == "ruleset":
        return number
    same_way = (setting.profile.ac == "descending") == setting.ruleset.ac.descending
    return number if same_way else flip_ac(number)
