"""How fights ended, whether they were solved or sampled."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from math import sqrt
from time import monotonic

from .fighters import Shape

MAX_ROUNDS = 10_000  # a sampled fight that goes on for longer is counted as endless
WANTED_MARGIN = 0.005
_MIN_SAMPLES = 2_000  # so that rare wounds show, however one-sided the fight
_Z = 1.96  # for 95% confidence
_BATCH_SECONDS = 0.1

Ending = tuple[Shape, ...]
"""Each fighter as it was left."""

Progress = Callable[[float], None]
"""Is told the share of the work that is done. To cancel, it raises."""


@dataclass
class Tally:
    """The weights are chances if it is exact, and otherwise counts of the `samples`."""

    endings: defaultdict[Ending, float] = field(default_factory=lambda: defaultdict(float))
    rounds: float = 0
    samples: int = 0


def margin(share: float, samples: int) -> float:
    """How far the far end of Wilson's 95% interval lies from the share."""
    pull = _Z * _Z / samples
    half_width = sqrt(pull * share * (1 - share) + pull * pull / 4)
    return (half_width + pull * abs(0.5 - share)) / (1 + pull)


def sample(
    play: Callable[[], tuple[Ending, int]],
    wins: Callable[[Tally], Iterable[float]],
    *,
    seconds: float,
    samples: int | None,
    progress: Progress | None,
) -> Tally:
    """Plays `samples` fights, or else until the wins are known to the wanted margin or time is up."""
    tally = Tally()
    started = monotonic()
    wanted = samples or _MIN_SAMPLES
    while True:
        pause = monotonic() + _BATCH_SECONDS
        while tally.samples < wanted and monotonic() < pause:
            ending, rounds = play()
            tally.endings[ending] += 1
            tally.rounds += rounds
            tally.samples += 1
        done = tally.samples / wanted
        if samples is None:
            # The count is raised only once it is met, so that a seed gives the same odds on any machine.
            needed = max(_samples_needed(share) for share in wins(tally))
            wanted = max(wanted, needed) if tally.samples == wanted else wanted
            done = max(tally.samples / max(wanted, needed), (monotonic() - started) / seconds)
        if done >= 1:
            return tally
        if progress:
            progress(done)


def _samples_needed(share: float) -> int:
    samples = _MIN_SAMPLES
    while margin(share, samples) > WANTED_MARGIN:
        samples += _MIN_SAMPLES
    return samples
