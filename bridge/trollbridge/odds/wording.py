"""Odds in words, for the terminal and the console alike."""

from typing import Final, cast

from ..rules import Token
from .reports import Odds, Prospects

LABELS: Final = {
    "dead": "Dead",
    "dying": "Dying",
    "maimed": "Maimed",
    "unconscious": "Unconscious",
    "fighting": "Still fighting",
    "fled": "Fled",
    "lasting_wound": "A lasting wound",
    "draw": "Nobody is left",
    "endless": "It never ends",
    "victory": "Victory",
    "death": "A death",
    "maiming": "A maiming",
    "everyone": "Losing everyone",
}

RISKS_EXPLAINED: Final = (
    "Losing everyone means that all are dead, dying or helpless. "
    "That counts as a death, and so does being left dying in a fight that is lost."
)

_RARE = 0.001
_ROUNDING = 1e-11  # nearer than this to certainty is the solver's rounding


def outcomes_in(prospects: Prospects) -> dict[str, float]:
    """With those who fled, if any, set apart from those who are still fighting."""
    outcomes = dict[str, float](prospects["outcomes"].items())
    if fled := cast(float, prospects.get("fled", 0)):
        outcomes |= {"fighting": max(outcomes["fighting"] - fled, 0), "fled": fled}
    return outcomes


def left_to_gm(token: Token) -> list[str]:
    """What its stat block says that no rule plays, so that the odds cannot count it."""
    attacks = [f"{each.name}: {each.note}" for routine in token.attacks for each in routine if each.note]
    return list(dict.fromkeys((*token.notes, *attacks)))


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
