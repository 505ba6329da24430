"""One blow of an Attack, and where it can go astray."""

from ...errors import Refusal
from ..engine import attacks, facts, in_force, state, targets, to_hit
from ..engine.arms import Arms
from ..engine.play import Play, Situation


def strike(play: Play, blow: Situation, arms: Arms) -> None:
    target = blow.subject
    if arms.strike.blast:
        for caught in (target, *targets.bystanders(play, None, target)):
            attacks.swing(play, attacks.aimed(play, play.actor, caught, arms), arms)
    elif play.options.get("into_melee"):
        _shoot_into_melee(play, target, arms)
    elif not attacks.swing(play, blow, arms) and play.options.get("autofire"):
        _stray(play, target, arms)


def _shoot_into_melee(play: Play, target: str, arms: Arms) -> None:
    """Only a critical, or a hit within the range for one, finds its mark; any other shot goes at a friend."""
    shooter = play[play.actor]
    if not arms.missile:
        raise Refusal(f"{shooter.name}'s {arms.name} is not a missile. Untick Into melee, or tick Thrown.")
    near = targets.bystanders(play, play.actor, target)
    friends = [other for other in near if state.side_of(play[other]) == state.side_of(shooter)]
    if not friends:
        raise Refusal(
            f"No friend of {shooter.name} stands beside {play[target].name}. "
            "Untick Into melee, or target the friends as well, after the foe."
        )
    blow = attacks.aimed(play, play.actor, target, arms)
    rolled, outcome = to_hit.roll(play, blow, arms.to_hit)
    finds_mark = outcome == "critical"
    if play.rules.rulings.into_melee_by_range:
        finds_mark = outcome != "miss" and rolled.roll.total >= to_hit.range_from(facts.of(play, play.actor))
    if not finds_mark:
        friend = play.pick("bystander", "Which friend", friends)
        play.remark(friend, "shot-strays")
        blow = attacks.aimed(play, play.actor, friend, arms)
        hits_from = to_hit.lowest_hit(play.rules, in_force.defence(facts.about(play, blow)), rolled.modifiers)
        outcome = (
            "hit"
            if rolled.roll.total >= hits_from or play.rules.rulings.into_melee == "hit-friend"
            else "miss"
        )
    attacks.land(play, blow, arms, rolled, outcome)


def _stray(play: Play, target: str, arms: Arms) -> None:
    if near := targets.bystanders(play, play.actor, target):
        victim = play.pick("bystander", "Which bystander", near)
        play.remark(victim, "shot-strays")
        blow = attacks.aimed(play, play.actor, victim, arms)
        attacks.land(play, blow, arms, *to_hit.roll(play, blow, None), house=True)
