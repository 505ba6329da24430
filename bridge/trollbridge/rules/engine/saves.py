"""Saving throws: against a number of the saver's own, or against a DC."""

from ...dice import parse
from ..events import Bonus, Checked
from ..names import match, name_in
from ..schema.amounts import Formula, at_step
from ..schema.effects import Save
from ..schema.vocabulary import CHOSEN
from . import effects, facts, modifiers, numbers, rolls, state, triggers
from .play import Play, Situation
from .view import View

ANY = "any"
D20 = {0: parse("1d20"), 1: parse("2d20kh1"), -1: parse("2d20kl1")}
"""By advantage or disadvantage."""


def by_effect(play: Play, situation: Situation, effect: Save) -> None:
    saved = roll(play, situation, effect.save, effect.dc, effect.modifier)
    effects.apply(play, situation, effect.pass_ if saved else effect.fail)


def roll(
    play: Play, situation: Situation, kind: str, dc: int | Formula | None = None, modifier: int | Formula = 0
) -> bool:
    """The kind `CHOSEN` is the save that the click's options describe."""
    rules, address, asked = play.rules, situation.subject, play.options
    typed = 0
    if kind == CHOSEN and CHOSEN not in rules.saves:
        kind, dc, typed = asked.get("save", ANY), asked.get("dc", dc), asked.get("modifier", 0)
    situation = situation.but(save=match(kind, rules.saves) or next(iter(rules.saves)))
    passed = _roll(play, facts.about(play, situation), dc, modifier, typed)
    if triggers.matter(play, address):
        triggers.fire(
            play, situation.but(depth=situation.depth + 1), "passed-save" if passed else "failed-save"
        )
    return passed


def _roll(
    play: Play, view: facts.Facts, dc: int | Formula | None, modifier: int | Formula, typed: int
) -> bool:
    rules, address, kind = play.rules, view.situation.subject, str(view.situation.save)
    what = f"save ({name_in(rules.saves, kind)})" if kind != ANY else "save"
    if rules.saves[kind].ability in ("str", "dex") and modifiers.has_trait(view, "fails-body-saves"):
        play.remark(address, "cannot-save", what)
        return False
    if rules.rulings.saves == "dc":
        needed, house = (rules.house.default_dc, True) if dc is None else (view.fixed(dc), False)
        bonuses = _bonuses_against_dc(view, kind)
    else:
        needed, house = number_to_meet(view, kind)
        bonuses = _bonuses_against_number(view, kind)
    bonuses += rolls.bonuses(play, view, "saves")
    bonuses.append(Bonus("modifier", typed + rolls.number(play, view.situation, modifier, "Modifier")))
    rolled = play.roll("save", D20[modifiers.edge(*modifiers.signs(view, "save-advantage"))], bonuses)
    passed = rolled.total >= needed
    if rules.rulings.natural_saves:
        passed = rolled.roll.total > 1 and (passed or rolled.roll.total >= 20)
    play.tell(Checked(address, what, rolled, needed, False, passed, house))
    return passed


def number_to_meet(view: View, kind: str) -> tuple[int, bool]:
    """The number, and whether it is a house default."""
    own = view.token.saves.get(kind, view.token.save)
    return table_number(view, kind) if own is None else (own, False)


def table_number(view: View, kind: str) -> tuple[int, bool]:
    rules, token = view.rules, view.token
    own_class = state.class_of(rules, token) or (rules.classes.get(numbers.MONSTER) if token.hd else None)
    table = own_class if own_class and own_class.saves else rules.classes[rules.house.default_class]
    steps = table.saves.get(kind) or table.saves.get(ANY) or next(iter(table.saves.values()))
    return at_step(steps, numbers.level(view)), table is not own_class or table.is_house("saves")


def _score_bonus(view: View, kind: str) -> list[Bonus]:
    score = view.rules.saves[kind].ability
    return [numbers.score_bonus(view, score)] if score else []


def _bonuses_against_number(view: View, kind: str) -> list[Bonus]:
    own_class = state.class_of(view.rules, view.token)
    by_class = own_class.save_bonuses.get(kind, 0) if own_class else 0
    return [*_score_bonus(view, kind), Bonus(view.token.class_ or "", by_class)]


def _bonuses_against_dc(view: View, kind: str) -> list[Bonus]:
    own = view.token.saves.get(kind, view.token.save)
    if own is not None:
        return [Bonus("save bonus", own)]
    own_class = state.class_of(view.rules, view.token)
    proficient = own_class is not None and kind in own_class.proficient_saves
    return [
        *_score_bonus(view, kind),
        Bonus("proficiency", proficient * numbers.table_attack_bonus(view).value),
    ]
