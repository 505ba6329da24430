"""Carries out the effects that rule files are written in."""

from collections.abc import Iterable
from dataclasses import replace
from typing import assert_never

from ...dice import parse
from .. import in_force
from ..answers import YES
from ..events import Checked, Said
from ..play import Play, Scene
from ..schema import effects as kinds
from . import attack, damage, facts, gear, pools, saves, tables, wounding

MAX_DEPTH = 12  # tables, endings and blows that lead to one another; the shipped rules reach 4


def apply(play: Play, scene: Scene, effects: Iterable[kinds.Effect]) -> None:
    if scene.depth > MAX_DEPTH:
        play.remark(scene.subject, "too-deep", MAX_DEPTH)
        return
    for effect in effects:
        play.count_effect()
        own_scene = _scene_for(play, scene, effect)
        if own_scene is not None:
            _apply(play, own_scene, effect)


def _scene_for(play: Play, scene: Scene, effect: kinds.Effect) -> Scene | None:
    """None if there is nobody for it to land on."""
    if not isinstance(effect, kinds.OnSomeone) or effect.who == "self":
        return scene
    if effect.who == "bystander":
        near = attack.bystanders(play, scene.attacker, scene.target)
        subject = play.pick("bystander", "Which bystander", near) if near else None
    else:
        subject = scene.attacker if effect.who == "attacker" else scene.target
    return None if subject is None else replace(scene, subject=subject)


def _apply(play: Play, scene: Scene, effect: kinds.Effect) -> None:
    subject = scene.subject
    match effect:
        case kinds.Inflict():
            if not in_force.is_dead(play[subject]):
                wounding.inflict(play, scene, effect)
        case kinds.Cure(cure=condition):
            wounding.end(play, scene, "cure", lambda wound: wound.counts_as(condition))
        case kinds.SetPool() | kinds.Gain() | kinds.Lose() | kinds.Refill():
            pools.apply(play, scene, effect)
        case kinds.Damage():
            damage.by_effect(play, scene, effect)
        case kinds.Drop():
            gear.remove(play, subject, effect.drop, "dropped")
        case kinds.Destroy():
            gear.destroy(play, subject, effect.destroy)
        case kinds.Wear():
            gear.wear(play, subject, effect)
        case kinds.FreeAttack():
            attack.free(play, scene, effect.free_attack)
        case kinds.RollTable():
            tables.roll_by_id(play, scene, effect.table, effect.dice)
        case kinds.GoToRow():
            tables.go_to_row(play, scene, effect.row)
        case kinds.Shift():
            scene.shifted += effect.shift
        case kinds.Say():
            play.tell(Said(subject, effect.say, scene.house))
        case kinds.If():
            apply(play, scene, effect.then if facts.hold(play, scene, effect.if_) else effect.else_)
        case kinds.Save():
            saved = saves.roll(play, subject, effect.save, effect.dc, effect.modifier)
            apply(play, scene, effect.pass_ if saved else effect.fail)
        case kinds.Chance():
            apply(play, scene, effect.then if _comes_up(play, scene, effect) else effect.else_)
        case kinds.Ask():
            answer = play.ask(effect.id, subject, f"{play[subject].name}: {effect.ask}", gm_only=effect.gm)
            apply(play, scene, effect.then if answer == YES else effect.else_)
        case _:
            assert_never(effect)


def _comes_up(play: Play, scene: Scene, effect: kinds.Chance) -> bool:
    rolled = play.roll("chance", parse(f"1d{effect.in_}"))
    passed = rolled.total <= effect.chance
    what = f"{effect.chance} in {effect.in_} chance"
    play.tell(Checked(scene.subject, what, rolled, effect.chance, True, passed, scene.house))
    return passed
