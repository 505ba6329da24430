"""Times things in turn, so that whatever else the machine is doing falls on all of them alike."""

from collections.abc import Callable
from statistics import median
from time import perf_counter
from typing import NamedTuple

NO_SLOWER = 1.1  # a tenth is allowed for noise

Trial = Callable[[], float]
"""Does something once, and gives the seconds that it took."""


class Row(NamedTuple):
    what: str
    ours: str
    baseline: str = ""
    figure: str = ""
    target: str = ""
    holds: bool | None = None


def timed(work: Callable[[], object], times: int = 1, clock: Callable[[], float] = perf_counter) -> Trial:
    def trial() -> float:
        started = clock()
        for _ in range(times):
            work()
        return (clock() - started) / times

    return trial


def medians(rounds: int, *trials: Trial) -> list[float]:
    """After one round to warm up."""
    seconds = [[trial() for trial in trials] for _ in range(rounds + 1)][1:]
    return [median(column) for column in zip(*seconds, strict=True)]


def in_words(seconds: float) -> str:
    unit, size = ("s", 1) if seconds >= 1 else ("ms", 1e-3) if seconds >= 1e-3 else ("µs", 1e-6)
    return f"{seconds / size:.3g} {unit}"


def at_most(times: float, what: str, ours: float, name: str, theirs: float) -> Row:
    ratio = ours / theirs
    return Row(
        what, in_words(ours), f"{name} {in_words(theirs)}", f"{ratio:.2f}x", f"≤ {times}x", ratio <= times
    )


def faster(times: float, what: str, ours: float, name: str, theirs: float) -> Row:
    ratio = theirs / ours
    baseline = f"{name} {in_words(theirs)}"
    return Row(what, in_words(ours), baseline, f"{ratio:.1f}x faster", f"≥ {times}x", ratio >= times)


def under(limit: float, what: str, ours: float, baseline: str = "") -> Row:
    return Row(what, in_words(ours), baseline, target=f"< {in_words(limit)}", holds=ours < limit)
