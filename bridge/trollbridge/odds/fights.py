"""Sides trade plain attacks until only one is left. It has too many positions to solve."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, Unpack

from ..errors import Refusal
from ..rules import RuleSet, Token
from ..rules.engine import state
from .contest import Contest, Settings
from .reports import FightOdds
from .tally import MAX_ROUNDS, Ending

MAX_FIGHTERS = 100  # past this, too few fights are played in the time to say anything

Targeting = Literal["random", "weakest"]
TARGETING: Mapping[Targeting, str] = {
    "random": "Each blow goes at a foe picked at random.",
    "weakest": "Each blow goes at the foe with the fewest hit points.",
}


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
    contest = Contest(rules, tokens, sides, settings)
    tally = contest.sample(lambda: _Fight(contest, targeting).play())
    return contest.report(tally, TARGETING[targeting])


class _Fight:
    """Fighters go by their places in the contest."""

    def __init__(self, contest: Contest, targeting: Targeting) -> None:
        self._contest = contest
        self._random = contest.generator.random
        self._fighters = list(contest.fighters)
        self._pick: Callable[[Sequence[int]], int] = self._weakest if targeting == "weakest" else self._anyone
        self._standing: list[int] = []
        self._foes: dict[str, list[int]] = {}  # of each side
        self._take_stock()

    def play(self) -> tuple[Ending, int]:
        rounds = 0
        ranks: dict[int, int] = {}
        while rounds < MAX_ROUNDS and all(self._foes.values()):
            if not (ranks and self._contest.initiative.is_kept):
                drawn = self._contest.initiative.draw([self._fighters[p] for p in self._standing])
                ranks = dict(zip(self._standing, drawn, strict=True))
            rounds += 1
            for _, actor in sorted([(ranks[place] + self._random(), place) for place in self._standing]):
                self._take_turn(actor)
        return tuple([fighter.shape for fighter in self._fighters]), rounds

    def _take_turn(self, actor: int) -> None:
        fighters, foes = self._fighters, self._foes[self._contest.sides[actor]]
        if foes and not fighters[actor].out:
            target = self._pick(foes)
            fighters[actor], fighters[target] = self._contest.turns.draw(fighters[actor], fighters[target])
            if fighters[actor].out or fighters[target].out:
                self._take_stock()

    def _take_stock(self) -> None:
        sides = self._contest.sides
        self._standing = [place for place, fighter in enumerate(self._fighters) if not fighter.out]
        self._foes = {
            side: [place for place in self._standing if sides[place] != side] for side in set(sides)
        }

    def _anyone(self, foes: Sequence[int]) -> int:
        return foes[int(self._random() * len(foes))]

    def _weakest(self, foes: Sequence[int]) -> int:
        def strength(place: int) -> tuple[bool, int, float]:
            fighter = self._fighters[place]
            return fighter.shape.token.hp is None, fighter.hp, self._random()  # unrolled means unhurt

        return min(foes, key=strength)
