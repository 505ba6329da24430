"""Replies, spelt so that the macros have nothing to work out. Keys that they never read are left alone."""

from trollbridge.vtt.adapter import Json
from trollbridge.vtt.protocol import Card, Welcome, operations

from . import chat, choosing, dialogs, menu, names
from .addon import RECORD_PROPERTY, properties_at
from .text import as_property, marked


def encode(reply: Json) -> Json:
    match reply["type"]:
        case "read":
            return reply | {"id": marked(reply["id"]), "paths": properties_at(reply["paths"])}
        case "apply":
            return reply | {
                "id": marked(reply["id"]),
                "operations": [_operation(operation) for operation in reply["operations"]],
                "cards": [card | chat.spelt(Card.model_validate(card)) for card in reply["cards"]],
            }
        case "again":
            return reply
        case "idle":
            questions = [chat.spelt(Card.model_validate(card)) for card in reply["questions"]]
            return reply | {"edition": marked(reply["edition"]), "questions": questions}
        case "welcome" if reply["proposal"]:
            welcome = Welcome.model_validate(reply)
            return reply | {"names": names.dialog(welcome.proposal) | {"choose": _choose_again(welcome)}}
        case "welcome" if reply["token"]:
            return reply | {"form": menu.set_up_form(Welcome.model_validate(reply))}
        case "welcome":
            return reply | _welcome(Welcome.model_validate(reply))
    return reply | {"text": chat.plain(reply["text"]) + _advice(reply)}


def property_of(kind: str, key: str) -> str:
    """To MapTool, the record is one more property."""
    return RECORD_PROPERTY if kind == operations.RECORD else key


def _advice(failure: Json) -> str:
    return f" {chat.link('Set up', 'setUp')}" if failure["fault"] in ("unpaired", "code") else ""


def _operation(operation: Json) -> Json:
    """MTScript has no true, false or null."""
    spelt = operation | {"checked": int(operation["checked"])}
    value, expect = as_property(operation["value"]), operation["expect"]
    if operation["kind"] not in (operations.VALUE, operations.RECORD):
        return spelt | {"value": value}
    # What a token reported must be matched to the letter, brackets and all.
    return spelt | {
        "kind": operations.VALUE,
        "key": property_of(operation["kind"], operation["key"]),
        "value": marked(value),
        "expect": marked(expect if isinstance(expect, str) else as_property(expect)),
    }


def _question(welcome: Welcome) -> Json:
    """Its dialog, and the `choose` to which the answer is added."""
    if welcome.question is None:
        return {}
    dialog = dialogs.Dialog()
    dialog.tab("House rules")
    dialog.add([welcome.question], into="")
    return {"spec": dialog.spec, "legend": dialog.legend, "choose": _choose_again(welcome)}


def _choose_again(welcome: Welcome) -> Json:
    return {
        "type": "choose",
        "ruleset": welcome.ruleset,
        "addons": welcome.addons,
        "profile": welcome.profile,
    }


def _welcome(welcome: Welcome) -> Json:
    labels = {choice.value: choice.label for choice in welcome.all_rulesets}
    ruleset = chat.plain(labels.get(welcome.ruleset, welcome.ruleset))
    return {
        "key": marked(welcome.key),
        "edition": marked(welcome.edition),
        "choice": choosing.ruleset_dialog(welcome),
        "ticks": choosing.addons_dialog(welcome),
        "asks": _question(welcome),
        "menu": menu.menu(welcome),
        "buttons": menu.buttons(welcome),
        "named": f"This campaign's names are those of the profile {chat.plain(welcome.profile)}.",
        "text": f"Ready to play {ruleset}. The buttons are in Window &gt; Campaign and Window &gt; GM. "
        "Select some tokens and press Set up token.",
    }
