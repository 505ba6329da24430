"""The buttons and dialogs of a rule set, made from the bridge's description of its actions."""

from trollbridge.rules.damage_types import spell_dice_by_type
from trollbridge.vtt.adapter import Json
from trollbridge.vtt.protocol import ActionForm, Choice, OptionForm, Welcome

from . import addon, chat, dialogs, glance
from .addon import properties_at
from .buttons import button
from .text import marked

_FILLED_IN = "This is what the token has now. Type over what should change; a blank box changes nothing."
_PASTE_TIP = "Makes the selected tokens into the monster whose stat block you paste."
_SETTINGS = (
    ("Set up", "setUp", "Pair with the bridge and pick the rule set."),
    ("Property names", "names", "Say which of this campaign's properties, states and bars is which."),
    ("Map units", "units", "Say what this map's distances are in."),
)
_GM_BOXES = (
    OptionForm(id="secret", label="Roll in secret", kind="flag"),
    OptionForm(id="dice", label="Dice rolled by hand (attack 17; damage 3 4)", kind="text"),
)


def menu(welcome: Welcome) -> Json:
    """What the campaign keeps, so that a player's client can open a dialog without the bridge."""
    for_gms = _menu_of(welcome, gm=True)
    paths = properties_at(path for paths in welcome.homes.values() for path in paths)
    for action in welcome.actions:
        if action.prefilled:  # the macros read the token unasked
            for_gms["forms"][action.id]["paths"] = paths
    return {"addon": addon.edition(), "gm": for_gms, "player": _menu_of(welcome, gm=False)}


def set_up_form(welcome: Welcome) -> Json:
    """Set up token's form, with the welcome's token in its boxes."""
    (action,) = (action for action in welcome.actions if action.prefilled)
    options = tuple(_showing(option, welcome.token.get(option.id, "")) for option in action.options)
    is_new = not welcome.token.keys() & {"hd", "level"}
    return _form(action.but(options=options, help=action.help if is_new else _FILLED_IN), gm=True)


def _showing(option: OptionForm, value: object) -> OptionForm:
    match value:
        case bool():
            preset = "yes" if value else "no"
        case [list() | dict(), *_]:  # routines, which are typed afresh
            preset = ""
        case list():
            preset = ", ".join(map(str, value))
        case dict():
            preset = spell_dice_by_type(value)
        case _:
            preset = str(value)
    choices = option.choices
    if choices and all(choice.value != preset for choice in choices):  # a weapon of another rule set, say
        choices = (*choices, Choice(value=preset, label=preset))
    return option.but(preset=preset, choices=choices)


def _menu_of(welcome: Welcome, *, gm: bool) -> Json:
    actions = [action for action in welcome.actions if gm or not action.gm_only]
    links = {action.id: chat.link(action.label, "press", action.id) for action in actions}
    settings = [chat.link(label, macro) for label, macro, _ in _SETTINGS if gm]
    return {
        "forms": {
            action.id: _form(action, gm=gm) | {"edition": marked(welcome.edition)} for action in actions
        },
        "links": chat.row([*links.values(), chat.link("Panel", "panel"), *settings]),
        "common": chat.grid([links[action.id] for action in actions if action.common]),
        "boxes": glance.boxes_in(welcome.homes),
    }


def buttons(welcome: Welcome) -> dict[str, dict[str, Json]]:
    """For the Campaign panel and the GM panel, the properties of each button by its marked command."""
    panels: dict[str, list[Json]] = {"campaign": [], "gm": []}
    for action in welcome.actions:
        made = button(action.label, "press", action.id, "" if action.common else action.group, action.help)
        panels["gm" if action.gm_only else "campaign"].append(made)
        if any(option.long for option in action.options):
            panels["gm"].append(button("Paste a monster", "paste", action.id, action.group, _PASTE_TIP))
    panels["campaign"].append(
        button("Panel", "panel", tip="Whose turn it is, wounds, clocks and open questions.")
    )
    panels["gm"] += [button(label, macro, group="Campaign", tip=tip) for label, macro, tip in _SETTINGS]
    return {
        panel: {marked(each["command"]): each | {"sortBy": f"{place:03}"} for place, each in enumerate(made)}
        for panel, made in panels.items()
    }


def _form(action: ActionForm, *, gm: bool) -> Json:
    """How one action's button behaves, for a GM or for a player."""
    # A player heals or harms someone else's token by acting with their own.
    has_actor = action.actor or (action.helper and not gm)
    friendly = action.whom in ("friend", "follower")
    return {
        "actor": int(has_actor),
        "targeting": _targeting(action, has_actor),
        "reaches": _reach(action),
        "mob": int(action.mob),
        "takes_turn": int(action.takes_turn),
        "quick": int(action.quick),
        "hostile": int(has_actor and action.targets != "none" and action.whom == "foe"),
        "needs_nobody": int(action.unpicked == "nobody"),
        "measures": int(action.ranged),
        "friendly": int(friendly),
        # Where the actor comes among the targets offered: first, after its friends, or after all the living.
        "self_rank": (3 if action.actor else 0) if friendly else 8,
        "several": int(has_actor and (action.several or action.mob)),
        **_dialogs(action, gm),
    }


def _reach(action: ActionForm) -> str:
    """The macro that lists the targets if nobody is picked. With none, the bridge takes those fighting."""
    if action.unpicked != "world":
        return ""
    return "present" if action.looks else "everyone"


def _targeting(action: ActionForm, has_actor: bool) -> str:
    """Where targets come from. The selected token is the actor if there is one, so then they are picked."""
    if action.targets == "none":
        return "none"
    if has_actor:
        return "pick"
    if action.targets == "everyone":  # a selection is ignored, or is meant, or else the dialog asks
        return {0: "all", 1: "any"}.get(action.narrows, "either")
    return "done by" if action.helper and action.options else "selected"


def _dialogs(action: ActionForm, gm: bool) -> Json:
    """A text of several lines has a box of its own, and monsters may have a shorter dialog."""
    allowed = [option for option in action.options if gm or not option.gm_only]
    options = [option for option in allowed if not option.long]
    made = _dialog(action, options, [option for option in options if not option.rare] or options, gm)
    if short := [option for option in options if option.for_monsters]:
        made["for_monsters"] = _dialog(action, options, short, gm)
    return made | {
        "asks": int(bool(options)),
        "required": [option.id for option in options if option.required],
        "long": next((option.id for option in allowed if option.long), ""),
    }


def _dialog(action: ActionForm, options: list[OptionForm], usual: list[OptionForm], gm: bool) -> Json:
    """In two parts, between which the macro lists the tokens that only it can see."""
    rare = [option for option in options if option not in usual]
    dialog = dialogs.Dialog(only_changes=action.prefilled)
    dialog.tab(action.label)
    head = dialog.spec
    dialog.add(usual)
    if action.prefilled:  # says whether the boxes show the token's own values
        dialog.note(action.help)
    if gm or rare:
        dialog.tab("More")
        dialog.add(_GM_BOXES if gm else (), into="")
        dialog.add(rare)
    return {"head": head, "body": dialog.spec.removeprefix(head), "legend": dialog.legend}
