"""Works out what an attack is made with: the weapon, its round, the dice and the bonuses."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from ...dice import Expression, parse
from ...errors import Refusal
from ..damage_types import Metal
from ..events import Bonus
from ..names import name_in, suggestion
from ..routines import BY_WEAPON, NamedAttack
from ..schema.gear import Strike, Weapon
from ..schema.ruleset import RuleSet
from ..token import NONE, Token
from . import gear, in_force, numbers, state
from .facts import Facts
from .view import View

MANOEUVRES = {"charge": "Charging", "set": "Set against a charge"}


class Arms(NamedTuple):
    """Modifiers are not in it: they are counted at each swing."""

    name: str
    weapon: Weapon
    strike: Strike  # the weapon, or the round that it fires
    missile: bool
    magical: bool
    metal: Metal
    dice: Expression
    damage_type: str | None
    extra_damage: Mapping[str, str]  # dice, by type
    to_hit: list[Bonus]
    to_damage: list[Bonus]
    house: bool  # its dice are a house default
    doubled: str = ""  # the manoeuvre that doubles the dice
    attack: NamedAttack = BY_WEAPON

    @property
    def is_touch(self) -> bool:
        return self.dice.is_flat and self.dice.high == 0


def holding(rules: RuleSet, token: Token, chosen: Mapping[str, Any]) -> Token:
    """The token as it would be with the weapon that the options name."""
    if "weapon" not in chosen:
        return token
    if chosen["weapon"] != token.weapon:
        token = gear.swapped(rules, token, "weapon", chosen["weapon"]).but(offhand=NONE)
    return token.but(**{field: chosen[field] for field in gear.QUALITIES["weapon"] if field in chosen})


def usual_attack(token: Token) -> NamedAttack:
    """The one that it makes when it has a single blow."""
    rolled = (attack for routine in token.attacks for attack in routine if not attack.area)
    return next(rolled, BY_WEAPON)


def is_by_weapon(token: Token, attack: NamedAttack) -> bool:
    return attack.wielded and (attack.damage is None or state.is_held(token.weapon) or bool(token.damage))


def check(view: Facts, chosen: Mapping[str, Any], attack: NamedAttack | None = None) -> None:
    """Refuses an attack that cannot be worked out, or that the rules forbid."""
    token = view.token
    attack = attack or usual_attack(token)
    if is_by_weapon(token, attack):
        _check_weapon(view, chosen)
    elif "ammo" in chosen or chosen.get("autofire"):
        raise Refusal(f"{token.name}'s {attack.name} takes no ammunition, and has no autofire.")
    if (
        attack.attack_bonus is None
        and token.attack_bonus is None
        and token.level is None
        and token.hd is None
    ):
        raise Refusal(f"{token.name} has no level, hit dice or attack bonus: give it one with Set up token.")


def _check_weapon(view: Facts, chosen: Mapping[str, Any]) -> None:
    rules, token = view.rules, view.token
    weapon_id, weapon = state.weapon_id(token), state.weapon_of(rules, token)
    if "weapon" not in chosen:
        token.require("damage", "attack_plus", "damage_plus", "extra_damage")
    if token.weapon is None and weapon_id == "fists":
        raise Refusal(f"{token.name} has no weapon or damage dice: give it one with Set up token.")
    if weapon_id not in rules.weapons and token.damage is None:
        raise Refusal(
            f'{rules.name} has no weapon "{weapon_id}". {suggestion(weapon_id, rules.weapons)} '
            f"Give {token.name} a weapon or damage dice with Set up token."
        )
    if chosen.get("force"):
        return
    name, strike = _loaded(rules, token, weapon, chosen)
    if "ammo" in chosen and weapon.ammo is None:
        raise Refusal(f"{token.name}'s {name} takes no special ammunition. Leave Ammunition blank.")
    if chosen.get("autofire") and strike.autofire is None:
        raise Refusal(f"There is no autofire with {name}. Untick Autofire.")
    view.require({**weapon.needs, **strike.needs})
    if chosen.get("thrown") and not (weapon.throwable or weapon.missile or token.natural_attack):
        raise Refusal(f"{token.name}'s {name} is not made for throwing. Untick Thrown.")
    if weapon.part_of is not None and weapon.part_of != token.armour:
        armour = name_in(rules.armour, weapon.part_of).lower()
        raise Refusal(f"{token.name} needs {armour} for {name}. Use Equip, or pick another weapon.")
    both_hands, hands = bool(chosen.get("two_handed") and weapon.two_handed_damage), in_force.hands_of(view)
    check_class(rules, token, both_hands=both_hands)
    if weapon_id == "fists" and not hands:
        raise Refusal(f"{token.name} has no hand to strike with. Give it damage dice for a kick or a bite.")
    # A sheet may list a bow and a shield together, and a stock monster every weapon that it owns.
    as_listed = "weapon" not in chosen and (weapon.missile or not state.is_the_players(token))
    if both_hands or hands < 2 or not as_listed:
        check_hands(rules, token, both_hands=both_hands)


def check_hands(rules: RuleSet, token: Token, *, both_hands: bool = False) -> None:
    needed, hands = gear.hands_needed(rules, token) + both_hands, in_force.hands_of(Facts(rules, token))
    if needed > hands:
        raise Refusal(f"{token.name} needs {needed} hands for that, and has {hands}. Use Equip to free one.")


def check_class(rules: RuleSet, token: Token, *, both_hands: bool = False) -> None:
    own_class = state.class_of(rules, token)
    if own_class is None:
        return
    if token.shield and not own_class.shields:
        forbidden = "a shield"
    elif not own_class.paired_weapons and state.is_held(token.offhand) and state.is_held(token.weapon):
        forbidden = "a weapon in each hand"
    elif own_class.two_handers is None or token.weapon in own_class.two_handers:
        return
    elif both_hands or (
        gear.hands_for(rules, token.weapon) == 2 and not state.weapon_of(rules, token).missile
    ):
        forbidden = "that two-handed weapon"
    else:
        return
    raise Refusal(f"{token.name} is a {token.class_}, and may not use {forbidden}. Equip something else.")


def take_up(view: View, chosen: Mapping[str, Any], attack: NamedAttack | None = None) -> Arms:
    attack = attack or usual_attack(view.token)
    own = attack.attack_bonus
    skill = in_force.attack_bonus(view) if own is None else Bonus("attack bonus", own)
    to_hit = [skill, Bonus(attack.name, attack.attack_plus)] if attack.attack_plus else [skill]
    if is_by_weapon(view.token, attack):
        return _weapon_in_hand(view, chosen, attack, to_hit)
    natural = view.rules.weapons["natural"]
    return Arms(
        attack.name,
        natural,
        natural,
        attack.missile or chosen.get("thrown", False),
        attack.magical,
        "plain",
        in_force.worn(view, parse(attack.damage or "0")),
        attack.damage_type,
        attack.extra_damage,
        to_hit,
        [],
        house=False,
        attack=attack,
    )


def _weapon_in_hand(view: View, chosen: Mapping[str, Any], attack: NamedAttack, skill: list[Bonus]) -> Arms:
    rules, token = view.rules, view.token
    weapon = state.weapon_of(rules, token)
    name, strike = _loaded(rules, token, weapon, chosen)
    missile = weapon.missile or chosen.get("thrown", False)
    autofire = strike.autofire if chosen.get("autofire") else None
    aim, might = score_bonuses(view, weapon, missile=missile)
    to_hit = [
        *skill,
        aim,
        Bonus(name, strike.to_hit, strike.is_house("to_hit"))
        if autofire is None
        else Bonus("autofire", autofire, strike.is_house("autofire")),
        Bonus("weapon", token.attack_plus),
    ]
    dice = in_force.worn(view, _dice(rules, token, weapon, strike, chosen))
    return Arms(
        name,
        weapon,
        strike,
        missile,
        token.weapon_magical,
        token.weapon_metal,
        dice,
        token.damage_type or strike.damage_type,
        {**strike.extra_damage, **token.extra_damage},
        to_hit,
        [might, Bonus("weapon", token.damage_plus)],
        strike.is_house("damage") and str(dice) == strike.damage != token.damage,
        next((manoeuvre for manoeuvre in weapon.doubles_on if chosen.get(manoeuvre)), ""),
        attack,
    )


def _loaded(rules: RuleSet, token: Token, weapon: Weapon, chosen: Mapping[str, Any]) -> tuple[str, Strike]:
    if weapon.ammo is None:
        weapon_id = state.weapon_id(token)
        own_name = token.natural_attack if weapon_id == "natural" else None
        return (own_name or name_in(rules.weapons, weapon_id)).lower(), weapon
    ammo = chosen.get("ammo") or (token.ammo if token.ammo and token.ammo in rules.ammo else weapon.ammo)
    return name_in(rules.ammo, ammo).lower(), rules.ammo[ammo]


def _dice(
    rules: RuleSet, token: Token, weapon: Weapon, strike: Strike, chosen: Mapping[str, Any]
) -> Expression:
    if weapon.ammo is not None:  # the token's own dice stand for the usual round, not for a special one
        is_usual = strike is rules.ammo[weapon.ammo]
        return parse(token.damage if token.damage and is_usual else strike.damage)
    if token.damage is None and chosen.get("two_handed") and weapon.two_handed_damage:
        return parse(weapon.two_handed_damage)
    dice = parse(token.damage or weapon.damage)
    paired = state.is_held(token.offhand) and state.is_held(token.weapon)
    if paired and rules.rulings.paired_weapons == "best-die" and not (weapon.missile or chosen.get("thrown")):
        return dice.with_pools(lambda pool: replace(pool, count=2, keep=1) if pool.count == 1 else pool)
    return dice


def score_bonuses(view: View, weapon: Weapon, *, missile: bool) -> tuple[Bonus, Bonus]:
    """To hit, and to damage."""
    rules = view.rules
    if missile or weapon.finesse:
        dexterity = numbers.score_bonus(view, "dex")
        adds_to_damage = rules.rulings.missiles_add_dex_to_damage
        if missile and not (adds_to_damage and weapon.throwable):
            return dexterity, dexterity._replace(value=dexterity.value if adds_to_damage else 0)
        if weapon.finesse and dexterity.value > numbers.score_bonus(view, "str").value:
            return dexterity, dexterity
    strength = weapon.strength or numbers.score(view, "str")
    aim = numbers.bonus_for(rules, "str", strength, rules.scores.melee)
    might = numbers.bonus_for(rules, "str", strength, rules.scores.damage)
    own_class = state.class_of(rules, view.token)
    if own_class is None or own_class.strength_bonus:
        return aim, might
    return aim._replace(value=min(aim.value, 0)), might._replace(value=min(might.value, 0))
