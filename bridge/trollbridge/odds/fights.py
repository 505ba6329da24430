"""Sides take turns at each other until only one is left. It has too many positions to solve."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import Literal, NamedTuple, Unpack

from ..errors import Refusal
from ..rules import Dice, RuleSet, Token, actions_of
from ..rules.engine import state
from .blows import Blows
from .contest import Contest, Settings, settle
from .exchanges import Exchange
from .fighters import Fighter, Shape, Transition, unchanged
from .memo import Memo
from .morale import Morale
from .reports import FightOdds
from .tally import MAX_ROUNDS, Ending
from .ties import free, tie
from .turns import ACTOR, END, START, TARGET, Click, actions_for
from .wounds import LONG_ROUNDS

MAX_FIGHTERS = 100  # past this, too few fights are played in the time to say anything
_CAUGHT = 3  # the front rank of a corridor

Targeting = Literal["random", "weakest"]
TARGETING: Mapping[Targeting, str] = {
    "random": "Each fighter goes for a foe picked at random.",
    "weakest": "Each fighter goes for the foe with the fewest hit points.",
}
_POLICY = (
    f"Everyone can reach everyone. A breath or a cleaving blow has up to {_CAUGHT} foes before it.",
    "Nobody strikes one who is out or helpless.",
    "Death saves are rolled. A death clock is not run, since a friend may stop it.",
    f"The paralysed and the sleeping may come round, unless that takes over {LONG_ROUNDS} rounds.",
)
_MORALE = (
    "Those with a morale score or a master check it at their side's first loss and at half strength. "
    "The rest, and player characters, never flee."
)

_Changes = Sequence[Transition]  # to each of some fighters


def fight(
    rules: RuleSet,
    tokens: Mapping[str, Token],
    *,
    targeting: Targeting = "random",
    **settings: Unpack[Settings],
) -> FightOdds:
    """Raises Refusal."""
    if len(tokens) > MAX_FIGHTERS:
        raise Refusal(f"A fight takes up to {MAX_FIGHTERS} tokens, not {len(tokens):,}. Name fewer.")
    sides = {id: state.side_of(token) for id, token in tokens.items()}
    if len(set(sides.values())) < 2:
        raise Refusal(
            "Everyone is on the same side. A pc or henchman is of the party, and a boss or minion a foe: "
            'change a role, or give some tokens a side, such as side = "bandits".'
        )
    policy = [TARGETING[targeting], *_POLICY, _MORALE if "morale" in actions_of(rules) else "Nobody flees."]
    return settle(
        lambda contest: contest.sample(_Fight(contest, targeting).play, policy),
        rules,
        tokens,
        sides,
        settings,
    )


class _Turn(NamedTuple):
    """The clicks that can do anything for a fighter of some shape."""

    starts: bool
    actions: list[Exchange | Click]  # an exchange is with one foe
    ends: bool


class _Fight:
    """Fighters go by their places in the contest."""

    def __init__(self, contest: Contest, targeting: Targeting) -> None:
        self._contest = contest
        self._sides = contest.sides
        self._random = contest.generator.random
        self._picks_weakest = targeting == "weakest"
        self._blows = Blows(contest.rules, contest.generator, short_cuts=contest.short_cuts)
        self._memo = cache(lambda click: Memo(partial(_click, contest.rules, click), contest.generator))
        self._start, self._end = self._memo(START), self._memo(END)
        self._morale = Morale(contest)
        self._tying = cache(
            lambda actor, target: Memo(
                partial(tie, {ACTOR: str(actor), TARGET: str(target)}), contest.generator
            )
        )
        self._freeing = cache(
            lambda source: Memo(partial(free, contest.rules, str(source)), contest.generator)
        )
        self._has_ties = any(each.shape.sources for each in contest.fighters)
        self._turns: dict[Shape, _Turn] = {}
        self._enemies = {
            side: [place for place, own in enumerate(self._sides) if own != side] for side in self._sides
        }
        self._fighters: list[Fighter] = []
        self._foes: dict[str, list[int]] = {}  # of each side, who are still standing

    def play(self) -> tuple[Ending, int]:
        fighters = self._fighters = list(self._contest.fighters)
        self._foes = {
            side: [place for place in enemies if not fighters[place].out]
            for side, enemies in self._enemies.items()
        }
        initiative, random, foes = self._contest.initiative, self._random, self._foes.values()
        rounds = 0
        drawn: list[tuple[int, int]] = []
        while rounds < MAX_ROUNDS and all(foes):
            if not (rounds and initiative.is_kept):
                drawn = initiative.draw(
                    fighters, [p for p, each in enumerate(fighters) if not each.shape.gone]
                )
            rounds += 1
            order = {value + random(): place for value, place in drawn}
            for key in sorted(order, reverse=True):
                self._take_turn(order[key])
                if not all(foes):
                    break
        return tuple([fighter.end for fighter in fighters]), rounds

    def _take_turn(self, place: int) -> None:
        fighters, foes = self._fighters, self._foes[self._sides[place]]
        actor = fighters[place]
        starts, actions, ends = self._turns.get(actor.shape) or self._plan(place)
        if starts:
            self._play(self._start, [place])
            _, actions, ends = self._turns.get(fighters[place].shape) or self._plan(place)
        target = None
        for action in actions:
            if not foes or fighters[place].out:
                break
            if type(action) is not Exchange:
                self._act(action, place, foes)  # type: ignore[arg-type]
                continue
            if target is None or fighters[target].out:
                target = (
                    min(foes, key=self._strength)
                    if self._picks_weakest
                    else foes[int(self._random() * len(foes))]
                )
            was = fighters[target]
            striker, struck = action.draw(fighters[place], was)
            if striker is fighters[place] and struck.shape is was.shape:
                fighters[target] = struck
            else:
                self._become({place: striker, target: struck})
                self._tie((place, target))
        if fighters[place].shape is not actor.shape:
            ends = (self._turns.get(fighters[place].shape) or self._plan(place)).ends
        if ends:
            self._play(self._end, [place])

    def _plan(self, place: int) -> _Turn:
        fighter, turn = self._fighters[place], _Turn(False, [], False)
        if not fighter.shape.gone:
            foe = list(self._contest.tokens.values())[self._enemies[self._sides[place]][0]]
            actor = fighter.shape.token_with(fighter.numbers)
            clicks = [] if fighter.out else actions_for(self._contest.rules, actor, foe.but(conditions=()))
            turn = _Turn(
                self._start.only_value(fighter) != (unchanged,),
                [self._blows.exchange(each) if each.is_at_one_foe else each for each in clicks],
                self._end.only_value(fighter) != (unchanged,),
            )
        self._turns[fighter.shape] = turn
        return turn

    def _act(self, click: Click, place: int, foes: Sequence[int]) -> None:
        if click.action != "attack":
            return self._play(self._memo(click), [place])
        order = self._strength if self._picks_weakest else lambda foe: self._random()
        places = [place, *sorted(foes, key=order)[:_CAUGHT]]
        memo = self._memo(click)
        play = memo.run_at_random if click.is_wide else memo.draw
        self._change(places, play([self._fighters[each] for each in places]))
        return self._tie(places)

    def _tie(self, places: Sequence[int]) -> None:
        """After a click on the fighters in these places."""
        for place in places:
            if not self._fighters[place].shape.sources.isdisjoint((ACTOR, TARGET)):
                self._has_ties = True
                self._play(self._tying(*places[:2]), [place])

    def _play(self, memo: Memo[tuple[Transition, ...]], places: Sequence[int]) -> None:
        self._change(places, memo.draw([self._fighters[place] for place in places]))

    def _change(self, places: Sequence[int], changes: _Changes) -> None:
        pairs = zip(places, changes, strict=True)
        self._become({p: change(self._fighters[p]) for p, change in pairs if change is not unchanged})

    def _become(self, changed: Mapping[int, Fighter]) -> None:
        fighters = self._fighters
        losses: dict[str, int] = {}
        for place, fighter in changed.items():
            was, side = fighters[place], self._sides[place]
            fighters[place] = fighter
            if fighter.out != was.out:
                for other, foes in self._foes.items():
                    if other != side:
                        (foes.remove if fighter.out else foes.append)(place)
            if fighter.end.fallen and not was.end.fallen:
                losses[side] = losses.get(side, 0) + 1
            if self._has_ties and fighter.shape.gone:
                for tied in [
                    each for each, other in enumerate(fighters) if str(place) in other.shape.sources
                ]:
                    self._play(self._freeing(place), [tied])
        for side, newly_lost in losses.items():
            if checking := self._morale.who_checks(fighters, side, newly_lost):
                self._play(self._morale.memo, checking)

    def _strength(self, place: int) -> tuple[bool, int, float]:
        fighter = self._fighters[place]
        return fighter.shape.token.hp is None, fighter.hp, self._random()  # unrolled means unhurt


def _click(
    rules: RuleSet, click: Click, shapes: Sequence[Shape], before: Sequence[Token], dice: Dice
) -> tuple[Transition, ...]:
    tokens = dict(zip((ACTOR, TARGET, *(f"beside {n}" for n in range(_CAUGHT))), before, strict=False))
    return tuple(map(Shape.change, shapes, before, click.play(rules, tokens, dice).values()))
