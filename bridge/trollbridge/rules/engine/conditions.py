"""Puts wounds on tokens and takes them off."""

import math
from collections.abc import Callable
from dataclasses import replace

from ...errors import Refusal
from ..active_condition import ActiveCondition
from ..answers import NO
from ..events import Ended, Inflicted, Offered
from ..model import FrozenMap
from ..names import name_in
from ..schema.definitions import Condition
from ..schema.effects import Endings, Inflict
from ..schema.ruleset import RuleSet
from ..schema.vocabulary import Stat, read_duration
from ..token import MAX_WOUNDS, Token
from . import effects, facts, gear, in_force
from .play import Play, Situation

FAILED_SAVE = "The failed save has proved fatal."
NO_TRACKER = "now"  # stands for the round when no tracker is running


def from_glossary(rules: RuleSet, condition: str, times: int = 1) -> ActiveCondition:
    """What the condition does, with no ending yet. An unknown one is a label that does nothing."""
    names = [condition]
    for name in names:
        names += [other for other in _entry(rules, name).includes if other not in names]
    entries = [_entry(rules, name) for name in names]
    own = entries[0]
    changes: FrozenMap[Stat, int] = FrozenMap()
    for entry in entries:
        for stat, change in entry.changes.items():
            changes[stat] = changes.get(stat, 0) + change * times
    if own.fatal and "dying" not in names:
        names.append("dying")
    return _BLANK.but(
        condition=condition,
        name=name_in(rules.conditions, condition),
        includes=tuple(names[1:]),
        house=own.is_house(),
        hidden=own.hidden,
        stacks=own.stacks,
        fatal=own.fatal,
        changes=changes,
        move_times=math.prod(entry.move_times for entry in entries),
        move_at_most=min((e.move_at_most for e in entries if e.move_at_most is not None), default=None),
        traits=tuple(dict.fromkeys(trait for entry in entries for trait in entry.traits)),
    )


def visible_conditions(rules: RuleSet) -> dict[str, Condition]:
    return {key: condition for key, condition in rules.conditions.items() if not condition.hidden}


def by_hand(rules: RuleSet, token: Token, condition: str) -> ActiveCondition:
    """A wound for an icon that someone added. It takes those of its usual endings that need no dice."""
    entry = _entry(rules, condition)
    wound = ending_as(from_glossary(rules, condition), entry.until, token).but(then=entry.then)
    duration = read_duration(entry.lasts) if entry.lasts else None
    if duration and duration.dice.is_flat and duration.per is None:
        return wound.but(clock=max(duration.dice.low, 1) * rules.seconds_in(duration.unit))
    return wound


def inflict(play: Play, situation: Situation, effect: Inflict) -> None:
    if effect.inflict == "dead":
        return kill(play, situation.subject, confirm=FAILED_SAVE if situation.confirm_death else None)
    entry = _entry(play.rules, effect.inflict)
    overrides = {key: given for key in Endings.model_fields if (given := getattr(effect, key))}
    endings = entry.but(**overrides)
    name = name_in(play.rules.conditions, effect.inflict)
    situation = replace(situation, house=situation.house or entry.is_house("lasts"))

    if in_force.is_immune(play.rules, play[situation.subject], from_glossary(play.rules, effect.inflict)):
        return play.remark(situation.subject, "immune", name.lower())
    times = facts.amount(play, situation, effect.times, name) if effect.times else 1
    wound = ending_as(
        from_glossary(play.rules, effect.inflict, times), endings.until, play[situation.subject]
    )
    wound = wound.but(then=endings.then, part=situation.part, house=wound.house or situation.house)
    if endings.lasts:
        wound = _with_clock(play, situation, wound, endings.lasts, queues=entry.queues)
    if endings.healing:
        wound = wound.but(healing=facts.amount(play, situation, endings.healing, "Healing needed"))
    if "fear" in wound.traits:
        wound = wound.but(detail=_feared(play, situation))
    if "new-night" in wound.until:
        wound = wound.but(since=play.request.now)
    return add(play, situation.subject, wound)


def add(play: Play, address: str, wound: ActiveCondition) -> None:
    """A repeat of a wound that does not stack only ever lengthens it."""
    token = play[address]
    if len(token.conditions) >= MAX_WOUNDS and (
        wound.stacks or not (wound.hidden or wound.counts_as("dead"))
    ):
        raise Refusal(f"{token.name} has {MAX_WOUNDS} wounds, the most that fit. Use Remove wound on some.")
    wounds = list(token.conditions)
    repeats = [] if wound.stacks or wound.fatal else [old for old in wounds if _kind(old) == _kind(wound)]
    if repeats:
        wound = max(wound, *repeats, key=lambda each: (each.clock or 0, each.healing or 0))
        wounds.remove(repeats[0])
    play.change(address, conditions=(*wounds, wound))
    if not wound.hidden:
        play.tell(Inflicted(address, wound))
    if wound.fatal:
        offer_treatments(play, address, wound)
    if "hands" in wound.changes:
        gear.let_go(play, address)


def offer_treatments(play: Play, address: str, wound: ActiveCondition) -> None:
    for method in wound.until:
        if method in play.rules.treatments:
            label = f"{name_in(play.rules.treatments, method)}: {play[address].name}"
            play.tell(Offered(label, "treat", (address,), {"method": method}))


def kill(play: Play, address: str, *, confirm: str | None = None) -> None:
    """With `confirm`, a sentence that gives the cause, the GM is asked first."""
    token = play[address]
    if in_force.is_dead(token):
        return
    if confirm and play.ask("death", address, f"{confirm} Does {token.name} die?", gm_only=True) == NO:
        play.remark(address, "death-overruled")
        return
    # Other wounds stay, in case the death is overruled.
    play.change(address, conditions=tuple(wound for wound in token.conditions if not wound.fatal))
    add(play, address, from_glossary(play.rules, "dead"))


def end(
    play: Play, situation: Situation, ending: str, ends: Callable[[ActiveCondition], bool]
) -> list[ActiveCondition]:
    """Ends the subject's wounds that `ends` picks, and does what follows that ending."""
    wounds = play[situation.subject].conditions
    ended = [wound for wound in wounds if ends(wound)]
    if ended:
        play.change(situation.subject, conditions=tuple(wound for wound in wounds if not ends(wound)))
    for wound in ended:
        if ending == "clock" and wound.fatal:
            play.remark(situation.subject, "clock-ran-out", wound.name.lower())
            kill(play, situation.subject, confirm=f"{wound.name}: time has run out.")
        elif not wound.hidden and not (ending == "clock" and in_force.is_dead(play[situation.subject])):
            play.tell(Ended(situation.subject, wound, ending))
        if ending in wound.then and not in_force.is_dead(play[situation.subject]):
            effects.apply(
                play, replace(situation, part=wound.part, depth=situation.depth + 1), wound.then[ending]
            )
    return ended


def end_at(play: Play, situation: Situation, ending: str) -> list[ActiveCondition]:
    """Ends the wounds that last until this moment or treatment."""
    return end(play, situation, ending, lambda wound: ending in wound.until)


def catch_up(play: Play, address: str) -> None:
    """Ends what ran out between clicks: the sheet was healed by hand, or the evening is over."""
    token = play[address]
    if not token.conditions or in_force.is_dead(token):
        return
    if any("above-zero" in wound.until for wound in token.conditions) and (token.hp or 0) > 0:
        end_at(play, Situation(address), "above-zero")
    last_night = play.request.now - play.rules.house.game_night_hours * play.rules.seconds_in("hour")
    end(
        play,
        Situation(address),
        "new-night",
        lambda wound: wound.since is not None and wound.since <= last_night,
    )


_BLANK = ActiveCondition.model_construct(condition="", name="")
_UNKNOWN = Condition.model_construct()


def _entry(rules: RuleSet, condition: str) -> Condition:
    return rules.conditions.get(condition, _UNKNOWN)


def ending_as(wound: ActiveCondition, until: tuple[str, ...], token: Token) -> ActiveCondition:
    if "above-zero" in until and (token.hp or 0) > 0:  # it would end at once
        until = tuple(ending for ending in until if ending != "above-zero")
    return wound.but(until=until)


def _with_clock(
    play: Play, situation: Situation, wound: ActiveCondition, lasts: str, *, queues: bool
) -> ActiveCondition:
    dice, unit, per = read_duration(lasts)
    if per is not None:
        dice = facts.repeated(dice, facts.value(play, situation, per))
    count = play.show(
        play.roll("duration", dice), f"How many {unit}s", situation.subject, house=situation.house
    )
    token, request = play[situation.subject], play.request
    clock = max(count, 1) * play.rules.seconds_in(unit)
    if queues:
        clock += max(
            (old.clock or 0 for old in token.conditions if old.condition == wound.condition), default=0
        )
    # Whoever has had this round's action already must not count this round as served.
    acting = situation.subject == request.actor and request.action == "attack"
    has_acted = acting or (request.round is not None and token.acted == request.round)
    if wound.fatal:
        return wound.but(clock=clock)
    if has_acted:
        return wound.but(clock=clock, spared=request.round or NO_TRACKER)
    return wound.but(clock=clock, landed=request.round)


def _feared(play: Play, situation: Situation) -> str | None:
    """None, for a fear that the GM adds without naming its cause, bites everywhere."""
    if "source" in play.options:
        return str(play.options["source"])
    if situation.assailant is not None and not (
        play.request.secret or situation.assailant in play.request.unseen
    ):
        return play[situation.assailant].name
    return None if situation.table is None and situation.assailant is None else "whatever did this"


def _kind(wound: ActiveCondition) -> tuple[object, ...]:
    endings = (wound.clock is None, wound.healing is None, wound.until, wound.then)
    return wound.condition, wound.part, wound.detail, wound.changes, *endings
