"""Marks the stat block reader against published bestiaries that also exist as data.

    python benchmarks/statblocks.py FOLDER

FOLDER holds a checkout of each repository named below. Every monster that differs from its key is listed.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from trollbridge.statblocks import StatBlock, find_stat_blocks

Blows = list[tuple[int | None, str | None]]  # count and damage; a count of None is not in the key


class Key(NamedTuple):
    name: str
    ac: int
    hd: str
    routines: list[Blows]  # the first routine must be one of these
    is_pool: bool = False  # the key only lists attacks, so the first routine must be drawn from them


def dice(text: object) -> str | None:
    found = re.match(r"\d*d\d+(?:[-+][1-9]\d*(?![d\d]))?|[1-9]\d*$", str(text).replace(" ", ""))
    return re.sub(r"^d", "1d", found[0]) if found else None


def old_hit_dice(roll: str) -> str:
    """Empty for a creature that has only a hit point or two."""
    return {"1d4": "1/2", "0d8": "", "1d1": ""}.get(roll, roll.replace("d8", ""))


def load(path: Path) -> Any:
    text = path.read_text("utf-8")
    return json.loads(text) if path.suffix == ".json" else yaml.safe_load(text)


def ose(folder: Path) -> Iterator[Key]:
    for path in sorted(folder.glob("ose-foundry-content/packs/_source/monsters/**/*.json")):
        monster = load(path)
        if monster.get("type") == "monster":
            patterns: dict[str, Blows] = {}
            for item in monster["items"]:
                if item["type"] == "weapon":
                    own = item["system"]
                    patterns.setdefault(own["pattern"], []).append(
                        (own["counter"]["max"] or 1, dice(own["damage"]))
                    )
            own = monster["system"]
            yield Key(
                monster["name"], own["ac"]["value"], old_hit_dice(own["hp"]["hd"]), list(patterns.values())
            )


def basic_fantasy(folder: Path) -> Iterator[Key]:
    for path in sorted(folder.glob("basicfantasyrpg-corerules-en/src/packs/bestiary/*.y*ml")):
        monster = load(path)
        if monster.get("type") == "monster":
            own, weapons = monster["system"], [item for item in monster["items"] if item["type"] == "weapon"]
            hd = own["hitDice"]
            roll = dice(f"{hd['number']}{hd['size']}{int(hd.get('mod') or 0):+}") or ""
            blows: Blows = [(None, dice(item["system"]["damage"]["value"])) for item in weapons]
            yield Key(monster["name"], own["armorClass"]["value"], old_hit_dice(roll), [blows], is_pool=True)


def srd_2014(folder: Path) -> Iterator[Key]:
    for monster in load(folder / "5e-database/src/2014/en/5e-SRD-Monsters.json"):
        actions = {action["name"].partition(" (")[0]: action for action in monster.get("actions", [])}
        damage = {}
        for name, action in actions.items():
            if "attack_bonus" in action or (action.get("damage") and "dc" in action):
                first = next(iter(action.get("damage", [])), {})
                damage[name] = dice(
                    (first["from"]["options"][0] if "from" in first else first).get("damage_dice")
                )
        routines: list[Blows] = [[(1, first)] for first in list(damage.values())[:1]]
        if many := actions.get("Multiattack"):
            options = many.get("action_options", {}).get("from", {}).get("options", [])
            choices = [option.get("items", [option]) for option in options] or [many["actions"]]
            routines = [
                [
                    (part["count"], damage[name])
                    for part in parts
                    if (name := part["action_name"].partition(" (")[0]) in damage
                ]
                for parts in choices
            ]
        yield Key(monster["name"], monster["armor_class"][0]["value"], monster["hit_points_roll"], routines)


def srd_2024(folder: Path) -> Iterator[Key]:
    data = folder / "open5e-api/data/v2/wizards-of-the-coast/srd-2024"
    blows: dict[str, Blows] = {}
    for action in load(data / "CreatureAction.json"):
        if hit := re.search(
            r"(?:Hit:|Failure:|\. ) ?(\d+)(?: \(([^)]*)\))? \w+ damage", action["fields"]["desc"]
        ):
            blows.setdefault(action["fields"]["parent"], []).append((None, dice(hit[2] or hit[1])))
    for monster in load(data / "Creature.json"):
        own = monster["fields"]
        yield Key(
            own["name"],
            own["armor_class"],
            dice(own["hit_dice"]) or "",
            [blows.get(monster["pk"], [])],
            is_pool=True,
        )


def is_right(block: StatBlock, key: Key) -> bool:
    first = [(attack.count, attack.damage) for routine in block.routines[:1] for attack in routine]
    rolled = Counter(damage for count, damage in first for _ in range(count) if damage)
    if key.is_pool:
        listed = {damage for _, damage in key.routines[0] if damage}
        agrees = set(rolled) <= listed and bool(first or not listed)
    else:
        wanted = [
            Counter(
                damage
                for count, damage in blows
                for _ in range(int(str(count)) if str(count).isdigit() else 1)
                if damage
            )
            for blows in key.routines
        ]
        agrees = rolled in (wanted or [Counter()])
    return (
        agrees and key.ac in (block.armour.ascending, block.armour.descending) and (block.hd or "") == key.hd
    )


def words(name: str | None) -> frozenset[str]:
    return frozenset(re.findall(r"[a-z]+|\d+", (name or "").lower()))


def mark(title: str, texts: Iterable[Path], keys: Iterable[Key]) -> None:
    by_name = {words(key.name): key for key in reversed(list(keys))}
    counts: Counter[str] = Counter()
    for path in sorted(texts):
        for block in find_stat_blocks(path.read_text("utf-8")):
            names = (block.name, f"{block.name} {path.stem}", (block.name or "").partition(" (")[0])
            key = next(filter(None, (by_name.get(words(name)) for name in names)), None)
            verdict = (
                "no key"
                if key is None
                else "right"
                if is_right(block, key)
                else "noted"
                if block.notes
                else "silent"
            )
            counts[verdict] += 1
            if key and verdict != "right":
                first = [
                    (attack.count, attack.damage) for routine in block.routines[:1] for attack in routine
                ]
                armour = block.armour.descending, block.armour.ascending
                print(f"  {verdict}: {block.name} {armour} {block.hd} {first}; the key has {key[1:4]}")
    print(f"{title}: {dict(counts)}")


def main(folder: Path) -> None:
    mark("OSE", folder.glob("OSE.SRD.Wiki/7. Monsters/Monster Stats/*.md"), ose(folder))
    mark("Basic Fantasy", folder.glob("BFRPG-Bestiary/Monster-Data-*.txt"), basic_fantasy(folder))
    mark("SRD 5.1", folder.glob("DND.SRD.Wiki/Monsters/*.md"), srd_2014(folder))
    texts = [folder / "dnd-5e-srd-markdown" / name for name in ("monsters-A-Z.md", "animals.md")]
    mark("SRD 5.2.1", texts, srd_2024(folder))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
