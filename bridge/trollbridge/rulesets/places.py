"""The places in a game that only one rule can fill, such as what happens at 0 hit points."""

from typing import Any, Final, Literal

from .merging import Data

Place = Literal[
    "zero", "criticals", "initiative", "attack-table", "weapon-damage", "advancement", "drain", "save-or-die"
]

DECIDES: Final[dict[Place, str]] = {
    "zero": "what happens at 0 hit points",
    "criticals": "what a critical hit is",
    "initiative": "who goes first",
    "attack-table": "the attack bonus",
    "weapon-damage": "the damage of weapons",
    "advancement": "how levels are gained",
    "drain": "what the undead drain",
    "save-or-die": "what a failed save against death does",
}

AT_ZERO: Final = frozenset({"zero", "exactly-zero", "hit-at-zero"})
MOMENTS_OF: Final[dict[Place, frozenset[str]]] = {"zero": AT_ZERO, "criticals": frozenset({"critical"})}


def vacated(data: Data, place: Place, own_rule: Data) -> Data:
    """The rules without what filled the place.

    A base game's `own_rule` for it goes whole. Other tables and conditions stay, for files to name.
    """
    for section in ("tables", "features", "counters", "conditions"):
        if gone := own_rule.get(section):
            data = {
                **data,
                section: {id: each for id, each in data.get(section, {}).items() if id not in gone},
            }
    if moments := MOMENTS_OF.get(place):
        data = {**data, **{each: _silenced(data.get(each, {}), moments) for each in ("tables", "features")}}
    if place == "zero":
        rulings = {
            key: value
            for key, value in data.get("rulings", {}).items()
            if key not in own_rule.get("rulings", ())
        }
        rulings.pop("lowest_hp", None)
        if rulings.get("survivors") == []:
            del rulings["survivors"]
        data = {**data, "rulings": rulings}
    return data


def _silenced(triggers: Data, moments: frozenset[str]) -> Data:
    """What only some tokens have, such as a troll's regeneration, is no part of the place."""

    def without(trigger: dict[str, Any]) -> Data:
        on = trigger.get("on", [])
        on = [on] if isinstance(on, str) else on
        if trigger.get("granted") or trigger.get("for") or moments.isdisjoint(on):
            return trigger
        return {**trigger, "on": [moment for moment in on if moment not in moments]}

    return {id: without(trigger) for id, trigger in triggers.items()}
