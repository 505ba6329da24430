"""The one door into the rules."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from ..errors import Refusal
from .actions import morale
from .actions.abilities import action_for
from .actions.action import Action
from .actions.catalogue import ACTIONS
from .answers import Dice
from .engine import bands, conditions, state
from .engine.handlers import HANDLERS
from .engine.play import Handlers, Play
from .names import suggestion
from .options import Option, read_options
from .request import NOBODY, Request
from .result import Result
from .schema.ruleset import RuleSet
from .token import Token

_FORCE = Option("force", "Allow it whatever the rules say", "flag", gm_only=True, rare=True)


@lru_cache(maxsize=32)
def actions_of(rules: RuleSet) -> Mapping[str, Action]:
    """The actions of this rule set by id, in the order for buttons, with their options filled in."""
    coded = [action for action in ACTIONS if rules.actions.get(action.id)]
    declared = [
        action_for(id, each) for id, each in rules.abilities.items() if rules.actions.get(id, each.has_button)
    ]
    filled = (
        action._replace(options=(*action.options_for(rules), *([_FORCE] if action.exertion else [])))
        for action in (*coded, *declared)
    )
    return {action.id: action for action in filled if not any(map(_offers_nothing, action.options))}


def _offers_nothing(option: Option) -> bool:
    """As Roll a table does, in a game that has none."""
    return option.required and option.kind == "choice" and not option.choices


def resolve(rules: RuleSet, request: Request, dice: Dice, handlers: Handlers = HANDLERS) -> Result:
    """Raises Refusal, Unread, or whatever `dice` raises. Nothing is changed in place."""
    action = action_named(rules, request.action)
    if action.gm_only and not request.gm:
        raise Refusal(f"Only the GM can use {action.label}. Ask the GM.")
    request = _with_roles(action, request)
    play = Play(rules, request, read_options(action.options, request.options, gm=request.gm), dice, handlers)
    actors = request.actors or (() if request.actor is None else (request.actor,))
    for address in play.read((*actors, *request.targets)):
        conditions.catch_up(play, address)
    if action.exertion and actors:
        _exert(play, actors)
    action.run(play)
    morale.prompt(play)
    bands.hand_on(play)
    return play.result()


def action_named(rules: RuleSet, id: str) -> Action:
    actions = actions_of(rules)
    if id not in actions:
        raise Refusal(f'{rules.name} has no action "{id[:40]}". {suggestion(id, actions)}')
    return actions[id]


def _with_roles(action: Action, request: Request) -> Request:
    """Settles who acts on whom. A lone token is the actor or the target, whichever the action needs."""
    if len(request.actors) > 1 and not action.mob:
        raise Refusal(
            f"{action.label} is done by one token, not {len(request.actors)}. Select one and try again."
        )
    actor = request.actors[0] if request.actors else request.actor
    targets = tuple(dict.fromkeys(request.targets))
    if action.targets == "none":
        actor, targets = actor or (targets[0] if len(targets) == 1 else None), ()
    elif not targets and actor is not None and action.actor != "required":
        targets = (actor,)
        actor = None
    elif not targets and action.targets == "everyone":
        targets = request.company
    elif not targets and action.targets == "any":
        targets = (NOBODY,)
        request = request._replace(tokens={**request.tokens, NOBODY: Token(name="")})
    if action.actor == "none":
        actor = None
    if actor is None and action.actor == "required":
        raise Refusal(f"{action.label} needs someone to do it. Select one token and try again.")
    if not targets and action.targets in ("one", "many"):
        raise Refusal(f"{action.label} needs a target. Pick one and try again.")
    if len(targets) > 1 and action.targets == "one":
        raise Refusal(f"{action.label} takes one target, not {len(targets)}. Pick one and try again.")
    if (actor, targets) == (request.actor, request.targets):
        return request
    return request._replace(actor=actor, targets=targets)


def _exert(play: Play, actors: Sequence[str]) -> None:
    """A mob goes on without those who cannot act, unless that is all of them."""
    stopped = {actor: wound for actor in actors if (wound := state.condition_with(play[actor], "no-action"))}
    if play.options.get("force"):
        stopped = {}
    if len(stopped) == len(set(actors)):
        token = play[actors[0]]
        why = "dead" if state.is_dead(token) else stopped[actors[0]].name.lower()
        raise Refusal(
            f'{token.name} cannot act ({why}). The GM can tick "{_FORCE.label}" or use Remove wound.'
        )
    if living := tuple(actor for actor in stopped if not state.is_dead(play[actor])):
        play.remark(None, "cannot-act", living)
    for actor in actors if play.request.round is not None else ():
        if actor not in stopped:
            play.change(actor, acted=play.request.round)
