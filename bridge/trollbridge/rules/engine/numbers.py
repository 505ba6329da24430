"""The numbers that facts are made of, with their modifiers: scores, level, hit points and counters."""

from collections.abc import Mapping
from functools import partial

from ..events import Bonus
from ..schema.amounts import at_step
from ..schema.definitions import Counter
from ..schema.ruleset import RuleSet
from ..schema.vocabulary import ScoreName
from ..token import ATTRIBUTES
from . import modifiers, state
from .view import View

MONSTER = "monster"
TOP_LEVEL = 20  # under advancement rolls, since a d20 cannot beat it
_UNDECLARED = Counter.model_construct(roles=())  # an old wound can name one that has since been removed


def score(view: View, name: ScoreName) -> int:
    return max(modifiers.applied(view, name, getattr(view.token, ATTRIBUTES[name])), 0)


def score_bonus(view: View, name: ScoreName, steps: Mapping[int, int] | None = None) -> Bonus:
    return bonus_for(view.rules, name, score(view, name), steps)


def bonus_for(rules: RuleSet, name: ScoreName, value: int, steps: Mapping[int, int] | None) -> Bonus:
    house_from = rules.scores.house_from
    house = house_from is not None and value >= house_from
    return Bonus(name.upper(), at_step(steps or rules.scores.general, value), house)


def level(view: View) -> int:
    return max(modifiers.applied(view, "level", state.level_of(view.token)), 0)


def max_hp(view: View) -> int | None:
    own = view.token.max_hp
    return own and max(modifiers.applied(view, "max-hp", own), 1)


def hit_points(view: View) -> int:
    return max(view.token.hp or 0, view.rules.rulings.lowest_hp)


def table_attack_bonus(view: View) -> Bonus:
    rules, token = view.rules, view.token
    columns, reached = rules.attack_tables[rules.rulings.attack_table], level(view)
    own_class = state.class_of(rules, token)
    if token.hd is not None and (own_class is None or token.level is None):
        count, plus = state.hit_dice(token)
        count = int(count) + reached - state.level_of(token)
        if plus > 0 and rules.rulings.hit_dice_plus_rounds_up:
            count += 1
        elif plus < 0 and count == 1:
            count = 0
        return Bonus("hit dice", at_step(columns[MONSTER], count))
    class_id = token.class_ if own_class and token.class_ else rules.house.default_class
    column = columns.get(rules.classes[class_id].attacks_as or class_id)
    if column is None:  # one column serves every class, and the bonus goes by the table's name
        return Bonus(rules.rulings.attack_table, at_step(columns[MONSTER], reached))
    return Bonus(class_id, at_step(column, reached), own_class is None)


def slots_left(view: View) -> tuple[int, ...]:
    """A caster that has never spent one has all that its class and level give."""
    return view.token.slots or max_slots(view)


def slots_when_rested(view: View) -> tuple[int, ...]:
    """With no table to say how many it has, they are those that it came with."""
    return max_slots(view) or view.token.slots


def max_slots(view: View) -> tuple[int, ...]:
    own_class = state.class_of(view.rules, view.token)
    if view.token.max_slots or own_class is None or own_class.slots is None:
        return view.token.max_slots
    return at_step(view.rules.slot_tables[own_class.slots], level(view))


def level_bounds(view: View) -> tuple[int, int]:
    """The XP at which its level begins, and how much more the next takes: 0 at the top."""
    thresholds, own = state.xp_thresholds(view.rules, view.token), max(state.level_of(view.token), 1)
    if not thresholds:
        return 0, 0
    if view.rules.rulings.advancement == "rolls":
        return thresholds[1] * (own - 1), thresholds[1] if own < TOP_LEVEL else 0
    start = thresholds[min(own, len(thresholds)) - 1]
    return start, thresholds[own] - start if own < len(thresholds) else 0


def counter_named(rules: RuleSet, id: str) -> Counter:
    return rules.counters.get(id, _UNDECLARED)


def keeps(view: View, id: str) -> bool:
    """The counter is for such tokens, or this one has been given it."""
    own = view.token.counters
    return id in own or f"max-{id}" in own or modifiers.is_had(view, id, counter_named(view.rules, id))


def maximum(view: View, id: str) -> int | None:
    """None if it has none, or one that is still to be rolled."""
    counter, most = counter_named(view.rules, id), view.token.counters.get(f"max-{id}")
    if most is None:
        usual = counter.maximum
        if usual is None or not modifiers.is_had(view, id, counter):
            return None
        most = view.unless_circular(id, partial(view.unrolled, usual), None)
        if most is None:
            return None
    return max(modifiers.applied(view, f"max-{id}", most), 0)


def starting_count(view: View, id: str) -> int:
    counter = counter_named(view.rules, id)
    return counter.starts if counter.starts is not None and keeps(view, id) else maximum(view, id) or 0


def count(view: View, id: str) -> int:
    counter, own = counter_named(view.rules, id), view.token.counters
    if counter.spent:
        most = maximum(view, id)
        return max(most - own.get(counter.spent, 0), 0) if most else 0
    return own[id] if id in own else starting_count(view, id)
