"""From pasted text to stat blocks."""

import re
from itertools import takewhile

from ..errors import Refusal
from . import actions, numbers, powers, routines
from .drafts import Draft, drafts_in
from .lines import plain_lines
from .model import Special, StatBlock
from .restating import restated

MAX_CHARACTERS = 1_000_000  # a whole bestiary
_MAX_DESCRIPTION = 60  # lines

# Asterisks go with Markdown's other marks, so they are counted first. Those that close "**HD 2**" are not.
_STARS = re.compile(r"(?:(?<!\*)(?:HD|Hit\sDice)|(?:HD|Hit\sDice):?\*+)[^\w\n½]{0,40}[\d½][\d+/-]*(\*{0,9})")


def read_stat_blocks(text: str) -> list[StatBlock]:
    """At least one. Raises Refusal."""
    if blocks := find_stat_blocks(text):
        return blocks
    raise Refusal('No stat block was found. Paste one with its labels, such as "AC 7, HD 2, #AT 1, D 1-6".')


def find_stat_blocks(text: str) -> list[StatBlock]:
    """All that the text holds, in order. Raises Refusal past MAX_CHARACTERS."""
    if len(text) > MAX_CHARACTERS:
        raise Refusal(f"That is more than {MAX_CHARACTERS:,} characters. Paste fewer monsters at a time.")
    drafts = drafts_in(plain_lines(text))
    stars = [len(found[1]) for found in _STARS.finditer(text.replace("\\", ""))]
    return list(map(_read, drafts, stars if len(stars) == len(drafts) else [0] * len(drafts)))


def _read(draft: Draft, stars: int) -> StatBlock:
    sections = powers.sections(draft)
    specials = powers.listed_specials(draft) + [
        special for section in sections.values() for special in section
    ]
    if "actions" not in sections and (draft.has("attacks", "damage") or not draft.has("speed", "scores")):
        found = routines.routines(draft)
    else:
        found = actions.routines(draft, sections.get("actions", sections["traits"]))
    struck = {attack.name for routine in found for attack in routine if draft.has("speed")} | {"multiattack"}
    bonus = numbers.attack_bonus(draft)
    saves, save_as = numbers.saves(draft)
    return StatBlock(
        name=draft.name,
        number=draft.number,
        armour=numbers.armour(draft),
        hd=numbers.hit_dice(draft),
        hp=numbers.hit_points(draft),
        attack_bonus=found[0][0].bonus if bonus is None and found else bonus,
        thac0=numbers.first_number(draft, "thac0", "THAC0"),
        move=numbers.move(draft),
        morale=numbers.first_number(draft, "morale", "Morale"),
        xp=numbers.experience(draft),
        routines=tuple(found),
        saves=saves,
        save_as=save_as,
        scores=numbers.by_ability(draft, "scores"),
        modifiers=numbers.by_ability(draft, "modifiers"),
        harmed_only_by=powers.harmed_only_by(draft, specials),
        immune=tuple(powers.immunities(draft, specials)),
        resistant=tuple(powers.guards(draft, "resistant")),
        vulnerable=tuple(powers.guards(draft, "vulnerable")),
        tags=tuple(powers.tags(draft, specials)),
        specials=tuple(
            special for special in specials if special.name.lower().partition(" (")[0] not in struck
        ),
        hp_dice=numbers.hit_point_dice(draft),
        stars=stars,
        description=_description(draft, specials),
        source=restated(draft, stars),
        notes=tuple(dict.fromkeys(draft.notes)),  # last, since reading the values above adds to them
    )


def _description(draft: Draft, specials: list[Special]) -> str:
    own = takewhile(lambda line: not line.startswith("#"), draft.after[:_MAX_DESCRIPTION])
    return " ".join(line for line in own if not any(each.text and each.text in line for each in specials))
