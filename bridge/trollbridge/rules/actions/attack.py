"""The Attack button: who strikes, with which routine, and at whom."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...errors import Refusal
from ..engine import abilities, attacks, state, targets
from ..engine import arms as armoury
from ..engine.arms import Arms
from ..engine.facts import Facts
from ..engine.play import Play, Situation
from ..events import Bonus
from ..names import slug, suggestion
from ..options import Option, pick_from
from ..routines import BY_WEAPON, NamedAttack, Routine, label_of
from ..schema.definitions import Ability
from ..schema.ruleset import RuleSet
from ..token import Token
from . import approval, shots, tables
from .action import DISTANCE, Action


class _Blow(NamedTuple):
    attack: NamedAttack
    arms: Arms


def _attack(play: Play) -> None:
    is_mob = len(play.request.actors) > 1
    mob = [each for each in play.request.actors if _can_go_on(play, each)] if is_mob else [play.actor]
    blows = {attacker: _checked_blows(play, attacker) for attacker in mob}
    aimed_at = _checked_targets(play, blows)
    if not _in_range(play, blows[mob[0]], aimed_at):
        return
    added = play.options.get("damage_modifier", 0)
    if added > 0 and not approval.given(play, f"{added:+} damage"):
        return
    if is_mob:
        _play_mob(play, blows, aimed_at)
    else:
        _play_routine(play, blows[play.actor], _Dealer(play, aimed_at))


def _in_range(play: Play, blows: Sequence[_Blow], aimed_at: Sequence[str]) -> bool:
    """Any blow may fall on any target, so the shortest range counts."""
    ranged = [blow.arms for blow in blows if blow.arms.strike.range is not None]
    if not ranged:
        return True
    arms = min(ranged, key=lambda each: each.strike.range or 0)
    return targets.in_range(play, aimed_at, arms.name, arms.strike.range, house=arms.strike.is_house("range"))


class _Dealer:
    """Deals out the targets in turn, and passes over those who have fallen."""

    def __init__(self, play: Play, addresses: Sequence[str]) -> None:
        self._play = play
        self.addresses = addresses
        self._place = 0

    def standing(self) -> str | None:
        for _ in self.addresses:
            address = self.addresses[self._place % len(self.addresses)]
            self._place += 1
            if not state.has_fallen(self._play[address]):
                return address
        return None

    def living(self) -> str | None:
        return next((each for each in self.addresses if not state.is_dead(self._play[each])), None)


def _play_mob(play: Play, blows: dict[str, list[_Blow]], aimed_at: Sequence[str]) -> None:
    """Each has one target for its whole routine. They strike the fallen only if no others were picked."""
    dealer = _Dealer(play, aimed_at)
    picked_fallen = all(state.has_fallen(play[target]) for target in aimed_at)
    for place, (attacker, routine) in enumerate(blows.items()):
        if not _can_go_on(play, attacker):
            continue
        target = dealer.living() if picked_fallen else dealer.standing()
        if target is None:
            play.remark(None, "nobody-standing", tuple(blows)[place:])
            return
        with play.acting(attacker):
            _play_routine(play, routine, _Dealer(play, [target]))


def _play_routine(play: Play, blows: Sequence[_Blow], dealer: _Dealer) -> None:
    attacker, weapon = play.actor, play[play.actor].weapon
    hits: dict[tuple[str, str], int] = defaultdict(int)
    target = dealer.addresses[0]
    for place, (attack, arms) in enumerate(blows):
        if place and not _can_go_on(play, attacker):
            return
        if attack.wielded and play[attacker].weapon != weapon:  # dropped or broken by an earlier blow
            continue
        if attack.costs:
            abilities.pay(play, *_as_ability(attacker, attack))
        if attack.area:
            _catch_all(play, attack, dealer.addresses)
            continue
        if len(blows) > 1:
            if (dealt := dealer.standing() or dealer.living()) is None:
                return
            target = dealt
        blow = attacks.aimed(play, attacker, target, arms)
        blow.hits = hits[attack.name, target]
        shots.strike(play, blow, arms)
        hits[attack.name, target] = blow.hits


def _can_go_on(play: Play, attacker: str) -> bool:
    return bool(play.options.get("force")) or not state.condition_with(play[attacker], "no-action")


def _as_ability(attacker: str, attack: NamedAttack) -> tuple[Situation, Ability]:
    """So that it is paid for as any ability is, and one damage roll serves all whom it catches."""
    costs = {attack.costs: 1} if attack.costs else {}
    ability = Ability.model_construct(name=attack.name, costs=costs, magical=attack.magical, do=attack.powers)
    return abilities.begin(ability, attacker, attacker).but(damage_type=attack.damage_type), ability


def _catch_all(play: Play, attack: NamedAttack, caught: Sequence[str]) -> None:
    situation, ability = _as_ability(play.actor, attack)
    play.remark(play.actor, "uses", attack.name)
    living = [address for address in caught if not state.is_dead(play[address])]
    abilities.perform(play, situation, "", ability, living)
    if attack.note:
        play.remark(play.actor, "left-to-gm", f"{attack.name}: {attack.note}")


def _checked_blows(play: Play, attacker: str) -> list[_Blow]:
    chosen, blows = play.options, []
    view = Facts(play.rules, armoury.holding(play.rules, play[attacker], chosen))
    routine = _routine(view.token, chosen.get("routine", ""), by_weapon="weapon" in chosen)
    for attack in (BY_WEAPON,) if play.request.by_weapon else routine:
        if not attack.area:
            armoury.check(view, chosen, attack)
        if attack.costs and not chosen.get("force"):
            situation, ability = _as_ability(attacker, attack)
            abilities.check(play, situation, "", ability)
        arms = armoury.take_up(view, chosen, attack)
        if "modifier" in chosen:
            arms.to_hit.append(Bonus("modifier", chosen["modifier"]))
        if "damage_modifier" in chosen:
            arms.to_damage.append(Bonus("modifier", chosen["damage_modifier"]))
        blows += [_Blow(attack, arms)] * attack.count
    return blows


def _routine(token: Token, wanted: str, *, by_weapon: bool) -> Routine:
    """`wanted` is a routine's number or label, or the name of one attack to make once."""
    routines = token.attacks or ((BY_WEAPON,),)
    if not wanted:
        wielded = tuple(attack for attack in routines[0] if attack.wielded)
        return (wielded or (BY_WEAPON,)) if by_weapon else routines[0]
    alone = {attack.name: (attack.but(count=1),) for routine in routines[::-1] for attack in routine}
    whole = {label_of(routine): routine for routine in routines[::-1]}
    numbered = {str(number): routine for number, routine in enumerate(routines, 1)}
    for name, routine in (numbered | alone | whole).items():
        if slug(name) == slug(wanted):
            return routine
    raise Refusal(f'{token.name} has no attack "{wanted}". {suggestion(wanted, [*alone][::-1])}')


def _checked_targets(play: Play, blows: dict[str, list[_Blow]]) -> list[str]:
    """Where an attack can go astray, only the first is aimed at. The others stand beside it."""
    picked, routine = targets.hurtable(play), next(iter(blows.values()))
    is_blast = routine[0].arms.strike.blast
    is_rolled = any(not blow.attack.area for each in blows.values() for blow in each)
    can_stray = is_blast or play.options.get("autofire") or play.options.get("into_melee")
    is_wide = can_stray or len(play.request.actors) > 1 or any(blow.attack.area for blow in routine)
    if len(picked) > len(routine) and not is_wide:
        if len(routine) == 1:
            raise Refusal(f"An attack takes one target, not {len(picked)}. Pick one and try again.")
        name = play[play.actor].name
        raise Refusal(f"{name} has {len(routine)} attacks for {len(picked)} targets. Pick fewer targets.")
    for target in picked:
        token = play[target]
        if target in blows and not is_blast:
            raise Refusal(f"{token.name} is both attacker and target. Pick another target.")
        if is_rolled and not state.has_armour_class(play.rules, token):
            raise Refusal(f"{token.name} has no AC: give it one on its sheet, or use Set up token.")
    return picked[:1] if can_stray else picked


def _arms_options(rules: RuleSet) -> Iterator[Option]:
    weapons = rules.weapons.values()
    if rules.ammo:
        yield pick_from(rules.ammo, "ammo", "Ammunition")
    if any(strike.autofire is not None for strike in (*weapons, *rules.ammo.values())):
        yield Option("autofire", "Autofire", "flag")
    for manoeuvre, label in armoury.MANOEUVRES.items():
        if any(manoeuvre in weapon.doubles_on for weapon in weapons):
            yield Option(manoeuvre, label, "flag")
    if any(weapon.two_handed_damage for weapon in weapons):
        yield Option("two_handed", "In both hands", "flag")
    yield Option("thrown", "Thrown", "flag", rare=True)
    yield pick_from(rules.weapons, "weapon", "With another weapon, just this once", rare=True)


def _attack_options(rules: RuleSet) -> Iterator[Option]:
    yield Option("modifier", "Modifier to hit", "number")
    yield Option("routine", "Only this attack, or the routine with this number", "text", rare=True)
    yield Option("damage_modifier", "Modifier to damage", "number", rare=True)
    yield from _arms_options(rules)
    yield Option("advantage", "Advantage", "flag", rare=not rules.rulings.advantage)
    yield Option("disadvantage", "Disadvantage", "flag", rare=not rules.rulings.advantage)
    if any("fear" in condition.traits for condition in rules.conditions.values()):
        yield Option("fear_in_sight", "What the attacker fears is in sight", "flag", rare=True)
    if rules.rulings.into_melee != "off":
        yield Option("into_melee", "Into melee", "flag")
    yield Option("surprised", "The target is surprised", "flag", rare=True)
    yield DISTANCE
    yield from tables.gm_options(rules)


ATTACK = Action(
    "attack",
    "Attack",
    "Rolls to hit and damage, and whatever table follows.",
    _attack,
    "Fight",
    actor="required",
    options_for=_attack_options,
    common=True,
    exertion=True,
    wields=True,
    quick=True,
    mob=True,
)
