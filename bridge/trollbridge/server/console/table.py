"""A table with no VTT. Its buttons go through the same conversation as a macro's, on tokens of its own."""

import secrets
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from ...campaign.click import Click
from ...campaign.journal import Journal
from ...dice import Draw
from ...errors import Refusal
from ...rules import RuleSet, Token
from ...rules.engine import in_force
from ...vtt.adapter import Json, Setting
from ...vtt.clicks.conversation import Conversation
from ...vtt.clicks.exchange import Report
from ...vtt.plain import PlainAdapter, PlainTable
from ...vtt.protocol import Apply, Conflict, Done, Failure
from ...vtt.sheets.profile_files import Profiles
from ...vtt.standin_tokens import place, tokens_on
from .chat import Chat
from .figures import figure_of

TAKES_A_TURN = ("attack", "stand", "coup-de-grace")

_ADAPTER = PlainAdapter()
_SENT: TypeAdapter[Click | Report] = TypeAdapter(Click | Report)


class Tracker(NamedTuple):
    round: int = 1
    had_turn: frozenset[str] = frozenset()


class PracticeTable(PlainTable):
    """It plays the VTT's part: it holds the tokens and the chat, and steps the tracker."""

    def __init__(self, rules: Callable[[], RuleSet], tokens: Iterable[Token], draw: Draw) -> None:
        super().__init__()
        self.rules = rules
        self._profile = Profiles(None).get(_ADAPTER, _ADAPTER.profile_for({}))
        self._conversation = Conversation(_ADAPTER, Journal(), self._setting, draw)
        self._shown = Chat()
        self._tracker = Tracker()
        self._tracker_before: dict[str, Tracker] = {}  # by click, so that Undo turns it back too
        self._ends_turn = ""  # the click whose result will end this turn
        for token in tokens:
            place(self, token, _ADAPTER, self._setting())
        self._click(action="initiative")

    def close(self) -> None:
        self._conversation.journal.close()

    def press(self, action: str, actor: str = "", **details: Any) -> None:
        is_their_move = action in TAKES_A_TURN and actor == self._whose_turn(self.tokens())
        id = self._click(action=action, actor=actor, **details)
        if is_their_move:
            self._ends_turn = id
        if (card := self.chat.get(self._ends_turn)) and card.kind == "result":
            self.next_turn()

    def next_turn(self) -> None:
        if self._conversation.queue.questions():
            raise Refusal("A question is waiting. Answer or cancel it first.")
        self._ends_turn = ""
        if actor := self._whose_turn(self.tokens()):
            self._click(action="end-turn", actor=actor, automatic=True)
            self._tracker = self._tracker._replace(had_turn=self._tracker.had_turn | {actor})
        if not self._whose_turn(self.tokens()):
            tracker, self._tracker = self._tracker, Tracker(self._tracker.round + 1)
            id = self._click(action="initiative", options={"refresh": True}, automatic=True)
            self._tracker_before[id] = tracker

    def apply(self, apply: Apply) -> Done | Conflict:
        self._shown.take(apply)
        if apply.undone:  # newest first
            self._tracker = self._tracker_before[apply.undone[-1]]
        return super().apply(apply)

    def tokens(self) -> dict[str, Token]:
        return tokens_on(self, self.sheets, _ADAPTER, self._setting())

    def view(self) -> Json:
        rules, tokens = self.rules(), self.tokens()
        figures = [
            figure_of(rules, token)
            | {
                "address": address,
                "can_act": not in_force.wound_with(token, "no-action"),
                "is_out": _is_out(token),
            }
            for address, token in tokens.items()
        ]
        return {
            "round": self._tracker.round,
            "turn": self._whose_turn(tokens),
            "tokens": figures,
            "cards": self._shown.view(),
        }

    def _whose_turn(self, tokens: dict[str, Token]) -> str:
        waiting = [
            address
            for address, token in tokens.items()
            if address not in self._tracker.had_turn and not in_force.is_dead(token)
        ]
        return max(waiting, key=lambda address: tokens[address].initiative or 0, default="")

    def _click(self, **details: Any) -> str:
        id, company, round = secrets.token_hex(8), tuple(self.sheets), str(self._tracker.round)
        self._tracker_before[id] = self._tracker
        reply = self.converse(
            self._send, Click(id=id, user="GM", gm=True, company=company, round=round, **details)
        )
        if isinstance(reply, Failure):
            raise Refusal(reply.text)
        return id

    def _send(self, message: Json) -> Json:
        return self._conversation.handle("console", _SENT.validate_python(message)).model_dump(mode="json")

    def _setting(self) -> Setting:
        return Setting(self.rules(), self._profile, {})


def _is_out(token: Token) -> bool:
    """Out of this fight, rather than merely stunned."""
    hindrance = in_force.wound_with(token, "no-action")
    return in_force.is_down(token) or in_force.has(token, "routed") or bool(hindrance and hindrance.fatal)
