"""Describes a rule set's actions, so that a VTT can build their buttons and dialogs."""

from functools import lru_cache

from ...campaign.click import UNDO
from ...rules import Action, Option, RuleSet, Token, actions_of
from ...rules.actions.action import Whom
from ...rules.options import MAX_TEXT, ChoicesFor
from . import ActionForm, Choice, OptionForm, Unpicked

_AIM: dict[str, Whom] = {"Fight": "foe", "Wounds": "anyone", "Campaign": "party"}
_BLANK = Choice(value="", label="")
_YES_OR_NO = (Choice(value="yes", label="Yes"), Choice(value="no", label="No"))
_UNDO = ActionForm(
    id=UNDO,
    label="Undo",
    help="Takes back the last result.",
    group="GM",
    unpicked="nobody",
    common=True,
    gm_only=True,
)


@lru_cache(maxsize=16)
def forms_of(ruleset: RuleSet) -> tuple[ActionForm, ...]:
    return (*map(_action_form, actions_of(ruleset).values()), _UNDO)


def choices_of(ruleset: RuleSet, actor: Token) -> dict[str, dict[str, tuple[Choice, ...]]]:
    """For each option whose choices depend on who acts, such as the spell to cast."""
    narrowed: dict[str, dict[str, tuple[Choice, ...]]] = {}
    for action, option, choices_for in _narrowed_options(ruleset):
        choices = [Choice(value=value, label=label) for value, label in choices_for(ruleset, actor)]
        narrowed.setdefault(action, {})[option] = (_BLANK, *choices)
    return narrowed


@lru_cache(maxsize=16)
def _narrowed_options(ruleset: RuleSet) -> list[tuple[str, str, ChoicesFor]]:
    options = ((action, option) for action in actions_of(ruleset).values() for option in action.options)
    return [(action.id, option.id, option.choices_for) for action, option in options if option.choices_for]


def _action_form(action: Action) -> ActionForm:
    return ActionForm(
        id=action.id,
        label=action.label,
        help=action.help,
        group=action.group,
        common=action.common,
        actor=action.actor == "required",
        helper=action.actor == "optional",
        targets=action.targets,
        whom=action.whom or _AIM.get(action.group, "selected"),
        unpicked=_unpicked(action),
        narrows=_narrows(action),
        several=action.several or any(option.id == "autofire" for option in action.options),
        mob=action.mob,
        quick=action.quick,
        wields=action.wields,
        takes_turn=action.exertion and action.actor == "required" and not action.free,
        looks=not action.undoable,
        prefilled=bool(action.options) and all(option.keeps for option in action.options),
        ranged=any(option.id == "distance" for option in action.options),
        gm_only=action.gm_only,
        options=tuple(_option_form(option) for option in action.options if not option.hidden),
    )


def _unpicked(action: Action) -> Unpicked:
    if action.targets == "everyone":
        return "fight" if action.everyone == "fight" else "world"
    return "nobody" if action.targets in ("none", "any") else ""


def _narrows(action: Action) -> int:
    """A GM nearly always has some token selected, so it takes two to hold time or a fight to just those."""
    if action.targets != "everyone" or action.everyone == "whole-fight":
        return 0
    return 2 if action.undoable else 1


def _option_form(option: Option) -> OptionForm:
    kind = "text" if option.kind == "dice" else option.kind
    choices = tuple(Choice(value=choice.value, label=choice.label) for choice in option.choices)
    if kind == "flag" and option.keeps:  # a tick box cannot say "leave it as it is"
        kind, choices = "choice", _YES_OR_NO
    may_be_blank = kind == "choice" and not option.preset  # so that Enter alone picks nothing
    if may_be_blank and all(choice.value for choice in choices):
        choices = (_BLANK, *choices)
    return OptionForm(
        id=option.id,
        label=option.label,
        kind=kind,
        choices=choices,
        preset=option.preset,
        required=option.required,
        gm_only=option.gm_only,
        by_actor=option.choices_for is not None,
        rare=option.rare,
        for_monsters=option.for_monsters,
        long=option.longest > MAX_TEXT,
    )
