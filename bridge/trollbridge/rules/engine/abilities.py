"""Carries out an ability: checks it, pays for it, and does its effects to each target."""

from collections.abc import Mapping, Sequence

from ...dice import Expression, flat, parse
from ...errors import Refusal
from ..model import EMPTY
from ..schema.definitions import Ability
from ..schema.effects import Use
from . import budgets, counters, effects, facts, modifiers, rolls, state
from .play import Play, Situation


def begin(
    ability: Ability, subject: str, actor: str | None, given: Mapping[str, object] = EMPTY
) -> Situation:
    """Its options become facts, and so does each choice that is picked."""
    known: dict[str, object] = {}
    for id, option in ability.options.items():
        value = given.get(id)
        if value is None and option.preset:
            value = parse(option.preset) if option.kind in ("number", "dice") else option.preset
        known[id] = 0 if value is None else value
        known |= {choice: int(choice == value) for choice in option.choices}
    house = ability.is_house()
    return Situation(
        subject, actor, magical=ability.magical, house=house, using=(ability,), known=known, shared={}
    )


def check(play: Play, situation: Situation, id: str, ability: Ability) -> None:
    """Refuses an actor who lacks the ability, or what it costs or needs."""
    view = facts.about(play, situation)
    name = view.token.name
    if state.is_dead(view.token):
        raise Refusal(f"{name} is dead. Select another token.")
    if not modifiers.is_had(view, id, ability):
        raise Refusal(
            f"{name} does not have {ability.name}. Check its class, level and the rest in Set up token."
        )
    for counter, cost in ability.costs.items():
        counters.is_ready(play, situation.but(shared=None), counter)
        left, label = counters.count(play, situation.subject, counter), counters.label_of(play, counter)
        if left < view.fixed(cost):
            lack = f"only {left} {label}" if left else f"no {label}"
            raise Refusal(f"{name} has {lack} left. Rest, or give it more with Set up token.")
    view.require(ability.needs)


def pay(play: Play, situation: Situation, ability: Ability) -> None:
    for counter, cost in ability.costs.items():
        counters.take(play, situation, counter, rolls.amount(play, situation, cost, "Cost"))


def perform(play: Play, situation: Situation, id: str, ability: Ability, targets: Sequence[str]) -> None:
    """The situation's subject is the actor, or the first target if there is none."""
    with play.secretly(ability.secret):
        effects.apply(play, situation, ability.first)
        able = [target for target in targets if _can_affect(play, situation, id, ability, target)]
        situation.known = {**situation.known, "targets": len(able)}
        shares = dict.fromkeys(able, 1)
        if ability.budget and able:
            shares = budgets.shares(play, situation, ability.budget, able)
        for target in targets:
            if target in shares:
                known = {**situation.known, "share": shares[target]}
                effects.apply(play, situation.but(subject=target, target=target, known=known), ability.do)
        for target in targets:
            if target not in shares:
                play.remark(target, "unaffected", ability.name)


def _can_affect(play: Play, situation: Situation, id: str, ability: Ability, target: str) -> bool:
    view = facts.about(play, situation.but(subject=target, target=target))
    return not modifiers.is_immune(view, [id]) and view.holds(ability.affects)


def use(play: Play, situation: Situation, effect: Use) -> None:
    ability = play.rules.abilities.get(effect.use) or play.rules.spells.get(effect.use)
    if ability is None:  # an old wound can name one that has since been removed
        return play.remark(situation.subject, "no-such-rule", effect.use)
    view = facts.about(play, situation)
    given: dict[str, Expression] = {}
    for option, amount in effect.with_.items():
        dice = view.rollable(amount)[0]
        given[option] = flat(view.fixed(amount)) if dice.is_flat else dice
    begun = begin(ability, situation.attacker or situation.subject, situation.attacker, given)
    begun.depth, begun.hits = situation.depth + 1, situation.hits
    if situation.is_direct and situation.shared is not None:  # a breath is rolled once for all its targets
        begun.shared, begun.damage_type = situation.shared.setdefault(id(effect), {}), situation.damage_type
    return perform(play, begun, effect.use, ability, [situation.subject])
