"""Gives each ability that a rule set declares its button and its dialog."""

from collections.abc import Iterator, Mapping
from functools import partial

from ...errors import Refusal
from ..answers import Choice
from ..engine import abilities, conditions, facts, modifiers, targets
from ..engine.play import Play, Situation
from ..model import EMPTY
from ..names import title_of
from ..options import MAX_NUMBER, Option, choices_of, pick_from
from ..schema import effects as kinds
from ..schema.definitions import Ability, AbilityOption, Feature
from ..schema.ruleset import RuleSet
from ..schema.vocabulary import SCORES
from . import approval, saves, tables
from .action import DISTANCE, Action, Targets, Whom

_TARGETS: dict[str, Targets] = {
    "self": "none",
    "one": "one",
    "another": "one",
    "many": "many",
    "everyone": "everyone",
    "nobody": "none",
}


def action_for(id: str, ability: Ability) -> Action:
    return Action(
        id,
        ability.name,
        ability.text,
        partial(use, id=id, ability=ability),
        ability.group,
        actor="required" if ability.actor else "none",
        targets="any" if ability.targets == "self" and not ability.actor else _TARGETS[ability.targets],
        whom=whom_of(ability),
        several=ability.targets == "many",
        options_for=partial(options_of, id=id, ability=ability),
        gm_only=ability.gm_only,
        secret=ability.secret,
        exertion=ability.actor and not ability.effortless,
    )


def whom_of(ability: Ability) -> Whom | None:
    heals = _does(ability, kinds.Heal) and not _does(ability, kinds.Damage)
    return ability.whom or ("friend" if heals else None)


def use(play: Play, id: str, ability: Ability) -> None:
    if ability.targets == "nobody":
        play.aim_at([play.nobody()])
    if ready := prepare(play, id, ability):
        situation, chosen = ready
        abilities.perform(play, situation, id, ability, chosen)


def prepare(
    play: Play, id: str, ability: Ability, known: Mapping[str, object] = EMPTY
) -> tuple[Situation, list[str]] | None:
    """Checks it and pays for it, and gives its situation and targets; or None, if the GM says no."""
    actor = play.request.actor
    chosen = [actor] if actor and ability.targets == "self" else _targets(play, ability)
    situation = abilities.begin(ability, actor or chosen[0], actor, play.options)
    situation.known = {**situation.known, **known}
    if actor is not None:
        view = facts.about(play, situation)
        if ability.targets == "another" and chosen == [actor]:
            raise Refusal(f"{ability.name} needs another creature. Pick another target.")
        if not play.options.get("force"):
            abilities.check(play, situation, id, ability)
        ranged = [each for key, each in _unlocking(play.rules, id) if modifiers.applies(view, key, each)]
        reach: Feature | Ability = ranged[0] if ranged else ability
        feet = None if reach.range is None else view.fixed(reach.range)
        if not targets.in_range(play, chosen, ability.name, feet, house=reach.is_house("range")):
            return None
        if not approval.of_ability(play, situation, id, ability):
            return None
        abilities.pay(play, situation, ability)
    return situation, chosen


def _targets(play: Play, ability: Ability) -> list[str]:
    """The dead are left out, unless it can raise them."""
    if any(isinstance(each, kinds.Cure) and each.cure == "dead" for each in kinds.all_within(ability.do)):
        return list(play.request.targets)
    hurts = _does(ability, kinds.Damage, kinds.Heal, kinds.Attack)
    return (targets.hurtable if hurts else targets.living)(play)


def _unlocking(rules: RuleSet, id: str) -> list[tuple[str, Feature]]:
    """The features that give the ability a range of their own."""
    return [(key, each) for key, each in rules.unlocked_by.get(id, ()) if each.range is not None]


def _does(ability: Ability, *sorts: type[kinds.Effect]) -> bool:
    return any(isinstance(effect, sorts) for effect in kinds.all_within((*ability.first, *ability.do)))


def options_of(rules: RuleSet, id: str, ability: Ability) -> Iterator[Option]:
    yield from own_options(rules, ability)
    if ability.range is not None or _unlocking(rules, id):
        yield DISTANCE
    if _does(ability, kinds.Damage, kinds.Lose, kinds.RollTable, kinds.Attack, kinds.Use):
        yield from tables.gm_options(rules)


def own_options(rules: RuleSet, ability: Ability) -> Iterator[Option]:
    for key, option in ability.options.items():
        yield from _options(rules, key, option)


def _options(rules: RuleSet, id: str, option: AbilityOption) -> Iterator[Option]:
    label = option.label or title_of(id)
    details = {"preset": option.preset, "required": option.required, "rare": option.rare}
    match option.kind:
        case "save":
            yield from saves.options(rules, label, **details)
        case "condition":
            yield pick_from(conditions.visible(rules), id, label, **details)
        case "score":
            scores = tuple(Choice(score, score.upper()) for score in SCORES)
            yield Option(id, label, "choice", scores, option.preset, option.required, rare=option.rare)
        case kind:
            least = -MAX_NUMBER if option.at_least is None else option.at_least
            choices = choices_of(option.choices)
            yield Option(
                id, label, kind, choices, option.preset, option.required, rare=option.rare, at_least=least
            )
