"""A campaign with no browser, whose actors are in a game system's own shape."""

import json

from tests.game import Game
from trollbridge.rules import Token
from trollbridge.vtt.sheets.profile_files import Profiles
from trollbridge_adapters.foundry import ADAPTER
from trollbridge_adapters.foundry.actors import Item

FIGHTER = {"role": "pc", "class": "fighter", "level": 1, "hp": 20, "max_hp": 20}
MONSTER = {"hd": 1, "hp": 50, "max_hp": 50, "ac": 9}


def weapon(name, damage="1d6", **system):
    return name, "weapon", {"damage": damage, "equipped": True, "melee": True} | system


def shield(name="Shield", quantity=1, equipped=False):
    return name, "armor", {"type": "shield", "quantity.value": quantity, "equipped": equipped}


class Table(Game):
    def __init__(self, rules_dir=None, system="ose", ruleset="trollsmyth"):
        super().__init__(profile=Profiles(rules_dir).get(ADAPTER, system), ruleset=ruleset, adapter=ADAPTER)
        self.table = ADAPTER.stand_in(self.setting.ruleset)

    def obey(self, step):
        return super().obey(self.table.understand(json.loads(ADAPTER.spell(step))))

    def actor(self, fields, *items, **values):
        address = self.table.create(Token.model_validate(fields))
        actor = self.table.actors[address]
        actor.values |= {f"system.{path.replace('_', '.')}": value for path, value in values.items()}
        for name, type, system in items:
            actor.items.append(
                Item(f"id{len(actor.items)}", name, type, {f"system.{k}": v for k, v in system.items()})
            )
        return address

    def items(self, address, path):
        return [item.values.get(path) for item in self.table.actors[address].items]
