"""The ready-made tokens for the practice table and the odds."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from ...errors import Refusal
from ...rules import Token
from ...rules.model import Model
from ...rulesets import Library
from ...rulesets.files import read_toml, validated

FOLDER = Path(__file__).parent / "fights"
PLAINEST = "common"


class Cast(Model):
    """No token names an AC or a save, so that each is right under a GM's changes to its rule set."""

    title: str
    tokens: Mapping[str, Token]


def casts_for(library: Library, ruleset: str) -> dict[str, Cast]:
    """Those of the rule set, or else of its nearest parent that has any."""
    shipped = {path.stem for path in FOLDER.iterdir()}
    return _casts(next((id for id in library.lineage(ruleset) if id in shipped), PLAINEST))


def cast_of(library: Library, ruleset: str, id: str) -> tuple[str, Cast]:
    """With no id, the first."""
    casts = casts_for(library, ruleset)
    id = id or next(iter(casts))
    if id not in casts:
        raise Refusal(f'That rule set has no fight called "{id[:40]}". Choose from: {", ".join(casts)}.')
    return id, casts[id]


@cache
def _casts(ruleset: str) -> dict[str, Cast]:
    path = FOLDER / f"{ruleset}.toml"
    return {id: validated(Cast, cast, path, id) for id, cast in read_toml(path).items()}
