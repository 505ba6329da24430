"""The pure core: `resolve(rules, request, dice)` does no I/O, reads no clock and knows no VTT."""

from .actions.action import Action
from .active_condition import ActiveCondition
from .answers import Choice, Dice, LiveDice, Pending, Question
from .names import match
from .options import Option
from .request import Request, Unread
from .resolving import action_named, actions_of, resolve
from .result import Result
from .schema.ruleset import RuleSet
from .shortcuts import Shortcut, shortcuts_of
from .token import Token
from .values import conditions_of, values_in_force, with_conditions

__all__ = [
    "Action",
    "ActiveCondition",
    "Choice",
    "Dice",
    "LiveDice",
    "Option",
    "Pending",
    "Question",
    "Request",
    "Result",
    "RuleSet",
    "Shortcut",
    "Token",
    "Unread",
    "action_named",
    "actions_of",
    "conditions_of",
    "match",
    "resolve",
    "shortcuts_of",
    "values_in_force",
    "with_conditions",
]
