"""Takes a token from one rule set into another, so that the same fight can be tried under both."""

from collections.abc import Mapping

from ..rules import RuleSet, Token, match
from ..rules.engine import in_force, state
from ..rules.engine.facts import Facts
from ..rules.model import EMPTY
from ..rules.schema.definitions import Definition


def restated(token: Token, source: RuleSet, rules: RuleSet) -> Token:
    """Gear or a class that `rules` lack leaves its plain number behind, and a note of what is lost."""
    unhurt, lost = Facts(source, token.but(conditions=())), []
    weapon = _in_other_words(token.weapon, source.weapons, rules.weapons)
    armour = _in_other_words(token.armour, source.armour, rules.armour)
    class_ = _in_other_words(token.class_, source.classes, rules.classes)
    token = token.but(
        weapon=weapon or token.weapon, armour=armour or token.armour, class_=class_ or token.class_
    )
    if weapon == "":
        token = token.but(damage=token.damage or state.weapon_of(source, token).damage)
        lost.append(f"all of the weapon “{token.weapon}” but its dice")
    if token.ac is None and (armour == "" or class_ == ""):
        token = token.but(ac=in_force.armour_class(unhurt))
    if class_ == "":
        token = token.but(attack_bonus=in_force.attack_bonus(unhurt).value)
        lost.append(f"all of the class “{token.class_}” but its attack bonus")
    if token.ac is not None:
        token = token.but(ac=in_force.as_ascending(rules, in_force.as_ascending(source, token.ac)))
    if (source.rulings.saves == "dc") != (rules.rulings.saves == "dc") and (token.save or token.saves):
        token = token.but(save=None, saves=EMPTY)
        lost.append("its own saves, which these rules roll in another way")
    return token.but(notes=(*token.notes, *lost))


def _in_other_words(
    id: str | None, old: Mapping[str, Definition], new: Mapping[str, Definition]
) -> str | None:
    """Blank if it was known, and is not under any of its names."""
    if id is None or id in new or id not in old:
        return id
    return next(filter(None, (match(name, new) for name in (id, *old[id].aliases))), "")
