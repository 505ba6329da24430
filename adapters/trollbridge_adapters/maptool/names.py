"""Proposes which of a campaign's own properties, states and bars is which."""

import json
import re
from collections.abc import Collection, Iterator, Sequence

from trollbridge.campaign.click import Message
from trollbridge.vtt.adapter import Json
from trollbridge.vtt.protocol import Choice, OptionForm
from trollbridge.vtt.sheets.profile import Profile

from .dialogs import Dialog

# Each field's label, and what campaigns call it, the likeliest first.
_FIELDS = {
    "hp": ("Hit points", "currenthp hpcurrent curhp hp currenthitpoints hitpoints health"),
    "max_hp": ("Maximum hit points", "maxhp hpmax maximumhp totalhp maxhitpoints totalhitpoints maxhealth"),
    "temp_hp": ("Temporary hit points", "temphp hptemp temporaryhp temphitpoints temporaryhitpoints"),
    "ac": ("AC", "ac armorclass armourclass"),
    "move": ("Movement", "movement move speed mv"),
    "str": ("Strength", "strength str"),
    "dex": ("Dexterity", "dexterity dex"),
    "con": ("Constitution", "constitution con"),
    "int": ("Intelligence", "intelligence int"),
    "wis": ("Wisdom", "wisdom wis"),
    "cha": ("Charisma", "charisma cha"),
    "level": ("Level", "level lvl"),
    "hd": ("Hit dice", "hd hitdice"),
    "xp": ("XP", "xp experience exp"),
    "morale": ("Morale", "morale ml"),
}
_OTHER_STATES = {"dead": ["slain", "killed"]}
_BARS = ["health", "hp", "hitpoints", "wounds", "life"]
_WAYS = (
    Choice(value="descending", label="The lower its AC"),
    Choice(value="ascending", label="The higher its AC"),
)
_NONE = "(none)"


class Offered(Message):
    """What a campaign has, as the macros report it."""

    types: list[list[str]]  # the properties of each type of token, the default type first
    states: list[str]
    bars: list[str]


def proposal(profile: Profile, shipped: Profile, offered: Offered) -> list[OptionForm]:
    """A list for each thing to name. Its values are changes to the profile, and blank for none.

    Nothing is guessed where the GM has already had a say.
    """
    is_new = profile.title == shipped.title
    return [
        *_fields(
            profile,
            offered,
            [f for f in _FIELDS if is_new and profile.fields.get(f) == shipped.fields.get(f)],
        ),
        OptionForm(
            id="ac", label="The better a token's armour", kind="choice", choices=_WAYS, preset=profile.ac
        ),
        _bar(profile, offered.bars, may_guess=is_new and profile.extra.get("bar") == shipped.extra["bar"]),
        *_states(
            profile,
            offered.states,
            [c for c, icons in shipped.icons.items() if is_new and profile.icons.get(c) == icons],
        ),
    ]


def _fields(profile: Profile, offered: Offered, open_fields: Collection[str]) -> Iterator[OptionForm]:
    names = sorted({name for properties in offered.types for name in properties}, key=str.casefold)
    for field, (label, usual) in _FIELDS.items():
        now = profile.section("").fields[field].path if field in profile.section("").fields else ()
        guess = _for_each_type(usual.split(), offered.types) if field in open_fields else ()
        yield _list(f"fields.{field}", label, names, now, guess)


def _for_each_type(usual: Sequence[str], types: Sequence[Sequence[str]]) -> tuple[str, ...]:
    """Monsters and characters often keep the same number under different names."""
    found: list[str] = []
    for properties in types:
        if not set(found) & set(properties):
            found += _likeliest(usual, properties)
    return tuple(found)


def _bar(profile: Profile, bars: Sequence[str], *, may_guess: bool) -> OptionForm:
    now = str(profile.extra.get("bar", ""))
    guess = _likeliest(_BARS, bars) if may_guess else ()
    return _list("extra.bar", "Health bar", bars, (now,) if now else (), guess)


def _states(
    profile: Profile, states: Sequence[str], open_conditions: Collection[str]
) -> Iterator[OptionForm]:
    for condition, icons in profile.icons.items():
        now = tuple(icon for icon in icons if icon in states)[:1]
        usual = [*map(_bare, icons), *_OTHER_STATES.get(condition, ())]
        guess = _likeliest(usual, states) if condition in open_conditions else ()
        yield _list(f"icons.{condition}", condition.capitalize(), states, now, guess).but(rare=True)


def _list(
    id: str, label: str, names: Sequence[str], now: tuple[str, ...], guess: tuple[str, ...]
) -> OptionForm:
    places = dict.fromkeys([guess or now, now, (), *((name,) for name in names)])
    choices = [
        Choice(value="" if place == now else json.dumps(place), label=" or ".join(place) or _NONE)
        for place in places
    ]
    preset = choices[0].value
    return OptionForm(
        id=id, label=label, kind="choice", choices=tuple(choices), preset=preset, required=bool(preset)
    )


def _likeliest(usual: Sequence[str], names: Sequence[str]) -> tuple[str, ...]:
    return tuple(name for word in usual for name in names if _bare(name) == word)[:1]


def _bare(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


def dialog(proposal: Sequence[OptionForm]) -> Json:
    """Which way AC runs is part of the campaign's choice of rules. The rest changes its profile."""
    made = Dialog()
    made.tab("Properties")
    made.note(
        "Which of this campaign's properties is which? What has none is kept in Trollbridge's own record."
    )
    for option in proposal:
        if not option.rare:
            made.add([option], into="" if option.id == "ac" else "changes")
    made.tab("States")
    made.add((option for option in proposal if option.rare), into="changes")
    return {
        "spec": made.spec,
        "legend": made.legend,
        "proposes": int(any(each.required for each in proposal)),
    }


def changes(picked: Json) -> Json:
    """What was picked from those lists, as lines of a profile."""
    lines: Json = {}
    for id, value in picked.items():
        table, key = id.split(".")
        names = json.loads(value)
        spelt = {
            "fields": {"path": names} if names else {"home": "record"},
            "icons": names,
            "extra": "".join(names),
        }
        lines.setdefault(table, {})[key] = names[0] if len(names) == 1 else spelt[table]
    return lines
