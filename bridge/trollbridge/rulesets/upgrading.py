"""Brings a rule file of format 1 up to date before it is merged, so that it plays as it always did.

Format 1 had keys of its own for Reason, flaws, suits and the like. They are now counters, abilities and
modifiers, which a file that uses the old keys borrows from the shipped rules.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from functools import reduce
from operator import getitem
from typing import Any

from ..dice import parse
from ..rules.flat_fields import DOMAIN
from . import numbers
from .merging import REPLACE, Data

Lookup = Callable[[str], Data]
"""Gives the merged data of a shipped rule set, or of a shipped add-on."""

_SCORE_KEYS = ("general", "melee", "damage", "initiative", "carry", "house_from")
_HOUSE_AMOUNTS = {"save_or_die": "save-or-die", "drain_kills_at": "drain-kills-at", "clue_die": "clue-die"}
_FLAW_AMOUNTS = {"review_per_hour": "flaws-in-an-hour", "review_per_night": "flaws-in-a-night"}
_BUTTON_HOMES = {
    "bastards-blade": ("save-or-die", "drain", "clue"),
    "trollsmyth-5e": ("share-the-pain", "take-it"),
    "reason": ("horror", "restore-reason", "roll-reason"),
    "flaws": ("flaw",),
}
_STUCK = "{name} cannot get out of the suit without power. Turn the power on with Equip."
_NO_GEAR = "{name} needs targeting gear for that. Pick another round, or use Set up token."

# A file of format 1 cannot have meant any other condition, table, feature or treatment of the shipped rules.
_RELEASED = {
    "conditions": """
        abusive adrenaline afflicted afflicted-tonight bleeder bleeding-out blinded broken-arm
        broken-bone broken-leg clumsy crawling dead drained dying earlier-afflictions eyeless
        fatal-wound fearful frightened grievous-wound heart-wound heroism hopeless illuminated
        in-training irrational lamed leg-wound legless limping lost-arm lost-eye lost-hand lost-leg
        lost-limb masochistic off-balance one-eyed painted paranoid peg-leg poisoned prone routed
        scarred screamed-at selfish stable stunned surged tased unconscious weakened worn-armour
        worn-weapon xp-given""",
    "tables": "afflictions broken-bone death-and-dismemberment hit-location severed-limb",
    "features": """
        agony-spells ecstasy-of-agony embrace-the-agony experience-with-pain long-rest
        serrated-illumination share-the-pain short-rest suit-regrows take-it wounds-cost-reason""",
    "slot_tables": "full half pact",
    "treatments": """
        cautery cure-serious-wounds greater-restoration peg-leg regenerate repair stabilise
        tourniquet""",
    "weapons": """
        bastard-sword battle-axe battleaxe bow club crossbow dagger dart diamond-claws fists flail
        flintlock gauss glaive greataxe greatclub greatsword halberd hand-axe hand-crossbow handaxe
        heavy-crossbow javelin lance light-crossbow light-hammer longbow longsword mace machine-gun
        matchlock maul morningstar natural pike pole-arm quarterstaff rapier scimitar short-sword
        shortbow shortsword shotgun sickle sling spear staff sword torch trident two-handed-sword
        war-hammer war-pick warhammer whip""",
}


def upgraded(body: Data, base: Data, shipped: Lookup) -> tuple[Data, Data]:
    """The rules beneath the file with what it borrows, and the file in today's keys."""
    upgrade = _Upgrade(body, base, shipped)
    # A value of the wrong shape is left where it is, for the checks to name.
    for step in (upgrade.settings, upgrade.reason, upgrade.flaws, upgrade.buttons, upgrade.definitions):
        with suppress(AttributeError, TypeError, ValueError):
            step()
    return upgrade.base, upgrade.body


def without_newer_namesakes(base: Data, body: Data, shipped_base: Data) -> Data:
    """The rules beneath a file, less any that have been shipped since under an id that it took as its own."""
    cleared = dict(base)
    for section, released in _RELEASED.items():
        own, beneath = body.get(section), base.get(section, {})
        taken = {id for id, entry in own.items() if entry is not False} if isinstance(own, dict) else set()
        newer = taken - set(released.split())
        untouched = {
            id for id in newer if id in beneath and beneath[id] == shipped_base.get(section, {}).get(id)
        }
        if untouched:
            cleared[section] = {id: entry for id, entry in beneath.items() if id not in untouched}
    return _without_newer_slots(cleared, body)


def _without_newer_slots(base: Data, body: Data) -> Data:
    """A file that does away with the slot tables did not know that old-school classes would use them."""
    tables = body.get("slot_tables")
    if tables is not False and not (isinstance(tables, dict) and tables.get(REPLACE) is True):
        return base
    newer = base.get("slot_tables", {}).keys() - _RELEASED["slot_tables"].split()
    classes = {
        id: {key: value for key, value in entry.items() if key != "slots" or value not in newer}
        for id, entry in base["classes"].items()
    }
    return {**base, "classes": classes}


def with_reason_beneath(addon: Data, base: Data) -> Data:
    """The Reason add-on, keeping the places of rest and dice by class that it does not name itself."""
    body = deepcopy(dict(addon))
    for path in (("amounts", "reason-from-rest", "cases"), ("counters", "reason", "maximum", "cases")):
        with suppress(KeyError, TypeError):  # the rules beneath have none
            _put(body, *path, {**reduce(getitem, path, base), **reduce(getitem, path, addon)})
    places = (*base["house"].get("places", ()), *addon["house"]["places"])
    _put(body, "house", "places", list(dict.fromkeys(places)))
    return body


def is_in_newer_entry(place: str, data: Data, shipped: Data) -> bool:
    """Such an entry may name what a file of format 1 removed, which is no fault of the file's."""
    section, _, rest = place.partition(".")
    id = rest.partition(".")[0]
    if (
        section not in ("abilities", "amounts", "spells", *_RELEASED)
        or id in _RELEASED.get(section, "").split()
    ):
        return False
    entries, entry = data.get(section), shipped.get(section, {}).get(id)
    return entry is not None and isinstance(entries, dict) and entries.get(id) == entry


class _Upgrade:
    def __init__(self, body: Data, base: Data, shipped: Lookup) -> None:
        self.body: dict[str, Any] = deepcopy(dict(body))
        self.base: dict[str, Any] = dict(base)
        self._shipped = shipped

    def settings(self) -> None:
        scores = self.body.get("abilities", {})
        if any(key in scores for key in _SCORE_KEYS):
            moved = {key: scores.pop(key) for key in (*_SCORE_KEYS, REPLACE) if key in scores}
            self.body["scores"] = moved | self.body.get("scores", {})
        for key, amount in _HOUSE_AMOUNTS.items():
            if (value := self.body.get("house", {}).pop(key, False)) is not False:
                self._set("amounts", amount, value)

    def reason(self) -> None:
        old = self._take("reason")
        if not old:
            return
        self._borrow("reason", "amounts", "features.reason-returns", "features.reason-and-magic")
        if "maximum" not in self.base["counters"]["reason"]:
            self._lay("counters", "reason", self._shipped("reason")["counters"]["reason"])
            self.base["counters"]["reason"]["maximum"] = self.base["counters"]["reason"]["maximum"] | {
                "cases": {}
            }
            self._lay("features", "reason-and-magic", {"changes": {}, "for": "not level"})
            self._lay("amounts", "reason-from-rest", {"cases": {}})
        maximum = self.base["counters"]["reason"]["maximum"]
        dice = _laid_over(
            maximum["cases"],
            {
                key if key == REPLACE else f"class-{key}": die
                for key, die in old.get("dice_by_class", {}).items()
            },
        )
        self._set(
            "counters",
            "reason",
            "maximum",
            maximum | {"roll": old.get("die", maximum["roll"]), "cases": dice},
        )
        self._reason_rest(old.get("rest", {}))
        self._reason_and_magic(old)
        if "horror" in old:
            self._borrow("reason", "abilities.horror", switched_off=True)
            self._set("abilities", "horror", "options", "amount", "preset", old["horror"])

    def _reason_rest(self, by_place: Data) -> None:
        places = _laid_over(self.base["amounts"]["reason-from-rest"]["cases"], by_place)
        self._set("amounts", "reason-from-rest", {"roll": 0, "cases": places})
        self._set("house", "places", list(places))

    def _reason_and_magic(self, old: Data) -> None:
        if "casters" in old:
            casters = [f"class-{name}" for name in _listed(old["casters"])]
            self._set("features", "reason-and-magic", "for", " or ".join(casters) or "not level")
        if "caster_bonus" in old:
            shares = sorted(
                (each for each in old["caster_bonus"].items() if each[0] != REPLACE),
                key=lambda each: -each[1],
            )
            cases = {f"reason at most {share}% of max-reason": bonus for share, bonus in shares}
            self._set(
                "features", "reason-and-magic", "changes", "caster-level", "add", {"roll": 0, "cases": cases}
            )

    def flaws(self) -> None:
        old = self._take("flaws")
        if old:
            self._borrow("flaws", "amounts")
        if "percent" in old:
            self._set("amounts", "flaw-xp", self.base["amounts"]["flaw-xp"] | {"percent": old["percent"]})
        for key in _FLAW_AMOUNTS.keys() & old.keys():
            self._set("amounts", _FLAW_AMOUNTS[key], old[key])

    def buttons(self) -> None:
        actions = self.body.get("actions", {})
        unlocked = {id for _, feature in self._entries("features") for id in _listed(feature.get("unlocks"))}
        for home, ids in _BUTTON_HOMES.items():
            for id in {*actions, *unlocked}.intersection(ids):
                beneath = self.base.get("abilities", {})
                if (
                    "targets" not in beneath.get(id, {}) and id == "drain"
                ):  # the base game's, which takes levels
                    self.base["abilities"] = {key: each for key, each in beneath.items() if key != id}
                self._borrow(home, f"abilities.{id}", switched_off=True)
                if home != "reason":
                    self._borrow(home, "amounts")
                if id == "flaw":
                    self._borrow(home, "conditions.flaw-this-hour", "conditions.flaw-tonight")
                if id == "drain" and "drained" not in self.body.get("conditions", {}):
                    self._borrow(home, "conditions.drained")
        if actions.get(REPLACE) is True:
            self.body["actions"] = (
                dict.fromkeys(self.base.get("abilities", {}), False) | {"start-turn": True} | actions
            )

    def definitions(self) -> None:
        for id, entry in self._entries("conditions"):
            self._movement(entry)
            changes = entry.get("changes")
            if isinstance(changes, dict) and changes.get("move") is False and id in self.base["conditions"]:
                changes["move"] = {"add": 0}
        for _, entry in (*self._entries("features"), *self._entries("tables")):
            self._trigger(entry)
        for _, entry in self._entries("tables"):
            _keep_66_sides(entry)
        for _, entry in self._entries("classes"):
            if "channels" in entry:
                steps = entry.pop("channels")
                _put(
                    entry, "changes", "max-channels", "add", {"steps": _laid_over({}, steps)} if steps else 0
                )
                self._show("channels")
        for _, entry in (*self._entries("weapons"), *self._entries("ammo")):
            self._strike(entry)
        for id, entry in self._entries("armour"):
            self._suit(entry, {} if entry.get(REPLACE) else self.base.get("armour", {}).get(id, {}))

    def _movement(self, entry: dict[str, Any]) -> None:
        for old, new in (("move_times", "times"), ("move_at_most", "at_most")):
            if old in entry:
                changes = entry["changes"] = entry.get("changes") or {}
                if not isinstance(changes.get("move", {}), dict):
                    changes["move"] = {"add": changes["move"] or 0}
                _put(changes, "move", new, entry.pop(old))
                _rename_house(entry, old, "changes")

    def _trigger(self, entry: dict[str, Any]) -> None:
        if "domain" in entry:
            domain = entry.pop("domain")
            entry["for"] = domain and f"{domain}{DOMAIN}"
            if domain:
                self._lay("tags", entry["for"], {})
                self._show("magical-ac", "feels-pain")

    def _strike(self, entry: dict[str, Any]) -> None:
        for condition, bonus in _laid_over(
            {}, entry.pop("to_hit_against", None) or {}, keep_false=True
        ).items():
            _put(
                entry, "changes", condition, {"to": "attack", "add": bonus or 0, "if": f"target-{condition}"}
            )
        if "pierces_force_fields" in entry:
            ignored = "target-force-field" if entry.pop("pierces_force_fields") else 0
            _put(entry, "changes", "force-field", {"to": "attack", "add": ignored})
            self._show("force-field")
        if "needs_targeting_gear" in entry:
            entry["needs"] = entry.pop("needs_targeting_gear") and {"targeting-gear": _NO_GEAR}
            self._show("targeting-gear")
        _rename_house(entry, "to_hit_against", "changes")

    def _suit(self, entry: dict[str, Any], beneath: Data) -> None:
        self._movement(entry)
        for old, new in (("strength", "at_least"), ("strength_bonus", "add")):
            if old in entry:
                _put(entry, "changes", "str", new, entry.pop(old))
        if "suit_hp" in entry:
            _put(entry, "changes", "max-suit-hp", "add", f"{entry.pop('suit_hp') or 0}% of max-hp")
            self._show("suit-hp")
        unpowered = entry.pop("unpowered", None)
        if unpowered is False:
            _put(entry, "changes", "unpowered", {REPLACE: True, "to": "move"})
            _put(entry, "changes", "str", "if", [])
            entry["to_remove"] = False
        elif unpowered is not None:
            was = {} if unpowered.get(REPLACE) else beneath.get("changes", {}).get("unpowered", {})
            left = unpowered.get("move", was.get("at_most", 0)) or 0
            _put(entry, "changes", "unpowered", {"to": "move", "at_most": left, "if": "not power"})
            _put(entry, "changes", "str", "if", "power")
            if "traps" in unpowered:
                entry["to_remove"] = unpowered["traps"] and {"power": _STUCK}
            self._show("power")
        for old in ("strength", "strength_bonus", "suit_hp", "unpowered"):
            _rename_house(entry, old, "changes")

    def _entries(self, section: str) -> Iterator[tuple[str, dict[str, Any]]]:
        return ((id, entry) for id, entry in self.body.get(section, {}).items() if isinstance(entry, dict))

    def _take(self, section: str) -> Data:
        old = self.body.get(section, {})
        return self.body.pop(section, {}) or {} if old is False or isinstance(old, dict) else {}

    def _set(self, *path_and_value: Any) -> None:
        _put(self.body, *path_and_value)

    def _show(self, *counters: str) -> None:
        for id in counters:
            self._lay("counters", id, {"hidden": False})

    def _lay(self, section: str, id: str, keys: Any) -> None:
        """Changes the rules beneath, without touching what others share of them."""
        entries = self.base[section] = dict(self.base.get(section, {}))
        entries[id] = entries[id] | keys if isinstance(entries.get(id), dict) else keys

    def _borrow(self, home: str, *parts: str, switched_off: bool = False) -> None:
        for part in parts:
            section, _, only = part.partition(".")
            for id, entry in self._shipped(home).get(section, {}).items():
                if only in ("", id) and id not in self.base.get(section, {}):
                    self._lay(section, id, entry)
                    if switched_off and section == "abilities":
                        self._lay("actions", id, False)


def _put(data: dict[str, Any], *path_and_value: Any) -> None:
    *path, last, value = path_and_value
    for key in path:
        if not isinstance(data.get(key), dict):
            data[key] = {REPLACE: True} if data.get(key) is False else {}
        data = data[key]
    data[last] = value


def _listed(value: Any) -> list[str]:
    return [value] if isinstance(value, str) else list(value or ())


def _laid_over(old: Mapping[str, Any], new: Mapping[str, Any], *, keep_false: bool = False) -> dict[str, Any]:
    merged = {**({} if new.get(REPLACE) is True else old), **new}
    return {
        key: value for key, value in merged.items() if key != REPLACE and (keep_false or value is not False)
    }


def _rename_house(entry: dict[str, Any], old: str, new: str) -> None:
    if not isinstance(entry.get("house", False), bool):
        entry["house"] = [new if key == old else key for key in _listed(entry["house"])]


def _keep_66_sides(table: dict[str, Any]) -> None:
    """A d66 once had 66 sides. A table with a row for each of them still means that."""
    holder, key = (table["dice"], "roll") if isinstance(table.get("dice"), dict) else (table, "dice")
    sided, found = re.subn(r"(?i)d(666?)(?![0-9])", r"d0\1", str(holder.get(key)))
    rows = filter(None, map(numbers.read_numbers, table.get("rows", ())))
    if found and not numbers.gaps([span for row in rows for span in row.spans], numbers.totals(parse(sided))):
        holder[key] = sided
