"""How fights ended, whether they were solved or sampled."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from math import sqrt
from time import monotonic

from .fighters import End

MAX_ROUNDS = 10_000  # a sampled fight that goes on for longer is counted as endless
WANTED_MARGIN = 0.005
_MIN_SAMPLES = 2_000  # so that rare wounds show, however one-sided the fight
_Z = 1.96  # for 95% confidence
_BATCH_SECONDS = 0.1

Ending = tuple[End, ...]
"""Each fighter as it was left."""

Progress = Callable[[float], None]
"""Is told the share of the work that is done. To cancel, it raises."""


class Tally:
    """The weights are chances if it is exact, and otherwise counts of the `samples`."""

    def __init__(self, sides: Sequence[str]) -> None:
        self.endings: defaultdict[Ending, float] = defaultdict(float)  # those not yet counted up
        self.rounds: float = 0
        self.samples = 0
        self.wins = dict.fromkeys(sides, 0.0)  # it is the last side standing
        self.draw = 0.0  # none is
        self.endless = 0.0  # several stay so
        self.ends: list[defaultdict[End, float]] = [defaultdict(float) for _ in sides]
        self.risks = {side: dict.fromkeys(("death", "maiming", "everyone"), 0.0) for side in sides}
        self._sides = sides

    def count_up(self) -> None:
        for ending, weight in self.endings.items():
            by_side: dict[str, set[End]] = {side: set() for side in self.wins}
            for side, ends, end in zip(self._sides, self.ends, ending, strict=True):
                ends[end] += weight
                by_side[side].add(end)
            standing = [side for side, ends in by_side.items() if not all(end.out for end in ends)]
            if len(standing) == 1:
                self.wins[standing[0]] += weight
            elif standing:
                self.endless += weight
            else:
                self.draw += weight
            for side, own in by_side.items():
                for risk in _befallen(frozenset(own)):
                    self.risks[side][risk] += weight
        self.endings.clear()


@cache
def _befallen(ends: frozenset[End]) -> list[str]:
    outcomes, is_beaten = {end.fate.outcome for end in ends}, all(end.out for end in ends)
    all_lost = is_beaten and all(end.fallen or end.fate.outcome == "dying" for end in ends)
    risks = {
        "death": "dead" in outcomes or ("dying" in outcomes and is_beaten) or all_lost,
        "maiming": any(end.fate.maimed for end in ends),
        "everyone": all_lost,
    }
    return [risk for risk, has_come in risks.items() if has_come]


def margin(share: float, samples: int) -> float:
    """How far the far end of Wilson's 95% interval lies from the share."""
    pull = _Z * _Z / samples
    half_width = sqrt(pull * share * (1 - share) + pull * pull / 4)
    return (half_width + pull * abs(0.5 - share)) / (1 + pull)


def sample(
    play: Callable[[], tuple[Ending, int]], tally: Tally, seconds: float, samples: int | None
) -> Iterator[float]:
    """Plays `samples` fights, or else until the wins are known to the wanted margin or time is up.

    Now and then it gives the share of the work that is done.
    """
    started = monotonic()
    wanted = samples or _MIN_SAMPLES
    while True:
        pause = monotonic() + _BATCH_SECONDS
        while tally.samples < wanted and (monotonic() < pause or not tally.samples):
            ending, rounds = play()
            tally.endings[ending] += 1
            tally.rounds += rounds
            tally.samples += 1
        tally.count_up()
        done = tally.samples / wanted
        if samples is None:
            # The count is raised only once it is met, so that a seed gives the same odds on any machine.
            needed = max(_samples_needed(wins / tally.samples) for wins in tally.wins.values())
            wanted = max(wanted, needed) if tally.samples == wanted else wanted
            done = max(tally.samples / max(wanted, needed), (monotonic() - started) / seconds)
        if done >= 1:
            return
        yield done


def _samples_needed(share: float) -> int:
    samples = _MIN_SAMPLES
    while margin(share, samples) > WANTED_MARGIN:
        samples += _MIN_SAMPLES
    return samples
