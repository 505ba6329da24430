"""What a token shows at a glance, in the panel and under the mouse, and the buttons that it carries.

It is kept on the token, because a player's client cannot ask the bridge.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Final
from urllib.parse import quote

from pydantic_core import to_json

from trollbridge.rules import RuleSet, Token, shortcuts_of
from trollbridge.rules.engine import bands, state
from trollbridge.rules.engine.facts import Facts
from trollbridge.rules.shortcuts import Shortcut
from trollbridge.vtt.adapter import Change, Json, Setting
from trollbridge.vtt.cards import wound_endings, wound_title
from trollbridge.vtt.cards.status import describe_armour_class, describe_counters, describe_hit_points
from trollbridge.vtt.protocol import Choice
from trollbridge.vtt.protocol.forms import choices_of, forms_of
from trollbridge.vtt.protocol.operations import VALUE, Operation

from . import chat, dialogs
from .addon import RECORD_PROPERTY
from .text import marked

PROPERTY: Final = f"{RECORD_PROPERTY} glance"

# What a button changes in its action's form.
_AIMS: Final[dict[str, Json]] = {
    "foe": {"hostile": 1, "needs_nobody": 0},
    "friend": {"friendly": 1, "self_rank": 3, "needs_nobody": 0},
    "self": {"targeting": "none", "asks": 0},
}


def boxes_in(homes: Mapping[str, Sequence[str]]) -> list[str]:
    """The properties that a glance's numbers come from."""
    return [path for field in ("hp", "max_hp", "ac") for path in homes.get(field, ())]


def operation(change: Change, setting: Setting) -> Operation:
    rules, token = setting.ruleset, change.after
    view = Facts(rules, token)
    glance = {
        "party": int(change.sheet.kind != "pc" and state.is_the_players(token)),  # the macros know a PC
        "dead": int(state.is_dead(token)),
        "band": bands.listed_by(token),
        "wounds": _lines(_wounds(rules, token, secret=False)),
        "secrets": _lines([*_wounds(rules, token, secret=True), *describe_counters(view, secret=True)]),
        "paths": boxes_in(setting.profile.homes),
        "lists": _lists(rules, token),
        "rules": marked(rules.fingerprint),  # a welcome's edition holds it too
        "buttons": list(map(_button, shortcuts_of(rules, token))),
        "numbers": "&#32;" + chat.plain(", ".join(_numbers(view))),  # the space keeps it text
    }
    return Operation(
        kind=VALUE, token=change.sheet.address, key=PROPERTY, value=_packed(glance), checked=False
    )


def _numbers(view: Facts) -> list[str]:
    return [
        *describe_hit_points(view),
        *([f"{view.token.temp_hp} temporary"] if view.token.temp_hp else []),
        *describe_armour_class(view),
        *describe_counters(view, secret=False),
    ]


def _wounds(rules: RuleSet, token: Token, *, secret: bool) -> list[str]:
    if not token.conditions:
        return []
    if state.is_dead(token):
        return [] if secret else ["Dead"]
    return [
        wound_title(wound) if wound.clock is None else f"{wound_title(wound)}: {wound_endings(rules, wound)}"
        for wound in token.conditions
        if not wound.hidden and wound.secret == secret
    ]


def _lines(texts: Sequence[str]) -> str:
    return "".join([f"<br><i>{chat.plain(text)}</i>" for text in texts])


def _lists(rules: RuleSet, token: Token) -> Json:
    """By action and option, the lists of a dialog that are shorter for this token, such as its spells."""
    lists: Json = {}
    for action, options in choices_of(rules, token).items():
        for option, choices in options.items():
            if len(choices) > 1:
                lists.setdefault(action, {})[option] = _narrowed(rules, action, option, choices)
    return lists


@lru_cache(maxsize=64)
def _narrowed(rules: RuleSet, action: str, option: str, choices: tuple[Choice, ...]) -> Json:
    (form,) = (form for form in forms_of(rules) if form.id == action)
    (whole,) = (each for each in form.options if each.id == option)
    return dialogs.narrowed(whole.but(choices=choices))


@lru_cache(maxsize=512)  # a caster has dozens, the same from one click to the next
def _button(shortcut: Shortcut) -> Json:
    """The macros renew a button when its command changes, so the label is part of that."""
    wishes: Json = {"label": shortcut.label, "action": shortcut.action, "options": dict(shortcut.options)}
    wishes |= {"aim": _AIMS[shortcut.whom]} if shortcut.whom else {}
    return {"label": chat.plain(shortcut.label), "wishes": _packed(wishes)}


def _packed(content: Json) -> str:
    """With no bracket or quote for a macro to trip over."""
    # A blow seldom changes anything but a glance's numbers, which come last, so the rest is quoted once.
    rest, key, last = to_json(content, ensure_ascii=True).decode().rpartition('"numbers":')
    return _quoted(rest + key) + _quoted(last)


@lru_cache(maxsize=256)
def _quoted(text: str) -> str:
    return quote(text, safe=":,")
