"""The duel calculator's calls."""

from functools import partial

from ... import odds
from ...campaign.click import Message, Name, Options
from ...dice import system_draw
from ...errors import Refusal, TrollbridgeError
from ...odds import Progress
from ...rules import LiveDice, Request, RuleSet, Token, resolve
from ...rules.actions.set_up import SET_UP
from ...rules.engine.state import side_of
from ...vtt.adapter import Json
from ...vtt.protocol.forms import forms_of
from ..bridge import Bridge
from .casts import Casts
from .charts import duel_chart
from .choices import OfRules
from .figures import figure_of
from .workers import Job


class Duellist(Message):
    token: Name = ""  # blank is the first of a side
    changes: Options = {}  # as Set up token takes them


class OfDuel(OfRules):
    first: Duellist = Duellist()
    second: Duellist = Duellist()
    fight_on: bool = False


class Duels:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._casts = Casts(bridge.library)

    def look(self, asked: OfDuel) -> Json:
        view = asked.view(self._bridge.library)
        try:
            rules = asked.rules(self._bridge.library)
        except TrollbridgeError:  # the view says why
            return view
        set_up = next((form.options for form in forms_of(rules) if form.id == SET_UP.id), ())
        pair = {
            corner: {
                "token": key,
                "changes": getattr(asked, corner).changes,
                "figure": figure_of(rules, token),
            }
            for corner, (key, token) in self._pair(asked).items()
        }
        tokens = [{"value": key, "label": token.name} for key, token in self._tokens(asked).items()]
        return view | pair | {"fight_on": asked.fight_on, "all_tokens": tokens, "set_up": set_up}

    def calculate(self, asked: OfDuel) -> Job:
        tokens = {corner: token for corner, (_, token) in self._pair(asked).items()}
        library = self._bridge.library
        return partial(_duel, asked.rules(library), tokens, asked.fight_on, asked.problem(library))

    def _tokens(self, asked: OfDuel) -> dict[str, Token]:
        casts = self._casts.of(asked.ruleset)
        return {f"{id}/{key}": token for id, cast in casts.items() for key, token in cast.tokens.items()}

    def _pair(self, asked: OfDuel) -> dict[str, tuple[str, Token]]:
        """By corner: which token it is, and that token as adjusted."""
        rules, tokens = asked.rules(self._bridge.library), self._tokens(asked)
        pair: dict[str, tuple[str, Token]] = {}
        for corner, duellist, side in (("first", asked.first, "party"), ("second", asked.second, "foes")):
            key = duellist.token or next(key for key, token in tokens.items() if side_of(token) == side)
            if key not in tokens:
                raise Refusal("That fighter is not in this rule set. Choose another.")
            token = _adjusted(rules, tokens[key], duellist.changes).but(side=side)
            is_twin = any(key == other for other, _ in pair.values())
            pair[corner] = key, token.but(name=f"{token.name}’s twin") if is_twin else token
        return pair


def _adjusted(rules: RuleSet, token: Token, changes: Options) -> Token:
    if not changes:
        return token
    result = resolve(rules, Request(SET_UP.id, {"it": token}, None, ("it",), changes), LiveDice(system_draw))
    return result.after.get("it", token)


def _duel(rules: RuleSet, tokens: dict[str, Token], fight_on: bool, problem: str, progress: Progress) -> Json:
    return duel_chart(odds.duel(rules, tokens, fight_on=fight_on, progress=progress)) | {"problem": problem}
