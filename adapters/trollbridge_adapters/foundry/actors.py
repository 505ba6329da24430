"""Actors in the shape of three game systems, made from a scenario's tokens. Values are kept flat, by path."""

from dataclasses import dataclass
from typing import ClassVar

from pydantic import JsonValue

from trollbridge.rules import RuleSet, Token
from trollbridge.rules.engine import in_force, numbers, state
from trollbridge.rules.engine.facts import Facts
from trollbridge.rules.names import name_in
from trollbridge.rules.schema.vocabulary import SCORES
from trollbridge.rules.token import ATTRIBUTES

Values = dict[str, JsonValue]


@dataclass
class Item:
    id: str
    name: str
    type: str
    values: Values


class Actor:
    """It has what a GM would enter on the sheet. The rest of the token goes into the record afterwards."""

    system: ClassVar[str]
    version: ClassVar[str]
    monster: ClassVar[str]

    def __init__(self, rules: RuleSet, token: Token) -> None:
        self.rules, self.token = rules, token
        self.values: Values = {}
        self.items: list[Item] = []
        self.icons: set[str] = set()
        self.effects: list[Values] = []
        self.initiative: float | None = None
        self.defeated = False

    @property
    def kind(self) -> str:
        return self.monster if self.token.level is None else "character"

    def get(self, path: str) -> JsonValue:
        if path == "type":
            return self.kind
        stored = path.removeprefix("_source.")
        if stored not in self.values:
            parts = ((*key.rpartition("."), value) for key, value in self.values.items())
            return {name: value for parent, _, name, value in parts if parent == stored} or None
        value = self.values[stored]
        return value + self.added(path) if type(value) is int else value

    def added(self, path: str) -> int:
        """By its effects."""
        adds = (effect["adds"] for effect in self.effects)
        return sum(int(str(add.get(path, 0))) for add in adds if isinstance(add, dict))

    def _scores(self, path: str) -> Values:
        return {path.format(name): getattr(self.token, ATTRIBUTES[name]) for name in SCORES}

    def _give(self, name: str, type: str, values: Values) -> None:
        self.items.append(Item(f"item{len(self.items):012}", name, type, values))

    def _weapons(self) -> list[tuple[str, str, bool]]:
        """Of each one that the rule set lists: its name, its dice, and whether it is a missile."""
        known = self.rules.weapons
        held = [key for key in (self.token.weapon, self.token.offhand) if key in known and key is not None]
        return [(name_in(known, key), known[key].damage, known[key].missile) for key in held]

    def _suit(self) -> tuple[str, int] | None:
        """Its name and what it adds to AC."""
        suit = state.armour_of(self.rules, self.token)
        return (name_in(self.rules.armour, self.token.armour or ""), suit.bonus) if suit else None

    def _equipped(self, path: str) -> list[int]:
        found = (item.values.get(path) for item in self.items if item.values.get("system.equipped"))
        return [value for value in found if isinstance(value, int)]

    def _defence(self) -> int:
        return in_force.defence(Facts(self.rules, self.token.but(conditions=())))

    def _number(self, path: str) -> int:
        value = self.get(path)
        return value if isinstance(value, int) else 0


class OseActor(Actor):
    system, version, monster = "ose", "2.2.2", "monster"

    def __init__(self, rules: RuleSet, token: Token) -> None:
        super().__init__(rules, token)
        self.values = {
            "system.hp.value": token.hp,
            "system.hp.max": token.max_hp,
            "system.thac0.value": None if token.attack_bonus is None else 19 - token.attack_bonus,
            "system.movement.base": token.move,
            "system.hp.hd": token.hd,
        }
        if self.kind != "character":
            self.values |= {
                "system.ac.value": token.ac,
                "system.details.morale": token.morale,
            }
            return
        self.values |= self._scores("system.scores.{}.value") | {
            "system.details.class": token.class_,
            "system.details.level": token.level,
            "system.details.xp.value": token.xp,
            "system.details.xp.next": 2000,
            "system.details.xp.bonus": token.xp_bonus,
            "system.details.xp.share": token.xp_share,
        }
        for name, dice, missile in self._weapons():
            weapon: Values = {"system.damage": dice, "system.bonus": 0, "system.melee": not missile}
            self._give(name, "weapon", weapon | {"system.equipped": True, "system.quantity.value": 1})
        if suit := self._suit():
            self._wear(suit[0], "light", 9 - suit[1])
        if token.shield:
            self._wear("Shield", "shield", 1)
        self.values["system.ac.mod"] = self.values["system.aac.mod"] = self._ac() - (19 - self._defence())

    def _wear(self, name: str, type: str, ac: int) -> None:
        values: Values = {"system.type": type, "system.ac.value": ac, "system.quantity.value": 1}
        values["system.aac.value"] = ac if type == "shield" else 19 - ac
        self._give(name, "armor", values | {"system.equipped": True})

    def _ac(self) -> int:
        worn = {
            item.values["system.type"]: item
            for item in self.items
            if item.type == "armor" and item.values["system.equipped"]
        }
        suit = worn["light"].values["system.ac.value"] if "light" in worn else 9
        dexterity = sum(self._number("system.scores.dex.value") > top for top in (3, 5, 8, 12, 15, 17)) - 3
        return int(str(suit)) - ("shield" in worn) - dexterity - self._number("system.ac.mod")

    def get(self, path: str) -> JsonValue:
        if self.kind == "character" and path in ("system.ac.value", "system.aac.value"):
            return self._ac() if path == "system.ac.value" else 19 - self._ac()
        return super().get(path)


class SwordsWizardryActor(Actor):
    system, version, monster = "swords-wizardry", "3.2.1", "npc"

    def __init__(self, rules: RuleSet, token: Token) -> None:
        super().__init__(rules, token)
        self.values = {
            "system.hp.value": token.hp,
            "system.hp.max": token.max_hp,
            "system.aac.value": None if token.ac is None else self._defence(),
            "system.save.value": token.save,
            "system.moveRate.value": token.move,
        }
        if self.kind != "character":
            self.values["system.hd"] = token.hd
            return
        self.values |= self._scores("system.abilities.{}.value") | {
            "system.class": token.class_,
            "system.level.value": token.level,
            "system.xp.value": token.xp,
        }
        for name, dice, missile in self._weapons():
            self._give(name, "weapon", {"system.damageFormula": dice, "system.missile": missile})
        if suit := self._suit():
            self._give(suit[0], "armor", {})
        if token.shield:
            self._give("Shield", "armor", {"system.quantity": 1})


class Dnd5eActor(Actor):
    system, version, monster = "dnd5e", "5.3.3", "npc"

    def __init__(self, rules: RuleSet, token: Token) -> None:
        super().__init__(rules, token)
        self.values = self._scores("system.abilities.{}.value") | {
            "system.attributes.hp.value": token.hp,
            "system.attributes.hp.effectiveMax": token.max_hp,
            "system.attributes.hp.temp": token.temp_hp,
            "system.attributes.movement.walk": token.move,
            "system.attributes.prof": token.attack_bonus,
            "system.attributes.hd.max": token.hd,
            "system.details.level": token.level,
            "system.details.xp.value": token.xp,
        }
        maximums = numbers.max_slots(Facts(rules, token))
        for level, (left, most) in enumerate(zip(token.slots or [None] * 9, maximums, strict=False), 1):
            self.values |= {
                f"system.spells.spell{level}.value": left,
                f"system.spells.spell{level}.max": most,
            }
        if token.class_:
            self._give(name_in(rules.classes, token.class_), "class", {"system.levels": token.level})
        for name, _, missile in self._weapons():
            self._equip(name, "weapon", "martialR" if missile else "martialM", 0)
        if suit := self._suit():
            self._equip(
                suit[0],
                "equipment",
                "medium",
                self._protection(token) - self._protection(token.but(armour=None)),
            )
        if token.shield:
            self._equip("Shield", "equipment", "shield", rules.ac.shield)
        if token.potions:
            self._give(
                "Potion of Healing",
                "consumable",
                {"system.type.value": "potion", "system.quantity": token.potions},
            )
        self.values["system.attributes.ac.base"] = self._defence() - sum(self._equipped("system.armor.value"))

    def _protection(self, token: Token) -> int:
        return in_force.protection(self.rules, token, token.dexterity)

    def _equip(self, name: str, type: str, sort: str, ac: int) -> None:
        values: Values = {"system.type.value": sort, "system.armor.value": ac, "system.quantity": 1}
        self._give(name, type, values | {"system.equipped": True})

    def get(self, path: str) -> JsonValue:
        if path == "system.attributes.ac.value":
            worn = sum(self._equipped("system.armor.value"))
            return self._number("system.attributes.ac.base") + worn + self.added("system.attributes.ac.bonus")
        return super().get(path)


def system_for(rules: RuleSet) -> type[Actor]:
    """The game system that a GM would most likely play those rules in."""
    if rules.ac.descending:
        return OseActor
    return Dnd5eActor if rules.rulings.saves == "dc" else SwordsWizardryActor
