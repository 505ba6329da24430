"""What can be clicked: each procedure describes itself, and both VTTs build their buttons from that."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from ..engine.play import Play
from ..options import Option
from ..schema.ruleset import RuleSet

Group = Literal["Fight", "Wounds", "Time", "Campaign", "GM"]
Targets = Literal["none", "one", "many", "everyone", "any"]
"""The last two are "many", where choosing nobody means every token that matters, or is simply allowed."""

Whom = Literal["foe", "friend", "anyone", "selected", "party", "follower"]
"""The first three are aimed at. The rest are the selected tokens; followers have their master as actor."""


class Action(NamedTuple):
    id: str
    label: str
    help: str
    run: Callable[[Play], None]
    group: Group
    actor: Literal["none", "optional", "required"] = "none"
    targets: Targets = "many"
    whom: Whom | None = None  # who the targets are likeliest to be; by default its group tells
    everyone: Literal["world", "fight", "whole-fight"] = "world"  # the last, whoever is selected
    several: bool = False  # one who acts often has more than one target
    mob: bool = False  # several can act in one click
    options_for: Callable[[RuleSet], Iterable[Option]] = lambda _: ()
    options: tuple[Option, ...] = ()  # filled in for each rule set by `actions_of`
    common: bool = False
    gm_only: bool = False
    secret: bool = False  # its card is for the GM alone
    undoable: bool = True
    exertion: bool = False  # the actor must be able to act
    free: bool = False  # though an exertion, it leaves the actor their turn
    wields: bool = False  # it uses the actor's weapon
    quick: bool = False  # select, target, click: its dialog opens only when asked for


DISTANCE = Option("distance", "Distance in feet", "number", hidden=True, at_least=0)
