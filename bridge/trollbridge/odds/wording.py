"""Odds in words, for the terminal and the console alike."""

from typing import Final

from .reports import Odds

LABELS: Final = {
    "dead": "Dead",
    "dying": "Dying",
    "maimed": "Maimed",
    "unconscious": "Unconscious",
    "fighting": "Still fighting",
    "lasting_wound": "A lasting wound",
    "draw": "Nobody is left",
    "endless": "It never ends",
}

_RARE = 0.001
_ROUNDING = 1e-11  # nearer than this to certainty is the solver's rounding


def chance_in_words(chance: float) -> str:
    """Such as "27.8%" or "1 in 83,000". What may happen is never 0%, and what may not is never 100%."""
    if chance <= 0 or chance >= 1 - _ROUNDING:
        return f"{max(chance, 0):.0%}"
    if chance < 1e-9:
        return "under 1 in a billion"
    if chance < _RARE:
        return f"1 in {float(f'{1 / chance:.2g}'):,.0f}"
    return "over 99.9%" if chance > 1 - _RARE else f"{chance:.1%}"


def method_in_words(odds: Odds) -> str:
    if odds["method"] == "exact":
        return "These odds are exact."
    return (
        f"Sampled {odds['samples']:,} times: good to {100 * odds['margin']:.2g} percentage points "
        "either way, with 95% confidence."
    )
