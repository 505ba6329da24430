"""Saving throws: against a number of the saver's own, or against a DC."""

from collections.abc import Iterator
from typing import Any

from ...dice import parse
from ..engine import in_force
from ..engine.play import Play
from ..events import Bonus, Checked
from ..names import name_in
from ..options import Option, pick_from
from ..schema.definitions import at_step
from ..schema.ruleset import RuleSet
from ..token import Token
from .action import Action

_D20 = parse("1d20")
ANY = "any"


def roll(play: Play, address: str, kind: str, dc: int | None = None, modifier: int = 0) -> bool:
    rules, token = play.rules, play[address]
    if kind not in rules.saves:
        kind = next(iter(rules.saves))
    if rules.rulings.saves == "dc":
        needed, house = (rules.house.default_dc, True) if dc is None else (dc, False)
        modifiers = _bonuses_against_dc(rules, token, kind)
    else:
        needed, house = number_to_meet(rules, token, kind)
        modifiers = _bonuses_against_number(rules, token, kind)
    modifiers += [*in_force.wound_modifiers(token, "saves"), Bonus("modifier", modifier)]
    what = f"save ({name_in(rules.saves, kind)})" if kind != ANY else "save"
    if rules.saves[kind].ability in ("str", "dex") and in_force.wound_with(token, "fails-body-saves"):
        play.remark(address, "cannot-save", what)
        return False
    hampered = rules.saves[kind].ability == "dex" and in_force.wound_with(token, "hampered")
    rolled = play.roll("save", parse("2d20kl1") if hampered else _D20, modifiers)
    passed = rolled.total >= needed
    play.tell(Checked(address, what, rolled, needed, False, passed, house))
    return passed


def number_to_meet(rules: RuleSet, token: Token, kind: str) -> tuple[int, bool]:
    """The number, and whether it is a house default."""
    own = token.saves.get(kind, token.save)
    if own is not None:
        return own, False
    own_class = in_force.class_of(rules, token) or (rules.classes.get(in_force.MONSTER) if token.hd else None)
    table = own_class if own_class and own_class.saves else rules.classes[rules.house.default_class]
    steps = table.saves.get(kind) or table.saves.get(ANY) or next(iter(table.saves.values()))
    return at_step(steps, in_force.level_of(token)), table is not own_class or table.is_house("saves")


def _ability_bonus(rules: RuleSet, token: Token, kind: str) -> list[Bonus]:
    ability = rules.saves[kind].ability
    return [in_force.ability_modifier(rules, token, ability)] if ability else []


def _bonuses_against_number(rules: RuleSet, token: Token, kind: str) -> list[Bonus]:
    own_class = in_force.class_of(rules, token)
    by_class = own_class.save_bonuses.get(kind, 0) if own_class else 0
    return [*_ability_bonus(rules, token, kind), Bonus(token.class_ or "", by_class)]


def _bonuses_against_dc(rules: RuleSet, token: Token, kind: str) -> list[Bonus]:
    own = token.saves.get(kind, token.save)
    if own is not None:
        return [Bonus("save bonus", own)]
    own_class = in_force.class_of(rules, token)
    proficient = own_class is not None and kind in own_class.proficient_saves
    proficiency = in_force.table_attack_bonus(rules, token).value if proficient else 0
    return [*_ability_bonus(rules, token, kind), Bonus("proficiency", proficiency)]


def options(rules: RuleSet, label: str, **details: Any) -> Iterator[Option]:
    yield pick_from(rules.saves, "save", label, **details)
    if rules.rulings.saves == "dc":
        yield Option("dc", "DC", "number")
    yield Option("modifier", "Modifier to the save", "number", rare=True)


def roll_as_asked(play: Play, address: str) -> bool:
    """The save that the click's options describe."""
    asked = play.options
    return roll(play, address, asked.get("save", ANY), asked.get("dc"), asked.get("modifier", 0))


def _save(play: Play) -> None:
    for target in play.request.targets:
        roll_as_asked(play, target)


SAVE = Action(
    "save",
    "Saving throw",
    "Rolls a save for each target, with its wounds counted.",
    _save,
    "Fight",
    options_for=lambda rules: options(rules, "Against", preset=next(iter(rules.saves))),
)
