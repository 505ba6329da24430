"""Actors as each game system stores them, written for these tests."""

OWNER = 3


def owned_by(user):
    return {"default": 0, user: OWNER} if user else {"default": 0}


def item(name, type, /, **system):
    return {"name": name, "type": type, "system": system}


def values(**numbers):
    return {name: {"value": number} for name, number in numbers.items()}


def ose_fighter(name, hp, *items, owner=None, **scores):
    system = {
        "hp": {"value": hp, "max": hp},
        "thac0": {"value": 17},
        "details": {"class": "Fighter", "level": 5},
        "scores": values(**scores),
        "saves": values(death=10, wand=11, paralysis=12, breath=13, spell=14),
    }
    return {"name": name, "type": "character", "system": system, "items": items, "ownership": owned_by(owner)}


def ose_weapon(name, damage="1d8", **system):
    return item(name, "weapon", **{"damage": damage, "equipped": True} | system)


CHAIN = item("Chainmail", "armor", type="heavy", equipped=True, ac={"value": 5}, aac={"value": 14})
SHIELD = item("Shield", "armor", type="shield", equipped=True, ac={"value": 1}, aac={"value": 1})
HELM = item("Great helm", "item")

GREEN = ose_fighter(
    "Green Knight",
    21,
    ose_weapon("Sword"),
    ose_weapon("Dagger", "1d4", equipped=False),
    CHAIN,
    SHIELD,
    HELM,
    owner="alice",
    dex=15,
    con=13,
)
RED = ose_fighter("Red Knight", 28, ose_weapon("Battle Axe"), CHAIN, HELM, str=13)


def ose_monster(name, hp, *attacks, ac=6):
    system = {
        "hp": {"hd": "1d8-1", "value": hp, "max": hp},
        "ac": {"value": ac},
        "aac": {"value": 19 - ac},
        "details": {"xp": "5", "morale": "7"},
    }
    items = [item(attack, "weapon", damage=damage) for attack, damage in attacks or [("Sword", "1d8")]]
    return {"name": name, "type": "monster", "system": system, "items": items}


GOBLIN = ose_monster("Goblin", 3)
TROLL = ose_monster("Troll", 97, ("Talon", "1d6"), ("Bite", "1d10"), ac=4)

SW_FIGHTER = {
    "name": "Brand",
    "type": "character",
    "ownership": owned_by("alice"),
    "system": {
        "hp": {"value": 20, "max": 20},
        "ac": {"value": 4},
        "aac": {"value": 15},
        "tHAC0": 17,
        "tHAACB": 2,
        "class": "Fighter",
        "level": {"value": "3"},
        "save": {"value": 12},
    },
    "items": [
        item("Sword, long +1", "weapon", damageFormula="1d8", modifier="1"),
        item("Chain mail", "armor"),
        item("Shield", "armor"),
    ],
}
SW_OGRE = {
    "name": "Ogre",
    "type": "npc",
    "system": {
        "hp": {"value": 0, "max": 0},
        "hd": "4+1",
        "tHAC0": 15,
        "tHAACB": 4,
        "ac": {"value": 5},
        "aac": {"value": 14},
        "moveRate": {"value": "9 (swim 3)"},
    },
    "items": [item("weapon", "weapon", damageFormula="1d10+1")],
}


def dnd_damage(number, sides, type):
    return {"number": number, "denomination": sides, "types": [type]}


def dnd_weapon(name, sort, base, *extras, **system):
    """Each part of its damage is a number of dice, their sides and a type."""
    damage = {"base": dnd_damage(*base)}
    attack = {"first": {"type": "attack", "damage": {"parts": [dnd_damage(*extra) for extra in extras]}}}
    return item(
        name, "weapon", equipped=True, type={"value": sort}, damage=damage, activities=attack, **system
    )


DND_CLERIC = {
    "name": "Akra",
    "type": "character",
    "ownership": owned_by("alice"),
    "system": {
        "abilities": values(str=16, dex=10, con=14, wis=16),
        "attributes": {"hp": {"value": 5}},
        "spells": {"spell1": {"value": 3, "override": 4}, "spell2": {"value": 2, "override": 2}},
    },
    "items": [
        item("Cleric", "class", levels=3),
        dnd_weapon("Light Crossbow", "simpleR", (1, 8, "piercing")),
        dnd_weapon("Mace +1", "simpleM", (1, 6, "bludgeoning"), magicalBonus=1, properties=["mgc"]),
        item("Chain Mail", "equipment", equipped=True, type={"value": "heavy"}, armor={"value": 16}),
        item("Potion of Healing", "consumable", quantity=2, type={"value": "potion"}),
    ],
}
DND_WOLF = {
    "name": "Dire Wolf",
    "type": "npc",
    "system": {
        "abilities": values(str=12, dex=17),
        "attributes": {
            "hp": {"value": 37, "max": 37, "formula": "5d10 + 10"},
            "ac": {"calc": "natural", "flat": 14},
        },
        "details": {"cr": 1},
    },
    "items": [dnd_weapon("Bite", "natural", (2, 6, "piercing"))],
}


def worldbuilding(name, hp, **attributes):
    system = {"health": {"value": hp, "max": hp}, "attributes": values(**attributes)}
    return {"name": name, "type": "character", "system": system}


def bf_item(name, type, **fields):
    return item(name, type, **values(**fields))


BF_FIGHTER = {
    "name": "Darion",
    "type": "character",
    "ownership": owned_by("alice"),
    "system": values(armorClass=16, attackBonus=2, level=2, **{"class": "Fighter"})
    | {"hitPoints": {"value": 14, "max": 14}},
    "items": [
        bf_item("Longsword", "weapon", damage="1d8"),
        bf_item("Chain Mail", "armor"),
        bf_item("Shield", "armor"),
    ],
}
BF_OGRE = {
    "name": "Ogre",
    "type": "monster",
    "system": values(armorClass=15, move="30' Unarmored 40'", morale=10)
    | {"hitDice": {"number": 4, "mod": 1}, "hitPoints": {"value": None, "max": None}},
    "items": [bf_item("Giant Weapon", "weapon", damage="2d6")],
}


def knights(system):
    """Green and Red, as that system keeps them."""
    if system == "ose":
        return GREEN, RED
    green = _knight(
        system, "Green Knight", 21, 16, ("Sword", 1), ["Chain mail", "Shield", "Helm"], dex=15, con=13
    )
    red = _knight(system, "Red Knight", 28, 14, ("Battle Axe", 2), ["Chain mail", "Helm"], str=13)
    return green | {"ownership": owned_by("alice")}, red


def _knight(system, name, hp, ac, weapon, armour, **scores):
    """`ac` is ascending from 10, and the weapon does so many d6."""
    (held, dice), full = weapon, {"value": hp, "max": hp}
    items = [item(piece, "armor") for piece in armour]
    match system:
        case "worldbuilding":
            return worldbuilding(name, hp, ac=19 - ac, level=5, weapon=held, **scores)
        case "swords-wizardry":
            sheet = values(level=5, aac=ac, ac=19 - ac) | {"hp": full, "tHAC0": 17, "class": "Fighter"}
            sheet["abilities"] = values(**scores)
            items.append(item(held, "weapon"))
        case "basicfantasyrpg":
            sheet = values(level=5, armorClass=ac + 1, attackBonus=3, **{"class": "Fighter"})
            sheet |= {"hitPoints": full, "abilities": values(**scores)}
            items.append(item(held, "weapon"))
        case "dnd5e":
            sheet = {"attributes": {"hp": full}, "abilities": values(**scores)}
            items = [item("Fighter", "class", levels=5), dnd_weapon(held, "martialM", (dice, 6, "slashing"))]
            if "Shield" in armour:
                items.append(
                    item("Shield", "equipment", equipped=True, type={"value": "shield"}, armor={"value": 1})
                )
    return {"name": name, "type": "character", "system": sheet, "items": items}
