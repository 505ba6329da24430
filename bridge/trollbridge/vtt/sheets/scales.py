"""Between a sheet's numbers and the rule set's: THAC0, feet and metres, and the two directions of AC."""

from ...rules import Token
from ...rules.engine.facts import Facts
from ...rules.engine.in_force import defence, flip_ac
from ..adapter import Setting
from .profile import Home


def from_sheet(number: int, field: str, home: Home, setting: Setting) -> int:
    if home.subtract_from is not None:
        number = home.subtract_from - number
    return _turned(round(number * home.times) - _offset(field, setting), field, setting)


def to_sheet(number: int, field: str, home: Home, setting: Setting) -> int:
    number = round((_turned(number, field, setting) + _offset(field, setting)) / home.times)
    return number if home.subtract_from is None else home.subtract_from - number


def _offset(field: str, setting: Setting) -> int:
    """A sheet whose AC starts higher has higher attack bonuses too. Both move, so the roll to hit is kept."""
    profile, rules = setting.profile, setting.ruleset
    if profile.unarmoured is None or field not in ("ac", "attack_bonus"):
        return 0
    descends = profile.ac == "descending" or (profile.ac == "ruleset" and rules.ac.descending)
    offset = (flip_ac(profile.unarmoured) if descends else profile.unarmoured) - defence(
        Facts(rules, Token())
    )
    return -offset if descends and field == "ac" else offset


def _turned(number: int, field: str, setting: Setting) -> int:
    if field != "ac" or setting.profile.ac == "ruleset":
        return number
    same_way = (setting.profile.ac == "descending") == setting.ruleset.ac.descending
    return number if same_way else flip_ac(number)
