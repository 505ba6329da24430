"""Replies, spelt so that the macros have nothing to work out. Keys that they never read are left alone."""

from trollbridge.vtt.adapter import Json
from trollbridge.vtt.protocol import Apply, Failure, Idle, Read, Reply, Wake, Welcome
from trollbridge.vtt.protocol.operations import RECORD, VALUE, Operation

from . import chat, choosing, dialogs, menu, names
from .addon import RECORD_PROPERTY, properties_at
from .text import as_property, marked


def respelt(reply: Reply | Wake) -> Json:
    """The keys that are changed or added."""
    match reply:
        case Read():
            return {"id": marked(reply.id), "paths": properties_at(reply.paths)}
        case Apply():
            return {
                "id": marked(reply.id),
                "operations": [vars(operation) | _operation(operation) for operation in reply.operations],
                "cards": [vars(card) | chat.spelt(card) for card in reply.cards],
            }
        case Idle():
            return {"edition": marked(reply.edition), "questions": list(map(chat.spelt, reply.questions))}
        case Welcome() if reply.proposal:
            return {"names": names.dialog(reply.proposal) | {"choose": _choose_again(reply)}}
        case Welcome() if reply.token:
            return {"form": menu.set_up_form(reply)}
        case Welcome():
            return _welcome(reply)
        case Failure():
            return {"text": chat.plain(reply.text) + _advice(reply)}
    return {}


def property_of(kind: str, key: str) -> str:
    """To MapTool, the record is one more property."""
    return RECORD_PROPERTY if kind == RECORD else key


def _advice(failure: Failure) -> str:
    return f" {chat.link('Set up', 'setUp')}" if failure.fault in ("unpaired", "code") else ""


def _operation(operation: Operation) -> Json:
    """MTScript has no true, false or null."""
    checked, value, expect = int(operation.checked), as_property(operation.value), operation.expect
    if operation.kind not in (VALUE, RECORD):
        return {"checked": checked, "value": value}
    # What a token reported must be matched to the letter, brackets and all.
    return {
        "checked": checked,
        "kind": VALUE,
        "key": property_of(operation.kind, operation.key),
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
