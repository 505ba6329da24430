"""The labels of every layout. To read a new layout, add its labels here."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_ATTACKS = r"(?:no\.? of |number of |melee |# ?of )?attacks?(?! bonus| roll)|# ?at[kt]?s?|at[kt]s?|(?-i:AT)"
_SIGNED = r"(?= [-+]\d)"

# Each field, and how it is labelled. Most from "frequency" on only serve to end the value before them.
_LABELS = {
    "ac": r"armou?r class|a?ac",
    "armour": r"armou?r",
    "hd": r"hit dic?e|hd",
    "level": r"level|lvl?",
    "hp": r"(?:hit points?|hp)(?! [\dd-]+ h[pi])",
    "thac0": r"thac[0o]",
    "bonus": r"attack bonus|(?-i:B?AB|BHB)|to[- ]hit(?=:)",
    "ranged": r"(?:missile|ranged) attacks?(?! roll)",
    "attacks": _ATTACKS,
    "actions": r"act(?:ion dice)?(?=:? \d*d\d)",
    "immune": r"(?:damage )?immunities",
    "immune-conditions": r"condition immunities",
    "resistant": r"(?:damage )?resistances?",
    "vulnerable": r"(?:damage )?vulnerabilit(?:ies|y)",
    "damage": r"damage(?: ?/ ?attacks?| per attack)?|dmg|dam|(?-i:D|DG|D/A)(?=:| \d| (?!and|or)[a-z]{2})",
    "move": r"movement(?: rate)?|move|mv",
    "speed": r"speed",
    "saves": r"saving throws?|saves? as|saves?(?! v)|sv|(?-i:ST)",
    "morale": r"morale|ml",
    "challenge": r"challenge(?: level| rating)?(?: ?/ ?xp)?|(?:cl|hde|level) ?/ ?x\.?p\.?(?: value)?|cr",
    "xp": r"xp value|experience(?: points)?|e?xp",
    "special-attacks": r"special attacks?|(?-i:SA)",
    "special-defences": r"special defen[cs]es?|(?-i:SD)",
    "special": r"special(?: abilities| qualities)?(?=:)|(?-i:SP|SPECIAL|Special)",
    "magic-resistance": r"magic resistance(?!\.)|(?-i:MR)",
    "scores": r"ability scores",
    "modifiers": rf"(?-i:S){_SIGNED}",
    "initiative": r"init(?:iative)?",
    "type": r"(?:monster )?type(?=:)",
    "frequency": r"frequency",
    "climate": r"climate ?/ ?terrain",
    "appearing": r"(?:no\.?|number|#) ?(?:appearing|enc(?:ountered|\.)?)|(?-i:NA)",
    "alignment": r"alignment|(?-i:AL)",
    "treasure": r"treasure(?: type)?|hoard class|loot|(?-i:TT|HC)",
    "size": r"size|(?-i:SZ)",
    "intelligence": r"intelligence(?! saving)|(?-i:INT)",
    "lair": r"lair (?:chance|probability)|% in lair",
    "psionics": r"psionic ability",
    "crit": r"crit",
    "equipment": r"equipment|gear",
    **{word: word for word in ("organization", "activity cycle", "diet", "senses", "languages", "skills")},
    **{word: rf"{word}(?=:)" for word in ("fly", "swim", "burrow")},
}
OPENERS = ("frequency", "climate")  # they come before AC and hit dice in any block that has them
_FIELDS = list(_LABELS)
_LABEL = re.compile(
    rf"(?<![\w#/'-])(?:{'|'.join(f'({label})' for label in _LABELS.values())})"
    r"(?:(?P<colon> ?[:=]|\t)|(?= |$)|(?<=[A-Z]{2})(?=-?\d))",
    re.IGNORECASE,
)
_NEEDS_NO_COMMA = ("ac", "hd", "hp", "thac0", "move", "morale", "attacks", "damage", "saves", "initiative")
_NUMBERED = ("ac", "hd", "level", "hp", "thac0", "morale", "xp", "challenge", "initiative", "bonus")
# What follows a label's word in a sentence: "Damage is halved", "Damage Transfer. While..."
_IS_PROSE = re.compile(
    r" (?:is|are|from|to|of|can|will|against) |[A-Za-z' ]{0,30}(?:\([^()]{0,60}\))?\. [A-Z]"
)
_NUMBER = re.compile(r" ?[-+]?[dD]?\d")


class Label(NamedTuple):
    field: str
    start: int
    end: int


def labels_in(line: str) -> Iterator[Label]:
    """A label's word is common in prose, so it counts only where a list would have it."""
    for found in _LABEL.finditer(line):
        field = _FIELDS[next(place for place, group in enumerate(found.groups()) if group)]
        start, end = found.span()
        before = line[max(start - 2, 0) : start].rstrip(" ")
        has_number = bool(_NUMBER.match(line, end))
        is_marked = bool(found["colon"]) and not found[0][0].islower()
        stands_out = not found[0].islower() or found[0] == "hp"
        if not before:
            counts = is_marked or has_number or not (found[0][0].islower() or _IS_PROSE.match(line, end))
        elif before[-1] in ",;:([.\t|":
            counts = is_marked or has_number or (field not in _NUMBERED and not found[0].islower())
        else:
            counts = is_marked or (has_number and stands_out and field in _NEEDS_NO_COMMA)
        if counts:
            yield Label(field, start, end)
