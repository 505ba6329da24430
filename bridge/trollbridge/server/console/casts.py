"""The ready-made tokens for the practice table and the odds."""

from collections.abc import Mapping
from contextlib import suppress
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


class Casts:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._last_good: dict[str, str] = {}  # by rule set, for while its file is broken

    def of(self, ruleset: str) -> dict[str, Cast]:
        """Those of the rule set, or else of its nearest parent that has any."""
        shipped = {path.stem for path in FOLDER.iterdir()}
        with suppress(Refusal):
            self._last_good[ruleset] = next(
                (id for id in self._library.lineage(ruleset) if id in shipped), PLAINEST
            )
        return _casts(self._last_good.get(ruleset, PLAINEST))

    def one(self, ruleset: str, id: str) -> tuple[str, Cast]:
        """With no id, the first."""
        casts = self.of(ruleset)
        id = id or next(iter(casts))
        if id not in casts:
            raise Refusal(f'That rule set has no fight called "{id[:40]}". Choose from: {", ".join(casts)}.')
        return id, casts[id]


@cache
def _casts(ruleset: str) -> dict[str, Cast]:
    path = FOLDER / f"{ruleset}.toml"
    return {id: validated(Cast, cast, path, id) for id, cast in read_toml(path).items()}
