"""Works out what an attack is made with: the weapon, its round, the dice and the bonuses."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ...dice import Expression, Pool, parse
from ...errors import Refusal
from ..actions import equip
from ..damage_types import Metal
from ..events import Bonus
from ..names import name_in, suggestion
from ..options import Option, pick_from
from ..schema.definitions import Strike, Weapon
from ..schema.ruleset import RuleSet
from ..token import NONE, Qualities, Token
from . import gear, in_force

MANOEUVRES = {"charge": "Charging", "set": "Set against a charge"}


class Arms(NamedTuple):
    name: str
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

    @property
    def is_touch(self) -> bool:
        return self.dice.is_flat and self.dice.high == 0


def options(rules: RuleSet) -> Iterator[Option]:
    weapons = rules.weapons.values()
    if rules.ammo:
        yield pick_from(rules.ammo, "ammo", "Ammunition")
    if any(strike.autofire is not None for strike in (*weapons, *rules.ammo.values())):
        yield Option("autofire", "Autofire", "flag")
    for manoeuvre, label in MANOEUVRES.items():
        if any(manoeuvre in weapon.doubles_on for weapon in weapons):
            yield Option(manoeuvre, label, "flag")
    if any(weapon.two_handed_damage for weapon in weapons):
        yield Option("two_handed", "In both hands", "flag")
    yield Option("thrown", "Thrown", "flag", rare=True)
    yield pick_from(rules.weapons, "weapon", "With another weapon, just this once", rare=True)


def holding(token: Token, chosen: Mapping[str, Any]) -> Token:
    """The token as it would be with the weapon that the options name."""
    if "weapon" not in chosen:
        return token
    if chosen["weapon"] != token.weapon:
        token = gear.swapped(token, "weapon", chosen["weapon"]).but(offhand=NONE)
    return token.but(**{field: chosen[field] for field in Qualities.model_fields if field in chosen})


def check(rules: RuleSet, token: Token, chosen: Mapping[str, Any]) -> None:
    """Refuses an attack that cannot be worked out, or that the rules forbid."""
    weapon_id, weapon = in_force.weapon_id(token), in_force.weapon_of(rules, token)
    if "weapon" not in chosen:
        token.require("damage", "attack_plus", "damage_plus", "extra_damage")
    if token.weapon is None and weapon_id == "fists":
        raise Refusal(f"{token.name} has no weapon or damage dice: give it one with Set up token.")
    if weapon_id not in rules.weapons and token.damage is None:
        raise Refusal(
            f'{rules.name} has no weapon "{weapon_id}". {suggestion(weapon_id, rules.weapons)} '
            f"Give {token.name} a weapon or damage dice with Set up token."
        )
    if token.attack_bonus is None and token.level is None and token.hd is None:
        raise Refusal(f"{token.name} has no level, hit dice or attack bonus: give it one with Set up token.")
    if chosen.get("force"):
        return
    name, strike = _loaded(rules, token, weapon, chosen)
    if "ammo" in chosen and weapon.ammo is None:
        raise Refusal(f"{token.name}'s {name} takes no special ammunition. Leave Ammunition blank.")
    if chosen.get("autofire") and strike.autofire is None:
        raise Refusal(f"There is no autofire with {name}. Untick Autofire.")
    if strike.needs_targeting_gear and not token.targeting_gear:
        raise Refusal(
            f"{token.name} needs targeting gear for {name}. Pick another round, or use Set up token."
        )
    if chosen.get("thrown") and not (weapon.throwable or weapon.missile):
        raise Refusal(f"{token.name}'s {name} is not made for throwing. Untick Thrown.")
    if weapon.part_of is not None and weapon.part_of != token.armour:
        armour = name_in(rules.armour, weapon.part_of).lower()
        raise Refusal(f"{token.name} needs {armour} for {name}. Use Equip, or pick another weapon.")
    both_hands = bool(chosen.get("two_handed") and weapon.two_handed_damage)
    equip.check_class(rules, token, both_hands=both_hands)
    hands = in_force.hands_of(token)
    if weapon_id == "fists" and not hands:
        raise Refusal(f"{token.name} has no hand to strike with. Give it damage dice for a kick or a bite.")
    # A sheet may list a bow and a shield together, and a stock monster every weapon that it owns.
    as_listed = "weapon" not in chosen and (weapon.missile or not in_force.is_the_players(token))
    if both_hands or hands < 2 or not as_listed:
        equip.check_hands(rules, token, both_hands=both_hands)


def take_up(rules: RuleSet, token: Token, chosen: Mapping[str, Any]) -> Arms:
    weapon = in_force.weapon_of(rules, token)
    name, strike = _loaded(rules, token, weapon, chosen)
    missile = weapon.missile or chosen.get("thrown", False)
    autofire = strike.autofire if chosen.get("autofire") else None
    aim, might = ability_bonuses(rules, token, weapon, missile=missile)
    to_hit = [
        in_force.attack_bonus(rules, token),
        aim,
        Bonus(name, strike.to_hit, strike.is_house("to_hit"))
        if autofire is None
        else Bonus("autofire", autofire, strike.is_house("autofire")),
        Bonus("weapon", token.attack_plus),
        *in_force.wound_modifiers(token, "attack"),
        *(in_force.wound_modifiers(token, "missile") if missile else ()),
    ]
    to_damage = [might, Bonus("weapon", token.damage_plus), *in_force.wound_modifiers(token, "damage")]
    dice = in_force.worn(rules, token, _dice(rules, token, weapon, strike, chosen))
    return Arms(
        name,
        strike,
        missile,
        token.weapon_magical,
        token.weapon_metal,
        dice,
        token.damage_type or strike.damage_type,
        {**strike.extra_damage, **token.extra_damage},
        to_hit,
        to_damage,
        strike.is_house("damage") and str(dice) == strike.damage != token.damage,
        next((manoeuvre for manoeuvre in weapon.doubles_on if chosen.get(manoeuvre)), ""),
    )


def _loaded(rules: RuleSet, token: Token, weapon: Weapon, chosen: Mapping[str, Any]) -> tuple[str, Strike]:
    if weapon.ammo is None:
        weapon_id = in_force.weapon_id(token)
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
    paired = in_force.is_held(token.offhand) and in_force.is_held(token.weapon)
    if paired and rules.rulings.paired_weapons == "best-die" and not (weapon.missile or chosen.get("thrown")):
        return dice.with_pools(lambda pool: Pool(2, pool.sides, keep=1) if pool.count == 1 else pool)
    return dice


def ability_bonuses(rules: RuleSet, token: Token, weapon: Weapon, *, missile: bool) -> tuple[Bonus, Bonus]:
    """To hit, and to damage."""
    if missile or weapon.finesse:
        dexterity = in_force.ability_modifier(rules, token, "dex")
        adds_to_damage = rules.rulings.missiles_add_dex_to_damage
        if missile and not (adds_to_damage and weapon.throwable):
            return dexterity, dexterity._replace(value=dexterity.value if adds_to_damage else 0)
        if weapon.finesse and dexterity.value > in_force.ability_modifier(rules, token, "str").value:
            return dexterity, dexterity
    strength = weapon.strength or in_force.score(rules, token, "str")
    aim = in_force.modifier_for(rules, "str", strength, rules.abilities.melee)
    might = in_force.modifier_for(rules, "str", strength, rules.abilities.damage)
    own_class = in_force.class_of(rules, token)
    if own_class is None or own_class.strength_bonus:
        return aim, might
    return aim._replace(value=min(aim.value, 0)), might._replace(value=min(might.value, 0))
