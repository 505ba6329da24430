"""What can be clicked: each procedure describes itself, and both VTTs build their buttons from that."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from ..engine.play import Play
from ..options import Option
from ..schema.ruleset import RuleSet

Group = Literal["Fight", "Wounds", "Time", "Campaign", "GM"]
Targets = Literal["none", "one", "many", "everyone", "any"]
"""The last two are "many", where choosing nobody means every token that matters, or is simply allowed."""


class Action(NamedTuple):
    id: str
    label: str
    help: str
    run: Callable[[Play], None]
    group: Group
    actor: Literal["none", "optional", "required"] = "none"
    targets: Targets = "many"
    options_for: Callable[[RuleSet], Iterable[Option]] = lambda _: ()
    options: tuple[Option, ...] = ()  # filled in for each rule set by `actions_of`
    common: bool = False
    gm_only: bool = False
    secret: bool = False  # its card is for the GM alone
    undoable: bool = True
    exertion: bool = False  # the actor must be able to act


DISTANCE = Option("distance", "Distance in feet", "number", hidden=True, at_least=0)
