"""What the GM clicks for one fighter's turn. Duels and fights both go by this."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache, partial
from typing import Final, NamedTuple

from ..dice import Expression, Roll
from ..errors import Refusal
from ..rules import Dice, Request, RuleSet, Token, resolve
from ..rules.engine import state
from ..rules.engine.handlers import HANDLERS
from ..rules.engine.play import Handlers
from ..rules.routines import Routine
from ..rules.schema.effects import Effects, Use, all_within
from .answerers import CarefulPlayer
from .fighters import awaits
from .ties import with_sources

ACTOR: Final = "actor"
TARGET: Final = "target"


class Click(NamedTuple):
    action: str
    blows: Routine = ()  # the part of a routine to attack with; the weapon, if there is none
    reaches: bool = False  # further foes stand beside the target, for a blow that follows a kill

    def request(self, tokens: Mapping[str, Token]) -> Request:
        if self.blows:
            tokens = {**tokens, ACTOR: tokens[ACTOR].but(attacks=(self.blows,))}
        if self.action != "attack":
            return Request(self.action, with_sources(tokens), None, (ACTOR,))
        foes = tuple(tokens)[1:]
        aimed_at = foes if self.is_wide else foes[:1]
        return Request(self.action, with_sources(tokens), ACTOR, aimed_at, near=foes[len(aimed_at) :])

    def play(
        self, rules: RuleSet, tokens: Mapping[str, Token], dice: Dice, handlers: Handlers = HANDLERS
    ) -> dict[str, Token]:
        """The actor comes first among the tokens. Gives them all as they then are."""
        actor = tokens[ACTOR]
        if self in (START, END) and not (actor.conditions or awaits(rules, actor, self.action)):
            return dict(tokens)
        try:
            after = dict(resolve(rules, self.request(tokens), dice, handlers).after)
        except Refusal:
            if self in (START, END):
                raise
            return dict(tokens)  # wounds have left it with no such attack to make
        if self.blows and ACTOR in after:
            after[ACTOR] = after[ACTOR].but(attacks=tokens[ACTOR].attacks)
        return {**tokens, **after}

    @property
    def is_wide(self) -> bool:
        return any(attack.area for attack in self.blows)

    @property
    def is_at_one_foe(self) -> bool:
        return self.action == "attack" and not (self.is_wide or self.reaches)


START, END, STAND = Click("start-turn"), Click("end-turn"), Click("stand")


def actions_for(rules: RuleSet, actor: Token, foe: Token) -> list[Click]:
    """What comes between the start and the end of its turn. Each blow can have a target of its own."""
    if state.condition_with(actor, "no-action"):
        return []
    if any("stand" in wound.until for wound in actor.conditions):
        return [STAND]
    attack_with = partial(Click, "attack", reaches=awaits(rules, actor, "kill"))
    if not actor.attacks:
        return [attack_with()]
    counts_hits = awaits(rules, actor, "hit")
    clicks = []
    for attack in _routine(rules, actor, foe):
        if counts_hits or _may_count_hits(rules, attack.powers):  # a hug must know that both claws hit
            clicks.append(attack_with((attack,)))
        else:
            clicks += [attack_with((attack.but(count=1),))] * attack.count
    return clicks


@lru_cache(maxsize=256)
def _may_count_hits(rules: RuleSet, powers: Effects) -> bool:
    """False only if the word is nowhere in them, in the abilities that they use, or in any named amount."""
    used = [each.use for each in all_within(powers) if isinstance(each, Use)]
    abilities = [rules.abilities[id] for id in used if id in rules.abilities]
    further = all_within([*powers, *(effect for each in abilities for effect in (*each.first, *each.do))])
    leads_on = sum(isinstance(each, Use) for each in further) > len(used)
    return bool(powers) and (leads_on or "hits" in repr((powers, abilities, rules.amounts)))


def _routine(rules: RuleSet, actor: Token, foe: Token) -> Routine:
    """A breath or the like if it is ready, and otherwise the first that the rules allow."""
    *preferred, last = sorted(actor.attacks, key=lambda routine: not any(each.costs for each in routine))
    for routine in preferred:
        try:
            _begin(rules, routine, actor, foe)
        except Refusal:
            continue
        return routine
    return last


def _begin(rules: RuleSet, routine: Routine, actor: Token, target: Token) -> None:
    """Raises Refusal if the attack cannot be made."""
    with suppress(_Begun):
        resolve(rules, Click("attack", routine).request({ACTOR: actor, TARGET: target}), _NoDice())


class _Begun(Exception):
    """The rules refuse before the first roll, if at all."""


class _NoDice(CarefulPlayer):
    def roll(self, purpose: str, expression: Expression) -> Roll:
        raise _Begun


def check_attack(rules: RuleSet, actor: Token, target: Token) -> None:
    """Refuses, in the rules' own words, a token that lacks what it takes to attack or be attacked."""
    actor, target = actor.but(conditions=()), target.but(conditions=())
    routine = next((each for each in actor.attacks if not any(attack.costs for attack in each)), ())
    _begin(rules, routine, actor, target)
