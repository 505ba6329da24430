"""The Agony domain's two uses of Channel Divinity. Its other features are data."""

from collections.abc import Iterator

from ...errors import Refusal
from ..engine import conditions, counters, damage, facts, in_force
from ..engine.play import Play, Situation
from ..names import name_in
from ..options import Option, pick_from
from ..schema.ruleset import RuleSet
from . import attack, saves
from .action import Action

_BASE_DC = 8


def _channel(play: Play, label: str) -> bool:
    """Spends one use, unless the GM rules the target out of range."""
    cleric, forced = play[play.actor], play.options.get("force")
    power = next(
        (each for each in facts.features(play, play.actor) if play.request.action in each.unlocks), None
    )
    if power is None and not forced:
        raise Refusal(f"{cleric.name} does not have {label}. Check the domain and level with Set up token.")
    if not forced and not counters.count(play, play.actor, "channels"):
        raise Refusal(f"{cleric.name} has no Channel Divinity left. It comes back with a rest.")
    if play.request.targets == (play.actor,):
        raise Refusal(f"{label} needs another creature. Pick another target.")
    [target] = play.request.targets
    if power and not attack.in_range(play, target, label, power.range, house=power.is_house("range")):
        return False
    counters.lose(play, Situation(play.actor), "channels", 1)
    return True


def _share_the_pain(play: Play) -> None:
    [target] = damage.hurtable_targets(play)
    rules, cleric = play.rules, play[play.actor]
    pain = facts.value(play, Situation(play.actor), "missing-hp")
    if not pain and in_force.channels_left(rules, cleric):
        raise Refusal(f"{cleric.name} is unhurt, and has no pain to share.")
    if _channel(play, SHARE_THE_PAIN.label):
        dc = (
            _BASE_DC
            + in_force.table_attack_bonus(rules, cleric).value
            + in_force.ability_modifier(rules, cleric, "wis").value
        )
        saved = saves.roll(play, target, "con", dc)
        damage.hurt(play, Situation(target, play.actor, target, magical=True), pain // 2 if saved else pain)


def _take_it(play: Play) -> None:
    [target] = damage.living_targets(play)
    sufferer = play[target]
    if "spell" in play.options and "condition" not in play.options:
        wound = conditions.from_glossary(play.rules, "spell").but(name=play.options["spell"], stacks=True)
        if _channel(play, TAKE_IT.label):
            conditions.add(play, play.actor, wound)
        return
    condition = play.options.get("condition")
    if condition is None:
        raise Refusal("Pick the condition to take, or name the spell.")
    movable = [
        wound
        for wound in sufferer.conditions
        if wound.counts_as(condition) and not ("severed" in wound.traits or wound.gear)
    ]
    if not movable:
        name = name_in(play.rules.conditions, condition).lower()
        raise Refusal(f'{sufferer.name} has no "{name}" that can be taken. Use Status to see its conditions.')
    if _channel(play, TAKE_IT.label):
        wound = movable[0]
        conditions.end(play, Situation(target), "taken", lambda other: other is wound)
        taken = conditions.ending_as(wound, wound.until, play[play.actor])
        if taken.until != wound.until:  # it lasted until hit points came back, which the cleric never lost
            taken = taken.but(healing=1, until=(*taken.until, "rest"))
        conditions.add(play, play.actor, taken)


def _take_it_options(rules: RuleSet) -> Iterator[Option]:
    yield pick_from(conditions.visible_conditions(rules), "condition", "Condition")
    yield Option("spell", "Or a spell that is not tracked here", "text", rare=True)
    yield attack.DISTANCE


SHARE_THE_PAIN = Action(
    "share-the-pain",
    "Share the Pain",
    "Channel Divinity: the target takes as much damage as the cleric is missing; a CON save halves it.",
    _share_the_pain,
    "Fight",
    actor="required",
    targets="one",
    options_for=lambda _: [attack.DISTANCE],
    exertion=True,
)
TAKE_IT = Action(
    "take-it",
    "You Can Take It",
    "Channel Divinity: moves one condition from the target to the cleric, with the time it has left.",
    _take_it,
    "Fight",
    actor="required",
    targets="one",
    options_for=_take_it_options,
    exertion=True,
)
