"""Carries out the effects that rule files are written in."""

from collections.abc import Iterable
from dataclasses import replace
from typing import assert_never

from ...dice import parse
from ..actions import attack, saves, tables
from ..answers import YES
from ..events import Checked, Said
from ..schema import effects as kinds
from . import conditions, counters, damage, facts, gear, in_force
from .play import Play, Situation

MAX_DEPTH = 12  # tables, endings and blows that lead to one another; the shipped rules reach 4


def apply(play: Play, situation: Situation, effects: Iterable[kinds.Effect]) -> None:
    if situation.depth > MAX_DEPTH:
        play.remark(situation.subject, "too-deep", MAX_DEPTH)
        return
    for effect in effects:
        play.count_effect()
        own_situation = _scene_for(play, situation, effect)
        if own_situation is not None:
            _apply(play, own_situation, effect)


def _scene_for(play: Play, situation: Situation, effect: kinds.Effect) -> Situation | None:
    """None if there is nobody for it to land on."""
    if not isinstance(effect, kinds.OnSomeone) or effect.who == "self":
        return situation
    if effect.who == "bystander":
        near = attack.bystanders(play, situation.attacker, situation.target)
        subject = play.pick("bystander", "Which bystander", near) if near else None
    else:
        subject = situation.attacker if effect.who == "attacker" else situation.target
    return None if subject is None else replace(situation, subject=subject)


def _apply(play: Play, situation: Situation, effect: kinds.Effect) -> None:
    subject = situation.subject
    match effect:
        case kinds.Inflict():
            if not in_force.is_dead(play[subject]):
                conditions.inflict(play, situation, effect)
        case kinds.Cure(cure=condition):
            conditions.end(play, situation, "cure", lambda wound: wound.counts_as(condition))
        case kinds.SetPool() | kinds.Gain() | kinds.Lose() | kinds.Refill():
            counters.apply(play, situation, effect)
        case kinds.Damage():
            damage.by_effect(play, situation, effect)
        case kinds.Drop():
            gear.remove(play, subject, effect.drop, "dropped")
        case kinds.Destroy():
            gear.destroy(play, subject, effect.destroy)
        case kinds.Wear():
            gear.wear(play, subject, effect)
        case kinds.FreeAttack():
            attack.free(play, situation, effect.free_attack)
        case kinds.RollTable():
            tables.roll_by_id(play, situation, effect.table, effect.dice)
        case kinds.GoToRow():
            tables.go_to_row(play, situation, effect.row)
        case kinds.Shift():
            situation.shifted += effect.shift
        case kinds.Say():
            play.tell(Said(subject, effect.say, situation.house))
        case kinds.If():
            apply(play, situation, effect.then if facts.hold(play, situation, effect.if_) else effect.else_)
        case kinds.Save():
            saved = saves.roll(play, subject, effect.save, effect.dc, effect.modifier)
            apply(play, situation, effect.pass_ if saved else effect.fail)
        case kinds.Chance():
            apply(play, situation, effect.then if _comes_up(play, situation, effect) else effect.else_)
        case kinds.Ask():
            answer = play.ask(effect.id, subject, f"{play[subject].name}: {effect.ask}", gm_only=effect.gm)
            apply(play, situation, effect.then if answer == YES else effect.else_)
        case _:
            assert_never(effect)


def _comes_up(play: Play, situation: Situation, effect: kinds.Chance) -> bool:
    rolled = play.roll("chance", parse(f"1d{effect.in_}"))
    passed = rolled.total <= effect.chance
    what = f"{effect.chance} in {effect.in_} chance"
    play.tell(Checked(situation.subject, what, rolled, effect.chance, True, passed, situation.house))
    return passed
