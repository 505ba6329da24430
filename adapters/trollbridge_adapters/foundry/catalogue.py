"""The macros and dialogs for a rule set, made from what the bridge describes."""

import json
from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup

from trollbridge.vtt.adapter import Json
from trollbridge.vtt.protocol import ActionForm, Choice, OptionForm, Welcome

from .ids import id_for
from .rules_form import rules_form

API = 'game.modules.get("trollbridge").api'

ICONS = {
    "attack": "sword",
    "damage": "explosion",
    "heal": "regen",
    "initiative": "combat",
    "status": "eye",
    "equip": "shield",
    "stand": "up",
    "save": "d20",
    "coup-de-grace": "skull",
    "treat": "regen",
    "at-zero": "skull",
    "rest": "sleep",
    "xp": "coins",
    "morale": "terror",
    "undo": "daze",
    "Fight": "combat",
    "Wounds": "blood",
    "Time": "sun",
}

# The two boxes that belong to the click and not to its action.
GM_OPTIONS = (
    OptionForm(
        id="tb-dice",
        label='Dice rolled at the table (such as "attack 17; damage 3 4")',
        kind="text",
        rare=True,
    ),
    OptionForm(id="tb-secret", label="Keep it from the players", kind="flag", rare=True),
)


def for_module(welcome: Welcome) -> Json:
    macros = [
        *map(_macro, welcome.actions),
        _gm_macro("Set up", "bridge", "setUp"),
        _gm_macro("Trollbridge self-test", "hazard", "selfTest"),
    ]
    return {
        "summary": _summary(welcome),
        "choose_form": _choose_form(welcome),
        "question_form": _form([welcome.question] if welcome.question else []),
        "reading": _reading(welcome),
        "catalogue": {
            "actions": list(map(_action, welcome.actions)),
            "macros": macros,
            "homes": welcome.homes,
            "weapons": _weapons(welcome),
            "damage_types": _damage_types(welcome),
        },
    }


def _reading(welcome: Welcome) -> Json:
    """What the module reads of a sheet that it sends with `describe`."""
    from .layout import layout_in  # the start does not need it

    paths = dict.fromkeys(path for home in welcome.homes.values() for path in home)
    return {"paths": list(paths), "extra": layout_in(welcome.extra).paths}


def _weapons(welcome: Welcome) -> Json:
    """How the module tells an actor's weapons from its other items."""
    from .layout import layout_in  # the start does not need it

    return layout_in(welcome.extra).weapons.model_dump(mode="json", include={"types", "where", "damage"})


def _damage_types(welcome: Welcome) -> list[str]:
    options = (option for action in welcome.actions if action.id == "damage" for option in action.options)
    return [
        choice.value for option in options if option.id == "type" for choice in option.choices if choice.value
    ]


def _icon(name: str) -> str:
    return f"icons/svg/{name}.svg"


def _macro(action: ActionForm) -> Json:
    return {
        "_id": id_for("macro", action.id),
        "name": action.label,
        "img": _icon(ICONS.get(action.id) or ICONS.get(action.group, "book")),
        "command": f"await {API}.click({json.dumps(action.id)});",
        "gm_only": action.gm_only,
        "common": action.common,
    }


def _gm_macro(name: str, icon: str, call: str) -> Json:
    """One that calls the module, and is no action."""
    return {
        "_id": id_for("call", call),
        "name": name,
        "img": _icon(icon),
        "command": f"await {API}.{call}();",
        "gm_only": True,
        "common": False,
    }


def _action(action: ActionForm) -> Json:
    for_players = [option for option in action.options if not option.gm_only]
    has_short_form = any(option.for_monsters for option in action.options)
    for_monsters = (option.but(rare=not option.for_monsters) for option in action.options)
    return {
        **action.model_dump(exclude={"options"}),
        "aimed": action.whom in ("foe", "friend", "anyone"),
        "asks": not action.quick and not all(option.rare for option in action.options),
        "by_actor": any(option.by_actor for option in action.options),
        "gm_form": _form([*action.options, *GM_OPTIONS]),
        "monster_form": _form([*for_monsters, *GM_OPTIONS]) if has_short_form else "",
        "player_form": _form(for_players),
    }


def _form(options: list[OptionForm]) -> Markup:
    usual = Markup().join(_field(option) for option in options if not option.rare)
    rare = Markup().join(_field(option) for option in options if option.rare)
    if usual and rare:
        rare = Markup("<details><summary>More</summary>{}</details>").format(rare)
    return usual + rare


@lru_cache(maxsize=1024)  # most options are on several forms
def _field(option: OptionForm) -> Markup:
    attributes = Markup('id="tb-{0}" name="{0}"').format(option.id)
    if option.required:
        attributes += " required autofocus"  # else Foundry gives the focus to the dialog's button
    match option.kind:
        case "flag":
            control = Markup('<input type="checkbox" {}{}>').format(
                attributes, " checked" if option.preset else ""
            )
        case "choice":
            control = Markup("<select {}>{}</select>").format(
                attributes, _choices(option.choices, option.preset)
            )
        case "text" if option.long:
            control = Markup('<textarea {} rows="5"></textarea>').format(attributes)
        case _:  # numbers too, since people type "+2"
            control = Markup('<input type="text" {} value="{}">').format(attributes, option.preset)
    return Markup(
        '<div class="form-group"><label for="tb-{}">{}</label><div class="form-fields">{}</div></div>'
    ).format(option.id, option.label, control)


def _choices(choices: Iterable[Choice], chosen: str) -> Markup:
    return Markup().join(
        Markup('<option value="{}"{}>{}</option>').format(
            value, " selected" if value == chosen else "", label
        )
        for value, label in ((choice.value, choice.label) for choice in choices)
    )


def _choose_form(welcome: Welcome) -> str:
    profile = OptionForm(
        id="profile",
        label="Profile for the sheets",
        kind="choice",
        choices=(Choice(value="", label="The game system's own"), *welcome.all_profiles),
        preset=welcome.profile,
        rare=True,
    )
    return rules_form(welcome) + _form([profile])


def _summary(welcome: Welcome) -> str:
    rules = " + ".join((welcome.ruleset, *welcome.addons)) if welcome.ruleset else "none chosen yet"
    return f"Connected to Trollbridge {welcome.bridge}. Rule set: {rules}. Profile: {welcome.profile}."
