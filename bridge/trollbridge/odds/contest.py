"""What a duel and a fight share: who is in it, how it is sampled, and how it is reported."""

from collections.abc import Callable, Mapping, Sequence
from itertools import permutations
from random import Random
from typing import TypedDict

from ..dice import seeded_draw
from ..rules import RuleSet, Token
from ..rules.engine import state
from .answerers import RandomDice
from .fighters import Career
from .initiative import Initiative
from .reports import FightOdds, precision, prospects
from .tally import Ending, Progress, Tally, sample
from .ties import freed, retied
from .turns import check_attack
from .wording import left_to_gm
from .wounds import Overlooked

SECONDS = 10.0

_POLICY = (
    "Each turn is the fighter's first routine or its weapon, or a breath or the like whenever that is ready.",
    "Whoever is knocked down stands up instead.",
    "A shield is splintered only to stop a blow that would fell its bearer.",
    "A tie in initiative is tossed for each round. Nobody casts a spell, drinks a potion or is given aid.",
)
_YIELDS = "Whoever is dead, dying, maimed or unconscious is out."
_FIGHTS_ON = "The maimed and the dying fight on for as long as they can act."


class Settings(TypedDict, total=False):
    fight_on: bool  # the maimed and the dying do not give up
    samples: int | None  # play this many, even where exact odds could be had
    seconds: float  # the most to spend on sampling, unless `samples` is given
    seed: int | None
    progress: Progress | None
    so_far: Callable[[float, FightOdds], None] | None  # is told that share too, with the odds as they stand


class Contest:
    def __init__(
        self,
        rules: RuleSet,
        tokens: Mapping[str, Token],
        sides: Mapping[str, str],
        settings: Settings,
        *,
        short_cuts: bool,
    ) -> None:
        self.rules = rules
        self.tokens = tokens = _as_they_stand(rules, tokens)
        self.settings = settings
        self.short_cuts = short_cuts
        self.sides = [sides[id] for id in tokens]
        self.generator = Random(settings.get("seed"))
        self.initiative = Initiative(rules, tokens, self.sides, self.generator)
        notes = {f"{each.name}: {'; '.join(left)}" for each in tokens.values() if (left := left_to_gm(each))}
        self._not_counted = [f"Not counted for {note}." for note in sorted(notes)]
        self._fight_on = settings.get("fight_on", False)

        # Tokens that differ only in name share one career, and with it everything learnt about their turns.
        masters = {token.master.casefold() for token in tokens.values() if token.master}
        kinds = {
            id: (sides[id], token.but(name=token.name * (token.name.casefold() in masters)))
            for id, token in tokens.items()
        }
        examples = {kinds[id]: token for id, token in tokens.items()}
        for ((side, _), actor), ((other_side, _), target) in permutations(examples.items(), 2):
            if side != other_side:
                check_attack(rules, actor, target)
        careers = {
            kind: Career(rules, token, fight_on=self._fight_on, alone=len(tokens) == 2, short_cuts=short_cuts)
            for kind, token in examples.items()
        }
        self.fighters = tuple(careers[kind].first for kind in kinds.values())

    def sample(self, play: Callable[[], tuple[Ending, int]], policy: Sequence[str] = ()) -> FightOdds:
        progress, so_far = self.settings.get("progress"), self.settings.get("so_far")
        tally = Tally(self.sides)
        for share in sample(play, tally, self.settings.get("seconds", SECONDS), self.settings.get("samples")):
            if progress:
                progress(share)
            if so_far:
                so_far(share, self.report(tally, policy))
        return self.report(tally, policy)

    def report(self, tally: Tally, policy: Sequence[str] = ()) -> FightOdds:
        tally.count_up()
        whole = tally.samples or 1
        wins = {side: weight / whole for side, weight in tally.wins.items()}
        return {
            **precision(tally.samples, wins.values()),
            "wins": wins,
            "draw": tally.draw / whole,
            "endless": tally.endless / whole,
            "rounds": None if tally.endless else tally.rounds / whole,
            "risks": {
                side: {risk: weight / whole for risk, weight in risks.items()}
                for side, risks in tally.risks.items()
            },
            "fighters": {
                id: {
                    "name": token.name,
                    **prospects((end.fate, weight / whole) for end, weight in ends.items()),
                    "fled": sum(weight for end, weight in ends.items() if end.fate.fled) / whole,
                }
                for ends, (id, token) in zip(tally.ends, self.tokens.items(), strict=True)
            },
            "policy": [_FIGHTS_ON if self._fight_on else _YIELDS, *policy, *_POLICY, *self._not_counted],
        }


def _as_they_stand(rules: RuleSet, tokens: Mapping[str, Token]) -> dict[str, Token]:
    """Off the tracker, and tied only to those who are in the contest, by their places."""
    places = {id: str(place) for place, (id, token) in enumerate(tokens.items()) if not state.is_dead(token)}
    standing = {}
    for id, token in tokens.items():
        gone = [each.source for each in token.conditions if each.source and each.source not in places]
        free = freed(rules, token, gone, RandomDice(seeded_draw(0))) if gone else token
        standing[id] = retied(free, places).but(initiative=None, band=(), follows=False, acted=None)
    return standing


def settle(
    work: Callable[[Contest], FightOdds],
    rules: RuleSet,
    tokens: Mapping[str, Token],
    sides: Mapping[str, str],
    settings: Settings,
) -> FightOdds:
    """With the short cuts of `wounds` and `blows`, unless the rules turn out to need what they leave out."""
    try:
        return work(Contest(rules, tokens, sides, settings, short_cuts=True))
    except Overlooked:
        return work(Contest(rules, tokens, sides, settings, short_cuts=False))
