"""The fields of a token that come from the weapon in its hand. None is blank."""

from trollbridge.dice import Expression
from trollbridge.errors import Refusal
from trollbridge.rules import Token
from trollbridge.rules.engine.arms import take_up
from trollbridge.rules.engine.facts import Facts
from trollbridge.rules.names import weapon_qualities
from trollbridge.rules.schema.vocabulary import SCORES
from trollbridge.rules.token import NONE
from trollbridge.vtt.adapter import Setting
from trollbridge.vtt.protocol import Sheet
from trollbridge.vtt.sheets.reading import DERIVED, path_of, understand

from .inventory import Inventory, Item, Sent
from .layout import PICKED, holds
from .values import Unreadable

Fields = dict[str, object]

WEAPON_FIELDS = (
    "damage",
    "natural_attack",
    "damage_type",
    "extra_damage",
    "attack_plus",
    "damage_plus",
    "weapon_magical",
    "weapon_metal",
)
_MAN_SIZED = {"1d4", "1d6", "1d8"}
_BEHIND_TOTALS = (*SCORES, "attack_bonus", "level", "hd", "class")


def holding(sheet: Sheet, wanted: str, setting: Setting) -> Sheet:
    """`wanted` is a weapon's id or name. Of two with one name, an equipped one is meant."""
    weapons = sorted(Inventory(sheet, setting).items["weapons"], key=lambda item: not item.is_equipped)
    for item in weapons:
        if wanted == item.id or wanted.casefold() == item.name.casefold():
            sent = Sent.model_validate(sheet.extra)
            return sheet.but(extra=sent.model_dump() | {"values": sent.values | {PICKED: item.id}})
    names = ", ".join(item.name for item in weapons) or "none"
    raise Refusal(f'{sheet.name} has no weapon called "{wanted}". It has: {names}.')


def in_hand(inventory: Inventory) -> Fields:
    """What it holds, as far as names tell."""
    layout, weapons = inventory.layout.weapons, inventory.rules.weapons
    if not inventory.items["weapons"]:
        return {}
    item, other = inventory.weapon(), inventory.offhand()
    fields: Fields = dict.fromkeys(WEAPON_FIELDS) | {"offhand": other and other.known_as(weapons)}
    if item is None:
        return fields | {"weapon": NONE}
    known = item.known_as(weapons)
    metals = (metal for metal, where in layout.metals.items() if holds(where, item.values))
    return fields | {
        # A name that the rule set lacks is handed over as it is: the GM is then asked about it, once.
        "weapon": known or (None if inventory.is_monster else item.name),
        "natural_attack": item.name if inventory.is_monster and not known else None,
        "weapon_metal": next(metals, None)
        if layout.metals
        else weapon_qualities(item.name).get("weapon_metal"),
    }


def its_numbers(inventory: Inventory, wielder: Fields) -> Fields:
    """Its dice and pluses. `wielder` has whatever else has been derived. May raise Unreadable."""
    layout, item = inventory.layout.weapons, inventory.weapon()
    if item is None:
        return {}
    known = item.known_as(inventory.rules.weapons)
    # The system would have rolled a weapon clicked on the sheet, so a strange name does not stop it.
    is_strange = PICKED in inventory.values and not known and inventory.record.over.get("weapon") != item.name
    has_own_dice = inventory.is_monster or layout.to_hit or is_strange
    parts = inventory.damage_of(item) if has_own_dice or _is_plus_only_to_hit(inventory, item) else {}
    (damage_type, dice), *extras = parts.items() or [("", None)]
    is_named_magic = weapon_qualities(item.name).get("weapon_magical", False)
    fields: Fields = {
        "weapon_magical": holds(layout.magical, item.values)
        if layout.magical
        else item.plus > 0 or is_named_magic,
        "damage_type": damage_type,
        "extra_damage": {name: str(extra) for name, extra in extras} or None,
    }
    if dice and not known and (inventory.is_monster or is_strange):
        # Claws cannot be dropped. A gaze that does no damage is no attack at all.
        fields |= {"weapon": NONE, "natural_attack": item.name}
    if dice and layout.to_hit:
        return fields | _from_totals(inventory, item, dice, _wielder(inventory, wielder, known or "natural"))
    is_listed = known not in (None, "fists") and gives_way(inventory, dice)
    if dice and (inventory.is_monster or is_strange) and not is_listed:
        # These dice count any plus that is only in the weapon's name.
        return fields | {"damage": str(dice)} | _pluses(inventory, item, item.number(layout.plus) or 0, 0)
    if known and inventory.is_usual_aside and "damage" in inventory.record.fields:
        fields["damage"] = inventory.rules.weapons[known].damage  # the GM's dice are the usual weapon's
    return fields | _pluses(inventory, item, item.plus, dice.bonus if dice else 0)


def gives_way(inventory: Inventory, dice: Expression | None) -> bool:
    """Whether a goblin's sword does what the rules say of swords. A giant's club never does."""
    return inventory.rules.rulings.weapon_dice_for_monsters and str(dice) in _MAN_SIZED


def _is_plus_only_to_hit(inventory: Inventory, item: Item) -> bool:
    wheres = inventory.layout.weapons.plus_only_to_hit
    return bool(item.plus) and any(holds(where, inventory.values) for where in wheres)


def _pluses(inventory: Inventory, item: Item, plus: int, in_formula: int) -> Fields:
    return dict(
        zip(("attack_plus", "damage_plus"), pluses_of(inventory, item, plus, in_formula), strict=True)
    )


def pluses_of(inventory: Inventory, item: Item, plus: int, in_formula: int) -> tuple[int, int]:
    """To hit and to damage. Where the system adds no plus to damage, people write it into the formula."""
    layout, actor, is_melee = inventory.layout.weapons, inventory.actor, inventory.is_melee(item)
    to_hit = actor.number(layout.melee_bonus if is_melee else layout.missile_bonus) or 0
    to_damage = (is_melee and actor.number(layout.melee_damage_bonus)) or 0
    return plus + to_hit, (in_formula if _is_plus_only_to_hit(inventory, item) else plus) + to_damage


def _wielder(inventory: Inventory, derived: Fields, weapon: str) -> Token:
    """As much of the token as the rules add to a weapon's rolls."""
    sheet, setting, kept = inventory.sheet, inventory.setting, inventory.record
    section = setting.profile.section(sheet.kind)
    fields = {
        field: value for field, value in (section.defaults | kept.fields).items() if field in _BEHIND_TOTALS
    }
    try:
        for field in _BEHIND_TOTALS:
            home = section.fields.get(field, DERIVED)
            raw = derived.get(field, sheet.values.get(path_of(home, sheet)))
            value = understand(raw, field, home, setting, inventory.mirrored(field))
            if value not in (None, kept.over.get(field)):
                fields[field] = value
        return Token.model_validate(fields | {"weapon": weapon})
    except ValueError:
        return Token(weapon=weapon)  # the token is about to be refused for that field, by name


def _from_totals(inventory: Inventory, item: Item, dice: Expression, wielder: Token) -> Fields:
    """Takes off whatever the rules will add again, so that the card's totals are the sheet's."""
    has_no_bonus = wielder.attack_bonus is None and wielder.level is None and wielder.hd is None
    arms = take_up(Facts(inventory.rules, wielder.but(attack_bonus=0) if has_no_bonus else wielder), {})
    try:
        to_hit = item.number(inventory.layout.weapons.to_hit)
    except Unreadable:
        raise item.unreadable("bonus to hit") from None
    bare = str(dice if dice.is_flat else dice.dice)
    is_usual = wielder.weapon != "natural" and bare == str(arms.dice)
    return {
        "damage": None if is_usual else bare,  # so that it can be held in both hands
        "damage_plus": (0 if dice.is_flat else dice.bonus) - sum(part.value for part in arms.to_damage),
        "attack_plus": 0 if to_hit is None else to_hit - sum(part.value for part in arms.to_hit),
    } | ({"attack_bonus": 0} if has_no_bonus else {})
