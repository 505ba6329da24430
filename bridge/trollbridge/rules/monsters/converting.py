"""A stat block's numbers, converted. Whatever the rules will not play is kept as a note for the GM."""

import re
from collections.abc import Iterable
from typing import Any

from ...statblocks import Armour, Move, StatBlock
from ..damage_types import ALL, read_guards
from ..engine import in_force
from ..names import match
from ..schema.amounts import at_step
from ..schema.ruleset import RuleSet
from .attacks import SENTENCE_END, Attacks

MAX_NOTE = 600  # characters; a record has to hold them all
MAX_NOTES = 40

_UNARMOURED_DESCENDING = 9
_SOUNDS_LIKE_A_RULE = re.compile(
    r"regenerat|immun|poison|paraly|petrif|drain|breath|\bsav(?:e|ing)\b|\bto hit\b|\bdamage\b", re.IGNORECASE
)
_WEAPON_TYPES = {"bludgeoning", "piercing", "slashing"}
_SYNONYMS = {"electricity": "lightning", "hold": "held", "fear": "frightened"}
_ONLY_BY = {"magic": "all unless magical", "silver": "all unless magical or silvered"}
_MOVES_IN_A_FOOT = {"turn": 3, "inches": 0.3, "round": 1}
_WORN = {"unarmoured": 0, "unarmored": 0, "shield": 1, "leather": 2, "chain": 4, "plate": 6}
_MODERN_SAVES = {"fort": "con", "ref": "dex", "will": "wis"}


def fields_of(rules: RuleSet, block: StatBlock) -> dict[str, Any]:
    """By their names in files, not yet validated. Hit points are left to the caller."""
    attacks, notes = Attacks(rules, block), list(block.notes)
    immune = [*_guards(rules, block.immune, "Immune to", notes), _ONLY_BY.get(block.harmed_only_by or "")]
    stated = {
        "ac": _armour_class(rules, block.armour, notes),
        "hd": _hit_dice(block),
        "attack_bonus": in_force.flip_ac(block.thac0) if block.thac0 is not None else block.attack_bonus,
        "move": block.move and _move(rules, block.move),
        "morale": _morale(block, notes),
        "xp": next(iter(block.xp), None),
        "immune": "; ".join(filter(None, immune)) or None,
        "resistant": "; ".join(_guards(rules, block.resistant, "Resists", notes)) or None,
        "vulnerable": "; ".join(_guards(rules, block.vulnerable, "Vulnerable to", notes)) or None,
        "tags": [tag for name in block.tags if (tag := match(name, rules.tags))],
        "attacks": attacks.routines,
        "features": attacks.features,
        "counters": attacks.counters | ({"specials": block.stars} if block.stars else {}),
        **_saves(rules, block),
    }
    notes += [*attacks.notes, *_unplayed(block, attacks), *_warnings(block, attacks)]
    return {key: value for key, value in stated.items() if value is not None} | {"notes": _fitted(notes)}


def _armour_class(rules: RuleSet, armour: Armour, notes: list[str]) -> int | None:
    """As much better than no armour as it is in its own game. All descending scales are taken as one."""
    unarmoured = rules.ac.unarmoured
    if armour.words:
        worn = [_WORN.get(word) for word in re.findall(r"\w+", armour.words) if word not in ("and", "mail")]
        if None in worn:
            notes.append(f'Its armour is "{armour.words}". Give it an AC.')
            return None
        better = sum(filter(None, worn))
    elif armour.descending is not None and (rules.ac.descending or armour.ascending is None):
        better = _UNARMOURED_DESCENDING - armour.descending
    elif armour.ascending is not None:
        better = armour.ascending - (armour.unarmoured or unarmoured)
    else:
        return None
    return in_force.as_ascending(rules, unarmoured + better)


def _hit_dice(block: StatBlock) -> str | None:
    """Where a block names the die, what it adds is for CON, which gives no better attack."""
    if block.hp_dice:  # that share of a d8
        return f"{min(int(block.hp_dice.partition('d')[2]) / 8, 1):g}"
    if block.hd is None:
        return "1hp" if block.hp[:1] == (1,) else None
    return {"1/8": "0.125"}.get(block.hd, block.hd.partition("d")[0])


def _move(rules: RuleSet, move: Move) -> int | None:
    if move.scale == rules.house.move_scale and isinstance(move.printed, int):
        return move.printed
    return None if move.feet is None else round(move.feet * _MOVES_IN_A_FOOT[rules.house.move_scale])


def _morale(block: StatBlock, notes: list[str]) -> int | None:
    if block.morale is None or 2 <= block.morale <= 12:
        return block.morale
    notes.append(f"Its morale of {block.morale} is not on the scale of 2 to 12. Give it one that is.")
    return None


def _saves(rules: RuleSet, block: StatBlock) -> dict[str, Any]:
    """Numbers that mean nothing in these rules are left to the table for its hit dice."""
    saves = {_MODERN_SAVES.get(kind, kind): number for kind, number in block.saves.items()}
    are_bonuses = not saves.keys() & {"all", "death"}
    if rules.rulings.saves == "dc":
        scores = {score: max(10 + 2 * bonus, 1) for score, bonus in block.modifiers.items()} | dict(
            block.scores
        )
        return {
            **scores,
            "saves": {kind: saves[kind] for kind in saves.keys() & rules.saves.keys() if are_bonuses},
        }
    if "all" in saves:
        return {"save": saves["all"]}
    if saves and not are_bonuses and rules.saves.keys() <= saves.keys():
        return {"saves": saves}
    like, _, level = (block.save_as or "").replace("normal man", "fighter 0").rpartition(" ")
    own_class = rules.classes.get(match(like, rules.classes) or "")
    if own_class and "any" not in own_class.saves:
        return {"saves": {kind: at_step(steps, int(level)) for kind, steps in own_class.saves.items()}}
    return {}


def _guards(rules: RuleSet, stated: Iterable[str], label: str, notes: list[str]) -> list[str]:
    """Those that these rules know, as a token holds them."""
    known = []
    for words in stated:
        try:
            (guard,) = read_guards(_SYNONYMS.get(words, words))
        except ValueError:
            notes.append(f"{label} {words}.")
            continue
        types = guard.types
        if set(types) == _WEAPON_TYPES and _WEAPON_TYPES.isdisjoint(rules.damage_types) and guard.unless:
            types = (ALL,)
        others = {**rules.abilities, **rules.conditions} if label == "Immune to" else {}
        if all(name in (ALL, *rules.damage_types) or match(name, others) for name in types):
            known.append(", ".join(types) + (f" unless {' or '.join(guard.unless)}" if guard.unless else ""))
        else:
            notes.append(f"{label} {words}.")
    return known


def _unplayed(block: StatBlock, attacks: Attacks) -> Iterable[str]:
    for special in block.specials:
        words = f"{special.name}: {special.text}" if special.text else special.name
        if special in attacks.played:
            if re.search(r"[.;] +[A-Z(]", special.text):
                yield f"The rules play the usual {special.name.lower()}. Check the rest of this. {words}"
        elif not _is_among_its_numbers(block, words.lower()):
            yield words


def _warnings(block: StatBlock, attacks: Attacks) -> Iterable[str]:
    """The sentences of its description that sound like rules, and have not been told with an attack."""
    told = " ".join(attack["note"] for routine in attacks.routines for attack in routine)
    for sentence in SENTENCE_END.split(block.description):
        if _SOUNDS_LIKE_A_RULE.search(sentence) and sentence not in told:
            yield sentence


def _is_among_its_numbers(block: StatBlock, words: str) -> bool:
    if words.startswith("undead") and "undead" in block.tags:
        return True
    read = {*block.immune, *(("silver", "magic", "magical") if block.harmed_only_by else ())}
    usual = "immune|immunity|unharmed|unaffected|harmed|hit|only|can|be|to|by|and|or|better|mundane|damage"
    left = set(re.findall(rf"\b(?!(?:{usual}|energy|spells?|weapons?|attacks|based)\b)[a-z]+", words))
    return bool(read) and left <= read and bool(left or block.harmed_only_by)


def _fitted(notes: list[str]) -> list[str]:
    notes = [note if len(note) <= MAX_NOTE else f"{note[:MAX_NOTE]}…" for note in dict.fromkeys(notes)]
    more = len(notes) - MAX_NOTES
    return notes if more <= 0 else [*notes[:MAX_NOTES], f"Its stat block has {more} more such things."]
