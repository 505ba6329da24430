"""Odds, from the very rule code that runs in play: exact where that is affordable, and otherwise sampled."""

from .contest import SECONDS, Settings
from .duels import duel
from .fights import MAX_FIGHTERS, TARGETING, Targeting, fight
from .reports import FightOdds, Prospects, RollOdds, TableOdds
from .restating import restated
from .rolls import roll
from .tables import table, typical_token
from .tally import Progress
from .wording import LABELS, RISKS_EXPLAINED, chance_in_words, left_to_gm, method_in_words, outcomes_in

__all__ = [
    "LABELS",
    "MAX_FIGHTERS",
    "RISKS_EXPLAINED",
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
    "left_to_gm",
    "method_in_words",
    "outcomes_in",
    "restated",
    "roll",
    "table",
    "typical_token",
]
