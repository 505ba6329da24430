"""Set up's two dialogs: the rule set, and then the add-ons that fit it.

A dialog cannot change while it is open, so add-ons that clash share a list, from which one is picked.
"""

from collections import defaultdict
from collections.abc import Sequence

from trollbridge.vtt.adapter import Json
from trollbridge.vtt.protocol import AddonChoice, Choice, OptionForm, RulesChoice, Welcome

from .dialogs import Dialog

_FIRST_RULESET = "trollsmyth"
_USUAL = Choice(value="", label="As the rule set has it")


def ruleset_dialog(welcome: Welcome) -> Json:
    dialog = Dialog()
    dialog.tab("House rules")
    dialog.note("Pick your game, or a preset. House rules to tick come next.")
    choices = tuple(Choice(value=rules.value, label=rules.label) for rules in welcome.all_rulesets)
    preset = welcome.ruleset or welcome.suggested or _FIRST_RULESET
    dialog.add(
        [OptionForm(id="ruleset", label="Rule set", kind="choice", choices=choices, preset=preset)], into=""
    )
    return {"spec": dialog.spec, "legend": dialog.legend}


def addons_dialog(welcome: Welcome) -> Json:
    """With the `choose` to which its answers are added. Empty until a rule set has been picked."""
    rules = next((rules for rules in welcome.all_rulesets if rules.value == welcome.suggested), None)
    if rules is None:
        return {}
    dialog = Dialog()
    dialog.tab("House rules")
    dialog.note(_explained(rules))
    if included := [addon.label for addon in welcome.all_addons if addon.value in rules.has]:
        dialog.note(f"It comes with: {'; '.join(included)}.")
    fitting = [addon for addon in welcome.all_addons if addon.value in rules.takes]
    _add_boxes(dialog, fitting, welcome.addons)
    if len(profiles := welcome.all_profiles) > 1:
        box = OptionForm(
            id="profile", label="Profile", kind="choice", choices=profiles, preset=welcome.profile
        )
        dialog.add([box], into="")
    return {
        "spec": dialog.spec,
        "legend": dialog.legend,
        "choose": {"type": "choose", "ruleset": rules.value},
    }


def ticked(boxes: Json) -> list[str]:
    """A tick-box bears an add-on's id, and a list gives one."""
    return [id if value is True else value for id, value in boxes.items() if value]


def _add_boxes(dialog: Dialog, addons: Sequence[AddonChoice], chosen: Sequence[str]) -> None:
    rivals = defaultdict(list)
    for addon in addons:
        rivals[addon.decides[0] if addon.decides else addon.value].append(addon)
    for what, (first, *others) in sorted(rivals.items(), key=lambda each: len(each[1]) == 1):
        preset = next((addon.value for addon in (first, *others) if addon.value in chosen), "")
        if not others:
            box = OptionForm(id=first.value, label=_explained(first), kind="flag", preset="1" * bool(preset))
            dialog.add([box], into="addons")
            continue
        choices = (_USUAL, *(Choice(value=addon.value, label=addon.label) for addon in (first, *others)))
        box = OptionForm(id=what, label=what.capitalize(), kind="choice", choices=choices, preset=preset)
        dialog.add([box], into="addons")
        for addon in (first, *others):
            dialog.note(f"• {_explained(addon)}")


def _explained(choice: AddonChoice | RulesChoice) -> str:
    return f"{choice.label} - {choice.text.removesuffix('.')}" if choice.text else choice.label
