"""Reads what a hit does: "2-5 + disease", "1d6+2 piercing and 1d3 fire", "7 (1d8 + 3) Piercing damage"."""

import re
from dataclasses import replace

from ..dice import DiceError, parse
from .drafts import Draft
from .model import Attack, Save

_POOL = r"\d{0,3}d\d{1,3}"
_BONUS = r"(?: ?[-+] ?\d{1,3}(?![\dd]| ?- ?\d| ?(?:levels?|/r|per|points? of)))?"
DICE = (
    rf"(?<![\w+-])(?:{_POOL}(?: ?\+ ?{_POOL}(?=$|[-+,)]))?|\d{{1,3}} ?- ?\d{{1,3}}(?![\dd])){_BONUS}"
    r"(?:[x×]10+)?"
)
_TYPES = (
    "acid|bludgeoning|blunt|cold|electric(?:al|ity)?|fire|force|heat|lightning|necrotic|piercing"
    "|psychic|radiant|slashing|thunder"
)
_TYPE = rf"(?: ?(?:points? of )?(?P<type>{_TYPES}|poison(?= damage))\b)?(?: (?:damage|dmg))?"
_NOT_DAMAGE = r"(?![\d+-]* ?(?:/ ?r|per round|rounds?|turns?|hours?|days?|levels?|'|ft|feet|str|con\b))"
_AMOUNT = rf"(?:\b\d{{1,3}}(?: ?- ?\d{{1,3}})? \((?P<exact>{DICE})\)|(?P<dice>{DICE})(?!\d){_NOT_DAMAGE}"
_FLAT = (
    rf"(?P<flat>\d{{1,3}})(?: ?hp| points?| pts?\.?)?(?=$| ?[+,(]| (?:or|plus|and|each|damage|poison"
    rf"|{_TYPES})\b|(?<=[pts]) )"
)
_FIRST = re.compile(rf"{_AMOUNT}|^{_FLAT})(?: ?hp| points?)?{_TYPE}", re.IGNORECASE)
_EXTRA = re.compile(
    rf",? ?(?:\+|plus|and) ?{_AMOUNT}|{_FLAT}){_TYPE}(?= ?$|[.,]| (?:and|plus)\b)", re.IGNORECASE
)
_BY_WEAPON = re.compile(
    r"\(?(?:\bor )?\b(?:by|per|as|(?<=or )) ?weapon(?: type)?(?: ?[-+] ?\d+)?\)?(?: or\b)?", re.IGNORECASE
)
_SAVES = "str|dex|con|int|wis|cha|fort|ref|will"
_SAVE = re.compile(
    rf"DC (?P<dc>\d+) (?P<first>{_SAVES})|\b(?P<second>{_SAVES})[a-z]* sav[a-z]+"
    r"(?: throw)?[:,]? \(?DC (?P<later>\d+)"
    r"|save (?:vs\.?|versus|against) (?P<kind>[a-z]+)",
    re.IGNORECASE,
)


def with_damage(draft: Draft, attack: Attack, text: str) -> Attack:
    """Whatever the text says besides its dice becomes the rider."""
    if attack.name is None and _BY_WEAPON.search(text):
        attack = replace(attack, name="weapon")
    text = _BY_WEAPON.sub("", text).strip()
    found = _FIRST.search(text)
    if found and len(text[: found.start()].split()) <= 2 and (dice := _dice(draft, found)):
        extras, end = {}, found.end()
        while (extra := _EXTRA.match(text, end)) and extra["type"] and (more := _dice(draft, extra)):
            extras[extra["type"].lower()], end = more, extra.end()
        kind = found["type"] and found["type"].lower()
        attack = replace(attack, damage=dice, damage_type=kind, extra_damage=extras)
        text = f"{text[: found.start()]} {text[end:]}"
        if re.match(r" *(?:/|or\b|to\b) ?\d", text):
            draft.notes.append(f'The damage goes on "{text.strip()}". The first was taken.')
    return with_rider(attack, text)


def with_rider(attack: Attack, text: str) -> Attack:
    text = re.sub(r"^(?:[\s+,.;&]|(?:and|plus|each|per|dmg)\b)+", "", text).rstrip(" +,;")
    if text.startswith("(") and text.endswith(")"):
        text = text[1:-1]
    if not text or text.lower() in (attack.rider or "").lower():
        return attack
    rider = f"{attack.rider}; {text}" if attack.rider and attack.rider.lower() not in text.lower() else text
    return replace(attack, rider=rider, save=attack.save or save_in(text))


def save_in(text: str) -> Save | None:
    if found := _SAVE.search(text):
        dc = found["dc"] or found["later"]
        return Save((found["first"] or found["second"] or found["kind"]).lower(), int(dc) if dc else None)
    return None


def _dice(draft: Draft, found: re.Match[str]) -> str | None:
    written = found["exact"] or found["dice"] or found["flat"]
    low, dash, high = written.partition("-")
    try:
        if not (dash and low.strip().isdigit() and high.strip().isdigit() and int(low) >= int(high)):
            return str(parse(written))
    except DiceError:
        pass
    draft.unread("Damage", written)
    return None
