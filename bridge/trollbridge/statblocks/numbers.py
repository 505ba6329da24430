"""Reads a block's numbers. Where it gives two, the first is taken and the whole is noted."""

import re

from .drafts import Draft
from .lines import ABILITIES
from .model import Armour, Move

_HIT_DICE = re.compile(r"(\d{1,3}d\d{1,3}|1/[248]|\d{1,3})(?: ?([-+]) ?(\d{1,4})(?![\dd]| ?- ?\d))?")
_ONLY_POINTS = re.compile(r"(?:(\d+)|\d+[-d]\d+) ?(?:hp|hit points?)\b", re.IGNORECASE)
_WORDS_IN_FEET = {"close": 5, "near": 30, "double near": 60, "triple near": 90, "none": 0, "nil": 0}
_CLASSES = {"f": "fighter", "c": "cleric", "m": "magic-user", "mu": "magic-user", "t": "thief"}
_CLASSES |= {"d": "dwarf", "e": "elf", "h": "halfling"}
_FIVE_SAVES = ("death", "wands", "paralysis", "breath", "spells")


def is_modern(draft: Draft) -> bool:
    """5e, DCC and Shadowdark: AC ascends from 10 however low it is, and movement is by the round."""
    return draft.has("speed", "scores", "actions", "modifiers") or bool(
        re.match(r"(?i)fort", draft.values.get("saves", ""))
    )


def _is_advanced(draft: Draft) -> bool:
    in_inches = re.match(r"\d+ ?(?:\"|''|$|,)", draft.values.get("move", ""))
    return draft.has("frequency", "climate") or bool(in_inches and not draft.has("saves"))


def armour(draft: Draft) -> Armour:
    text = draft.values.get("ac") or draft.values.get("armour", "")
    found = re.match(r"(-?\d{1,2})(?!\d)(?: ?([\[(/]) ?(?:AAC )?(\d{1,2})(?!\d)[\])]?)?", text)
    if not found:
        if draft.has("armour") and text:
            return Armour(unarmoured=12, words=re.sub(r"^as | (?:man|human)$", "", text.lower()))
        draft.unread("Armour class", text)
        return Armour()
    first, second = int(found[1]), int(found[3] or 0)
    is_pair = found[2] == "[" or (found[2] and first + second in (19, 20) and first < 10 < second)
    if re.search(r"\d", re.sub(r"\([^()]*\)", "", text[found.end() if is_pair else found.end(1) :])):
        draft.notes.append(f'Armour class is "{text}". The first was taken.')
    if is_pair:
        descending, ascending = (second, first) if first > max(second, 11) else (first, second)
        return Armour(descending, ascending, 10)
    if is_modern(draft):
        return Armour(None, first, 10)
    if first <= 10:
        return Armour(first, None, 10 if first == 10 or _is_advanced(draft) else 9)
    base = 12 if draft.has("armour") else 11 if re.match("[A-Za-z]", draft.values.get("saves", "")) else None
    if base is None:
        draft.notes.append("The block does not show which AC is unarmoured in its game.")
    return Armour(None, first, base)


def hit_dice(draft: Draft) -> str | None:
    text = draft.values.get("hd") or draft.values.get("level", "")
    if not text and (dice := re.search(r"\((\d+d\d+[^()]*)\)", draft.values.get("hp", ""))):
        text = dice[1]
    if points := _ONLY_POINTS.match(text):
        if not (points[1] or hit_point_dice(draft)):
            draft.notes.append(f'It has "{text}" in place of hit dice.')
        return None
    found = _HIT_DICE.match(text)
    if not found:
        if text or not draft.has("hp"):
            draft.unread("Hit dice", text)
        return None
    is_range = found[2] == "-" and found[1].isdigit() and int(found[3]) > int(found[1])
    if is_range or re.match(
        r" ?(?:to|or|[-+/d]|\(\+(?=\d+[-d])|,(?= \d+(?:,| or|$))) ?\d", text[found.end() :]
    ):
        draft.notes.append(f'Hit dice are "{text}". The first was taken.')
    return found[1] if is_range else "".join(filter(None, found.groups()))


def hit_point_dice(draft: Draft) -> str | None:
    found = re.match(r"1[-d]([1-9]\d?) ?(?:hp|hit points?)\b", draft.values.get("hd", ""), re.IGNORECASE)
    return f"1d{found[1]}" if found else None


def hit_points(draft: Draft) -> tuple[int, ...]:
    text = draft.values.get("hp", "")
    if not text:
        stated = r"(?:^|\()(?:hp (\d[\d, ]*)|(\d+)(?: ?/ ?\d+)* ?(?:hp|hit points?)(?! per)|(\d[\d, ]*)hp)"
        found = re.search(stated, draft.values.get("hd", ""), re.IGNORECASE)
        text = next(filter(None, found.groups())) if found else ""
    if not text:
        return ()
    each = r"\d{1,4}(?![\dd-])(?: ?\(?[x×] ?\d{1,2}\)?)?"
    text = re.split(r", \d+ (?!each|ea\b|hp|and|x)[A-Za-z]", text)[0]  # attacks with no label may follow
    listed = re.match(rf"{each}(?:(?:,? and |, ?| ){each})*", text)
    if not listed:
        draft.unread("Hit points", text)
        return ()
    pairs = re.findall(r"(\d+)(?: ?\(?[x×] ?(\d+))?", listed[0])
    points = tuple(int(hp) for hp, times in pairs for _ in range(int(times or 1)))
    if len(points) == 1:
        return points * (draft.number or 1)
    if draft.number not in (None, len(points)):
        draft.notes.append(f"There are {draft.number} creatures, but hit points for {len(points)}.")
    return points


def first_number(draft: Draft, field: str, what: str) -> int | None:
    text = draft.values.get(field, "")
    if found := re.search(r"[-+]?\d{1,4}", text):
        return int(found[0])
    if text.lower() not in ("", "n/a", "na", "nil", "none", "-"):
        draft.unread(what, text)
    return None


def attack_bonus(draft: Draft) -> int | None:
    beside = re.search(r"[\[(]([-+]\d+|0)[\])]", f"{draft.values.get('thac0')} {draft.values.get('hd')}")
    return int(beside[1]) if beside else first_number(draft, "bonus", "Attack bonus")


def move(draft: Draft) -> Move | None:
    text = (draft.values.get("move") or draft.values.get("speed", "")).lower()
    found = re.search(r"(\d{1,4}) ?(''|'|\"|ft|feet)?\.?(?: ?\((\d{1,4})(?:'|ft)?\))?", text)
    if not found:
        words = text.partition(" (")[0]
        if words in _WORDS_IN_FEET:
            return Move(words, "words", _WORDS_IN_FEET[words])
        if text:
            draft.unread("Movement", text)
        return None
    number, unit = int(found[1]), found[2]
    ascends = re.match(r"1[1-9]|[23]\d", draft.values.get("ac", ""))
    if is_modern(draft) or (
        ascends and draft.has("saves") and unit == "'"
    ):  # its brackets hold a turning distance
        return Move(number, "round", number)
    if unit in ('"', "''") or (not unit and not found[3] and number < 40):
        return Move(number, "inches", number * 10 // 3)
    return Move(number, "turn", int(found[3] or number // 3))


def experience(draft: Draft) -> tuple[int, ...]:
    text = draft.values.get("xp", "")
    if not text:
        found = re.search(r"XP ([\d,]+)|([\d,]+) XP|^[\w/]+/([\d,]+)$", draft.values.get("challenge", ""))
        text = next(filter(None, found.groups())) if found else ""
    listed = re.match(r"\d{1,9}(?:, \d{1,9})*", re.sub(r"(?<=\d),(?=\d{3}\b)", "", text))
    if text and not listed:
        draft.unread("XP", text)
    elif "/hp" in text:
        draft.notes.append(f'XP is "{text}". What it adds for each hit point is not counted.')
    return tuple(map(int, listed[0].split(", "))) if listed else ()


def saves(draft: Draft) -> tuple[dict[str, int], str | None]:
    """Its own numbers, and the class and level that it saves as."""
    text = draft.values.get("saves", "").lower()
    if five := re.match(r"[, ]*".join(rf"{name[0]} ?(\d+)" for name in _FIVE_SAVES), text):
        return dict(zip(_FIVE_SAVES, map(int, five.groups()), strict=True)), None
    if bonuses := re.findall(r"([a-z]+) ([-+]\d+)", text) if is_modern(draft) else None:
        return {name: int(bonus) for name, bonus in bonuses}, None
    if single := re.match(r"\d{1,2}\b", text):
        return {"all": int(single[0])}, None
    if re.match(r"n[mh]\b|normal (?:man|human)", text):
        return {}, "normal man"
    if like := re.match(r"(?:as )?([a-z][a-z-]*)[: ]*(\d{1,2})\b", text):
        return {}, f"{_CLASSES.get(like[1], like[1])} {like[2]}"
    if text:
        draft.unread("Saves", text)
    return {}, None


def by_ability(draft: Draft, field: str) -> dict[str, int]:
    numbers = re.findall(r"[-+]?\d{1,2}", draft.values.get(field, ""))
    return dict(zip(ABILITIES, map(int, numbers), strict=True)) if len(numbers) == len(ABILITIES) else {}
