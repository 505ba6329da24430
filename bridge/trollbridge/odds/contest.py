"""What a duel and a fight share: who is in it, how it is sampled, and how it is reported."""

from collections.abc import Callable, Mapping
from itertools import permutations
from random import Random
from typing import TypedDict

from ..rules import RuleSet, Token
from .fighters import Career
from .initiative import Initiative
from .reports import FightOdds, precision, prospects
from .tally import Ending, Progress, Tally, sample
from .turns import Turns, check_attack

SECONDS = 10.0

_POLICY = (
    "Each turn is one plain attack; whoever is knocked down stands up instead.",
    "A shield is splintered only to stop a blow that would fell its bearer.",
    "A tie in initiative is tossed for each round. Nobody flees, casts a spell or is given aid.",
)
_YIELDS = "Whoever is dead, dying, maimed or unconscious is out."
_FIGHTS_ON = "The maimed and the dying fight on for as long as they can act."


class Settings(TypedDict, total=False):
    fight_on: bool  # the maimed and the dying do not give up
    samples: int | None  # play this many, even where exact odds could be had
    seconds: float  # the most to spend on sampling, unless `samples` is given
    seed: int | None
    progress: Progress | None


class Contest:
    def __init__(
        self, rules: RuleSet, tokens: Mapping[str, Token], sides: Mapping[str, str], settings: Settings
    ) -> None:
        self._tokens = tokens
        self._settings = settings
        self._fight_on = settings.get("fight_on", False)
        self.sides = [sides[id] for id in tokens]
        self.generator = Random(settings.get("seed"))
        self.turns = Turns(rules, self.generator)
        self.initiative = Initiative(rules, next(iter(tokens.values())), self.generator)

        # Tokens that differ only in name share one career, and with it everything learnt about their turns.
        kinds = {id: (sides[id], token.but(name="", initiative=None)) for id, token in tokens.items()}
        examples = {kinds[id]: token.but(initiative=None) for id, token in tokens.items()}
        for ((side, _), actor), ((other_side, _), target) in permutations(examples.items(), 2):
            if side != other_side:
                check_attack(rules, actor, target)
        careers = {kind: Career(token, fight_on=self._fight_on) for kind, token in examples.items()}
        self.fighters = tuple(careers[kind].first for kind in kinds.values())

    def sample(self, play: Callable[[], tuple[Ending, int]]) -> Tally:
        return sample(
            play,
            lambda tally: self._results(tally)[0].values(),
            seconds=self._settings.get("seconds", SECONDS),
            samples=self._settings.get("samples"),
            progress=self._settings.get("progress"),
        )

    def report(self, tally: Tally, *more_policy: str) -> FightOdds:
        wins, draw, endless = self._results(tally)
        whole = tally.samples or 1
        return {
            **precision(tally.samples, wins.values()),
            "wins": wins,
            "draw": draw,
            "endless": endless,
            "rounds": None if endless else tally.rounds / whole,
            "fighters": {
                id: {
                    "name": token.name,
                    **prospects((ending[place].fate, n / whole) for ending, n in tally.endings.items()),
                }
                for place, (id, token) in enumerate(self._tokens.items())
            },
            "policy": [_FIGHTS_ON if self._fight_on else _YIELDS, *more_policy, *_POLICY],
        }

    def _results(self, tally: Tally) -> tuple[dict[str, float], float, float]:
        """The chances that each side is the last one standing, that none is, and that several stay so."""
        wins = dict.fromkeys(self.sides, 0.0)
        draw = endless = 0.0
        for ending, weight in tally.endings.items():
            standing = {side for side, shape in zip(self.sides, ending, strict=True) if not shape.out}
            if len(standing) == 1:
                wins[standing.pop()] += weight
            elif standing:
                endless += weight
            else:
                draw += weight
        whole = tally.samples or 1
        return {side: weight / whole for side, weight in wins.items()}, draw / whole, endless / whole
