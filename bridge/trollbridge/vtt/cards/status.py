"""A token's state in a line."""

from collections.abc import Iterator

from ...dice import Expression
from ...rules import RuleSet, Token
from ...rules.damage_types import read_guards
from ...rules.engine import in_force, modifiers, numbers, state
from ...rules.engine.arms import take_up
from ...rules.engine.facts import Facts
from ...rules.names import name_in
from ...rules.routines import BY_WEAPON, NamedAttack
from ...rules.schema.effects import Damage, Inflict, Use, all_within
from ...rules.schema.vocabulary import SCORES
from ...rules.values import value_in_force

_TOLD = ("shield", "helmet", *SCORES, "move", "trained_level", "temp_hp", "caster_bonus")


def describe_token(rules: RuleSet, token: Token) -> str:
    """The values in force that matter in a fight. Those that the token lacks are left out."""
    view = Facts(rules, token)
    values = {name: value_in_force(view, name) for name in _TOLD}
    parts = [*describe_hit_points(view), *describe_armour_class(view)]
    if token.attacks:
        parts.append(describe_routines(rules, token))
    elif token.weapon is not None or token.damage is not None:
        parts.append(_attack(view, BY_WEAPON))
    if token.attacks and token.hd:
        parts += [f"hit dice {token.hd}"] + [f"morale {token.morale}"] * (token.morale is not None)
    parts += [gear for gear in ("shield", "helmet") if values[gear]]
    parts += [f"{each.upper()} {values[each]}" for each in SCORES if values[each] != token.field(each)]
    if values["move"] is not None:
        parts.append(f"move {values['move']}")
    parts += describe_counters(view, secret=False)
    if left := numbers.slots_left(view):
        parts.append(f"slots {'/'.join(map(str, left))}")
    if token.spare_shields:
        parts.append(f"spare shields {token.spare_shields}, encumbrance {in_force.encumbrance(rules, token)}")
    if token.level is not None and values["trained_level"] != token.level:
        parts.append(f"level {token.level}, trained to {values['trained_level']}")
    others = {"temp_hp": "temporary hp {}", "caster_bonus": "caster level {:+}"}
    parts += [words.format(values[name]) for name, words in others.items() if values[name]]
    guards = {"resists": token.resistant, "immune to": token.immune, "vulnerable to": token.vulnerable}
    parts += [f"{words} ({text})" for words, text in guards.items() if read_guards(text)]
    return ", ".join([*parts, *(tag.replace("-", " ") for tag in token.tags)]) or "not set up yet"


def describe_hit_points(view: Facts) -> list[str]:
    hp = view.token.hp
    return [] if hp is None else [f"{hp}/{numbers.max_hp(view)} hp" if view.token.max_hp else f"{hp} hp"]


def describe_armour_class(view: Facts) -> list[str]:
    return [f"AC {in_force.armour_class(view)}"] if state.has_armour_class(view.rules, view.token) else []


def notes_on(token: Token) -> list[str]:
    """All that the rules leave to the GM."""
    on_attacks = [f"{each.name}: {each.note}" for routine in token.attacks for each in routine if each.note]
    return list(dict.fromkeys((*on_attacks, *token.notes)))


def describe_routines(rules: RuleSet, token: Token) -> str:
    view = Facts(rules, token)
    return "; or ".join(" and ".join(_attack(view, each) for each in routine) for routine in token.attacks)


def _attack(view: Facts, attack: NamedAttack) -> str:
    count = f"{attack.count} × " if attack.count > 1 else ""
    powers = "".join(f" + {name}" for name in _powers(view.rules, attack))
    if attack.area:
        return f"{count}{attack.name}, with no roll to hit{powers.replace(' + ', ': ', 1)}"
    arms = take_up(view, {}, attack)
    to_hit = sum(each.value for each in arms.to_hit) + modifiers.total(view, "attack")
    to_hit += modifiers.total(view, "missile") if arms.missile else 0
    to_damage = sum(each.value for each in arms.to_damage) + modifiers.total(view, "damage")
    dice = f"{Expression(arms.dice.dice, arms.dice.bonus + to_damage)} {arms.damage_type or ''}".rstrip()
    extras = "".join(f" and {extra} {name}" for name, extra in arms.extra_damage.items())
    damage = "" if arms.is_touch and not extras else f" for {dice}{extras}"
    return f"{count}{arms.name} {to_hit:+}{damage}{powers}"


def _powers(rules: RuleSet, attack: NamedAttack) -> Iterator[str]:
    for effect in all_within(attack.powers):
        match effect:
            case Use():
                amount = effect.with_.get("amount")
                yield name_in(rules.abilities, effect.use).lower() + (f" {amount.roll}" if amount else "")
            case Inflict():
                yield name_in(rules.conditions, effect.inflict).lower()
            case Damage():
                yield f"{effect.damage.roll} {effect.type or 'damage'}"


def describe_counters(view: Facts, *, secret: bool) -> list[str]:
    """Those that are open, or else those for the GM alone. One that has nothing to tell is left out."""
    parts = []
    for id, counter in view.rules.shown_counters.items():
        if counter.secret != secret or not numbers.keeps(view, id):
            continue
        left, most = numbers.count(view, id), numbers.maximum(view, id)
        if counter.flag and left != (counter.starts or 0):
            parts.append(counter.name if left else f"no {counter.name}")
        elif not counter.flag and (left or most or counter.starts):
            parts.append(f"{counter.name} {left}/{most}" if most else f"{counter.name} {left}")
    return parts
