"""Reads special abilities, immunities and tags."""

import re
from typing import Literal

from .drafts import Draft
from .lines import split_outside_brackets
from .model import Special
from .names import KIND, SECTION

_WORD = r"[A-Z][\w'/-]*"
_NAMED = re.compile(
    rf"▶ ?([^:.]{{1,50}})[:.] ?(.*)|({_WORD}(?: (?:{_WORD}|of|the|and|or|in|with|to|from|on)){{0,5}}"
    rf"(?: ?\([^()]{{1,70}}\))?) ?[.:] (.+)"
)
_WITHIN_AN_ACTION = re.compile(
    r"(?:Hit|Miss|Hit or Miss|\w* ?Failure|Success|Failure or Success|Trigger|Response|[\w ]* "
    r"(?:Attack|Roll|Throw)):"
)
_LISTS = ("special", "special-attacks", "special-defences")
_ONE_NUMBER = ("hd", "thac0", "saves", "morale", "xp", "challenge", "alignment", "treasure")
_NOTHING = ("", "nil", "none", "standard", "-", "see below")
_MAGIC = r"(?:magic(?:al)?|\+\d(?: or better)?)"
_ONLY_BY = re.compile(
    r"(?:only (?:be )?(?:harmed|hit|hurt|damaged|struck) (?:by|with)|(?:harmed|hit|hurt|damaged"
    rf"|struck) only (?:by|with)) [^.;]{{0,30}}(?:silver|{_MAGIC})[^.;]{{0,40}}"
    rf"|(?:silver(?:ed)? or )?{_MAGIC}(?: or silver(?:ed)?)?(?: magic(?:al)?)? weapons? (?:is |are )?"
    r"(?:needed |required )?to hit"
    r"|only (?:damaged by )?(?:silver|magic)[^.;]{0,30} (?:can )?(?:harm|hit|hurt)"
    r"|immune to (?:non-?magical|normal|mundane) (?:weapons|attacks|damage)[^.;]{0,40}",
    re.IGNORECASE,
)
_HARMS = "fire|cold|acid|lightning|electricity|poison|sleep|charm|hold|paralysis|disease|fear"
_IMMUNE = re.compile(
    rf"(?:immune to|immunity to|unharmed by|unaffected by) ((?:(?:{_HARMS})(?: spells?)?(?:,? (?:and"
    r"|or) |, |/)?)+)(?![\w-]| breath)",
    re.IGNORECASE,
)


def sections(draft: Draft) -> dict[str, list[Special]]:
    """The named paragraphs under the numbers, by the heading that they follow."""
    found: dict[str, list[Special]] = {"traits": []}
    entries, is_open = found["traits"], False
    for line in draft.after:
        has_ended = not is_open or entries[-1].text.endswith((".", ")", ":"))
        if heading := SECTION.fullmatch(line):
            entries, is_open = found.setdefault(heading[1].lower(), []), False
        elif line.startswith("#"):
            break
        elif (
            (named := _NAMED.fullmatch(line))
            and (has_ended or named[1])
            and not (is_open and _WITHIN_AN_ACTION.match(line))
        ):
            entries.append(Special(named[1] or named[3], named[2] or named[4] or ""))
            is_open = True
        elif (
            is_open
            and (not has_ended or _WITHIN_AN_ACTION.match(line) or draft.has("speed"))
            and len(entries[-1].text) < 3_000
        ):
            entries[-1] = Special(entries[-1].name, f"{entries[-1].text} {line}")
        else:
            is_open = False
    return found


def listed_specials(draft: Draft) -> list[Special]:
    items = [item for field in _LISTS for item in split_outside_brackets("[,;]", draft.values.get(field, ""))]
    for field in _ONE_NUMBER if draft.is_run else ():  # as in "ML 9; regenerates 2 hp a round"
        later = split_outside_brackets("[,;]", draft.values.get(field, ""))[1:]
        items += [item for item in later if re.match("[A-Za-z]{4}", item)]
    pairs = [item.partition(" (") for item in items if item.lower() not in _NOTHING]
    found = [Special(name, text.removesuffix(")")) for name, _, text in pairs]
    if (resistance := draft.values.get("magic-resistance", "")).lower() not in _NOTHING:
        found.append(Special("Magic resistance", resistance))
    return found


def _stated(draft: Draft, specials: list[Special]) -> str:
    """Description is left out, as it may be about some other creature. 5e has lines for all of this."""
    named = [] if draft.has("speed") else [f"{special.name} {special.text}" for special in specials]
    return "; ".join([*(draft.values.get(field, "") for field in _LISTS), *named])


def harmed_only_by(draft: Draft, specials: list[Special]) -> Literal["magic", "silver"] | None:
    if marked := re.search(r"\(([ms])\)", draft.values.get("ac", "")):
        return "silver" if marked[1] == "s" else "magic"
    if found := _ONLY_BY.search(_stated(draft, specials)):
        return "silver" if "silver" in found[0].lower() else "magic"
    if found := _ONLY_BY.search(" ".join(draft.after)):
        draft.notes.append(f'Its description says "{found[0]}". That was not made an immunity.')
    return None


def guards(draft: Draft, *fields: str) -> list[str]:
    found = []
    for group in ";".join(draft.values.get(field, "") for field in fields).lower().split(";"):
        whole = re.search(
            r"(?:bludgeoning|piercing|slashing|damage|non-?magical)(?:,| |and|bludgeoning|piercing|slashing"
            r"|damage)* (?:from|that|weapons).*",
            group,
        )
        found += split_outside_brackets(r",| and ", group[: whole.start()] if whole else group) + (
            [whole[0]] if whole else []
        )
    return [guard for guard in found if guard not in _NOTHING]


def immunities(draft: Draft, specials: list[Special]) -> list[str]:
    stated = " ".join(_IMMUNE.findall(_stated(draft, specials))).lower()
    return list(dict.fromkeys(guards(draft, "immune", "immune-conditions") + re.findall(_HARMS, stated)))


def tags(draft: Draft, specials: list[Special]) -> list[str]:
    kinds = [kind[1] for line in draft.before if (kind := KIND.fullmatch(line))] + [
        draft.values.get("type", "")
    ]
    found = [singular for kind in kinds for singular in re.findall(r"[a-z]{3,}", kind.lower())]
    names = [special.name for special in specials] + [draft.values.get("size", "")]
    if any(re.match(r"(?i)un-?dead\b", name) for name in names):
        found.append("undead")
    return list(dict.fromkeys(found))
