"""The fields of a token that come from an actor's items, or from several of its paths. None is blank."""

from pydantic import JsonValue

from trollbridge.dice import Expression
from trollbridge.rules import Token, match
from trollbridge.rules.engine.arms import take_up
from trollbridge.rules.names import slug
from trollbridge.rules.schema.vocabulary import ABILITIES
from trollbridge.rules.token import NONE
from trollbridge.vtt.adapter import Setting
from trollbridge.vtt.protocol import Sheet
from trollbridge.vtt.sheets.reading import path_of

from .inventory import Inventory, Item, number, plain_name
from .layout import holds
from .resistances import resistances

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
# A goblin's sword does what the house rules say of swords. A giant's club does what its sheet says.
MAN_SIZED = {"1d4", "1d6", "1d8"}


def derive(sheet: Sheet, setting: Setting) -> Fields:
    inventory = Inventory(sheet, setting)
    homes = setting.profile.section(sheet.kind).fields
    numbers = {field: number(sheet.values.get(path_of(home, sheet))) for field, home in homes.items()}
    derived = {
        **_weapon(inventory, numbers),
        **_protection(inventory),
        **_belongings(inventory),
        **_calling(inventory),
        **_worth(inventory),
        **_slots(inventory),
        **_saves(inventory),
        **resistances(inventory),
        **_signs(inventory),
    }
    # A profile that gives a field a path of its own has the last word.
    derived = {
        field: value for field, value in derived.items() if field not in homes or not homes[field].path
    }
    return derived | _blanks(inventory, numbers) | _halted(inventory, numbers)


def _signs(inventory: Inventory) -> Fields:
    """A sign gives way to what the GM said with Set up token before the actor fitted it."""
    said = inventory.record.fields.keys() - inventory.record.over.keys()
    signs = (sign for sign in inventory.layout.signs if sign.field not in said)
    return {sign.field: sign.value for sign in signs if holds(sign.where, inventory.values)}


def _halted(inventory: Inventory, numbers: dict[str, int | None]) -> Fields:
    """What the sheet will show once the actor can move. A limp worked out from 0 would be wrong by then."""
    usual = next(filter(None, map(inventory.count, inventory.layout.usual_move)), None)
    if numbers.get("move") != 0 or usual is None:
        return {}
    return {"move": max(usual + inventory.record.mirrored.get("move", 0), 0)}


def _blanks(inventory: Inventory, numbers: dict[str, int | None]) -> Fields:
    """On a new sheet 0 means "not filled in", and a stock monster may have 0 of 0 hit points."""
    blanks: Fields = {field: None for field in inventory.layout.blank_when_zero if numbers.get(field) == 0}
    blanks |= {field: None for field in inventory.layout.blank_when_words if numbers.get(field, 0) is None}
    if numbers.get("max_hp") == 0:
        blanks["max_hp"] = None
        if numbers.get("hp") == 0:
            blanks["hp"] = None
    return blanks


def _weapon(inventory: Inventory, numbers: dict[str, int | None]) -> Fields:
    layout, weapons = inventory.layout.weapons, inventory.rules.weapons
    if not inventory.items["weapons"]:
        return {}
    other = inventory.offhand()
    fields: Fields = dict.fromkeys(WEAPON_FIELDS) | {"offhand": other and other.known_as(weapons)}
    item = inventory.weapon()
    if item is None:
        return fields | {"weapon": NONE}

    known = item.known_as(weapons)
    (damage_type, dice), *extras = inventory.damage_of(item).items() or [("", None)]
    metals = (metal for metal, where in layout.metals.items() if holds(where, item.values))
    bonus_path = layout.melee_bonus if inventory.is_melee(item) else layout.missile_bonus
    fields |= {
        # A name that the rule set lacks is handed over as it is: the GM is then asked about it, once.
        "weapon": known or item.name,
        "attack_plus": item.plus + (number(inventory.values.get(bonus_path)) or 0),
        "damage_plus": item.plus,
        "weapon_magical": holds(layout.magical, item.values) if layout.magical else item.plus > 0,
        "weapon_metal": next(metals, None),
        "damage_type": damage_type,
        "extra_damage": {name: str(extra) for name, extra in extras} or None,
    }
    if inventory.is_monster and not known:
        # Claws cannot be dropped or broken. A gaze that does no damage is no attack that the rules can roll.
        fields |= {"weapon": NONE if dice else None, "natural_attack": item.name}
    if dice and layout.to_hit:
        return fields | _from_totals(inventory, item, dice, numbers)
    if dice and inventory.is_monster and not (known and str(dice) in MAN_SIZED):
        fields["damage"] = str(dice)
    return fields


def _from_totals(
    inventory: Inventory, item: Item, dice: Expression, numbers: dict[str, int | None]
) -> Fields:
    """Takes off whatever the rules will add again, so that the card's totals are the sheet's."""
    scores = {name: min(max(score, 0), 100) for name in ABILITIES if (score := numbers.get(name)) is not None}
    known = item.known_as(inventory.rules.weapons)
    wielder = Token.model_validate(scores).but(
        weapon=known or "natural", attack_bonus=numbers.get("attack_bonus") or 0
    )
    arms = take_up(inventory.rules, wielder, {})
    to_hit = number(item.values.get(inventory.layout.weapons.to_hit))
    bare = str(dice if dice.is_flat else dice.dice)
    return {
        "damage": None if known and bare == str(arms.dice) else bare,  # so that it can be held in both hands
        "damage_plus": (0 if dice.is_flat else dice.bonus) - sum(part.value for part in arms.to_damage),
        "attack_plus": 0 if to_hit is None else to_hit - sum(part.value for part in arms.to_hit),
    }


def _protection(inventory: Inventory) -> Fields:
    """With no item of a kind the sheet says nothing, and Set up token may."""
    fields: Fields = {}
    if inventory.items["armour"]:
        suit = inventory.worn("armour")
        fields["armour"] = (suit.known_as(inventory.rules.armour) or suit.name) if suit else NONE
        fields["armour_plus"] = suit.plus if suit else 0
    if inventory.items["shields"]:
        shield = inventory.worn("shields")
        fields["shield"] = shield is not None
        fields["shield_plus"] = max(shield.plus, 0) if shield else 0
        fields["spare_shields"] = sum(map(inventory.shields_in, inventory.items["shields"])) - bool(shield)
    if inventory.items["helmets"]:
        fields["helmet"] = inventory.worn("helmets") is not None
    return fields


def _belongings(inventory: Inventory) -> Fields:
    fields: Fields = {}
    if potions := inventory.items["potions"]:
        fields["potions"] = sum(max(item.quantity or 0, 0) for item in potions)
    if gear := inventory.items["gear"]:
        fields["gear"] = len(gear)
    return fields


def _calling(inventory: Inventory) -> Fields:
    fields: Fields = {}
    if classes := inventory.items["classes"]:
        main = max(classes, key=lambda item: item.quantity or 0)
        fields["class"] = main.known_as(inventory.rules.classes) or main.name
    known = {feature.domain for feature in inventory.rules.features.values()}
    for item in inventory.items["domains"]:
        if (domain := slug(plain_name(item.name))) in known:
            fields["domain"] = domain
    return fields


def _worth(inventory: Inventory) -> Fields:
    return {"xp": inventory.count(inventory.layout.monster_xp) or None} if inventory.is_monster else {}


def _slots(inventory: Inventory) -> Fields:
    layout = inventory.layout
    if not any(map(inventory.values.get, (*layout.slots, *layout.max_slots, layout.pact.level))):
        return {}

    def counts(paths: tuple[str, ...], pact: str) -> list[int]:
        in_pact = {inventory.count(layout.pact.level): inventory.count(pact)}
        return [inventory.count(path) + in_pact.get(level, 0) for level, path in enumerate(paths, 1)]

    left, most = counts(layout.slots, layout.pact.left), counts(layout.max_slots, layout.pact.most)
    levels = max((level for row in (left, most) for level, count in enumerate(row, 1) if count), default=0)
    return {"slots": left[:levels], "max_slots": most[:levels]} if levels else {}


def _saves(inventory: Inventory) -> Fields:
    """A sheet's saves are of use only if it and the rule set both give targets, or both give bonuses."""
    rules, paths = inventory.rules, inventory.layout.saves
    are_bonuses = set(paths) <= set(ABILITIES)
    if are_bonuses != (rules.rulings.saves == "dc"):
        return {}
    saves: dict[str, JsonValue] = {}
    for name, path in paths.items():
        kind = match(name, rules.saves)
        value = number(inventory.values.get(path))
        if value is not None and (value or are_bonuses):
            saves.setdefault(kind or "", value)
    # What matches no kind serves for every kind that the sheet lacks.
    return {"save": saves.pop("", None), "saves": saves or None}
