"""Odds, from the very rule code that runs in play: exact where that is affordable, and otherwise sampled."""

from .contest import SECONDS, Settings
from .duels import duel
from .fights import TARGETING, Targeting, fight
from .reports import FightOdds, Prospects, RollOdds, TableOdds
from .rolls import roll
from .tables import table, typical_token
from .tally import Progress
from .wording import LABELS, chance_in_words, method_in_words

__all__ = [
    "LABELS",
    "SECONDS",
    "TARGETING",
    "FightOdds",
    "Progress",
    "Prospects",
    "RollOdds",
    "Settings",
    "TableOdds",
    "Targeting",
    "chance_in_words",
    "duel",
    "fight",
    "method_in_words",
    "roll",
    "table",
    "typical_token",
]
