"""A table with no VTT. Its buttons go through the same conversation as a macro's, on tokens of its own."""

import secrets
from collections.abc import Callable, Iterable
from typing import Any

from ...campaign.click import UNDO, Click
from ...dice import Draw
from ...errors import Refusal
from ...rules import RuleSet, Token
from ...rules.engine import state
from ...vtt.adapter import Json
from ...vtt.local import ADAPTER, LocalTable
from ...vtt.protocol import Apply, Conflict, Done, Failure
from ...vtt.protocol.forms import choices_of, forms_of
from ...vtt.standin_tokens import place, tokens_on
from .chat import Chat
from .figures import figure_of
from .tracker import Step, Tracker

PLAYER = "Player"  # who owns the party


class PracticeTable(LocalTable):
    """It plays the VTT's part: it holds the tokens and the chat, and steps the tracker."""

    def __init__(self, rules: Callable[[], RuleSet], tokens: Iterable[Token], draw: Draw) -> None:
        super().__init__(rules, draw)
        self._shown = Chat()
        self._tracker = Tracker()
        self._steps: list[Step] = []
        self._is_rewinding = False
        self._unsettled: dict[str, Click] = {}  # those whose result may yet move the tracker
        for token in tokens:
            address = place(self, token, ADAPTER, self.setting())
            if state.side_of(token) == "party":
                self.edit(address, owners=(PLAYER,))
        self._click(action="initiative")
        self._start_turn()
        self._steps.clear()

    def press(self, action: str, *, as_player: bool = False, **details: Any) -> str:
        """Gives the reason if it is refused."""
        if action == UNDO and not as_player and self._rewind(str(details["options"].get("result", ""))):
            return ""
        turn = self._tracker.whose_turn(self.tokens())
        click = self._click(action=action, as_player=as_player, **details)
        if not self._takes_turn(action) or click.actor == turn:
            self._unsettled[click.id] = click
        self._follow_results()
        card = self.chat.get(click.id)
        return " ".join(card.lines[1:]) if card and card.kind == "refusal" else ""

    def next_turn(self) -> None:
        if self.conversation.queue.questions():
            raise Refusal("A question is waiting. Answer or cancel it first.")
        if self._tracker.is_ended:
            raise Refusal("The fight has ended. Roll Initiative to start another.")
        self._steps.append(Step("", self._tracker))
        self._end_turn(self._tracker.whose_turn(self.tokens()))
        self._start_turn()

    def apply(self, apply: Apply) -> Done | Conflict:
        self._shown.take(apply.but(cards=()) if self._is_rewinding else apply)
        return super().apply(apply)

    def tokens(self) -> dict[str, Token]:
        return tokens_on(self, self.sheets, ADAPTER, self.setting())

    def view(self) -> Json:
        rules, tokens = self.rules(), self.tokens()
        figures = [
            figure_of(rules, token)
            | {
                "address": address,
                "can_act": not state.condition_with(token, "no-action"),
                "is_out": _is_out(token),
                "remedy": self._remedy(token),
                "choices": choices_of(rules, token),
            }
            for address, token in tokens.items()
        ]
        return {
            "round": self._tracker.round,
            "turn": self._tracker.whose_turn(tokens),
            "is_ended": self._tracker.is_ended,
            "tokens": figures,
            "cards": self._shown.view(),
        }

    def _takes_turn(self, action: str) -> bool:
        return any(form.id == action and form.takes_turn for form in forms_of(self.rules()))

    def _remedy(self, token: Token) -> str:
        """An action by which the token spends its turn to end a condition of its own, such as standing up."""
        endings = (ending for condition in token.conditions for ending in condition.until)
        return next(filter(self._takes_turn, endings), "")

    def _follow_results(self) -> None:
        """A result may come long after its click, once a question has been answered."""
        if self.conversation.queue.questions():
            return
        clicks, self._unsettled = self._unsettled.values(), {}
        for click in clicks:
            if not self._stands(click.id):
                continue
            is_on_everyone = set(click.targets or self.sheets) == set(self.sheets)
            if self._takes_turn(click.action):
                for actor in dict.fromkeys(click.acting):
                    self._end_turn(actor)
            elif click.action == "end-fight" and is_on_everyone:
                self._tracker = self._tracker._replace(is_ended=True)
            elif click.action == "initiative" and self._tracker.is_ended:
                self._tracker = Tracker(self._tracker.fight + 1)
        self._start_turn()

    def _end_turn(self, actor: str) -> None:
        if actor:
            self._click(action="end-turn", actor=actor, automatic=True)
            self._tracker = self._tracker._replace(had_turn=self._tracker.had_turn | {actor})

    def _start_turn(self) -> None:
        """And the round, if it is due. The bridge starts each turn once, however often it is told."""
        tokens, following = self.tokens(), Tracker(self._tracker.fight, self._tracker.round + 1)
        if not (self._tracker.is_ended or self._tracker.whose_turn(tokens)) and following.whose_turn(tokens):
            self._tracker = following
            self._click(action="initiative", options={"refresh": True}, automatic=True)
        if actor := self._tracker.whose_turn(self.tokens()):
            self._click(action="start-turn", actor=actor, automatic=True)

    def _rewind(self, result: str) -> bool:
        """Takes back the latest move with all that the tracker did after it, unless an older one is meant."""
        moves = [
            place
            for place, step in enumerate(self._steps)
            if not step.is_automatic and (not step.id or self._stands(step.id))
        ]
        if not moves or self.conversation.queue.questions() or result not in ("", self._steps[moves[-1]].id):
            return False
        kept, (move, *since) = self._steps[: moves[-1]], self._steps[moves[-1] :]
        for step in (*reversed(since), move):
            if self._stands(step.id):
                self._is_rewinding = step.is_automatic
                self._click(action=UNDO, options={"result": step.id})
        self._steps, self._tracker, self._is_rewinding = kept, move.before, False
        return True

    def _stands(self, id: str) -> bool:
        """Whether that click had a result, which can still be undone."""
        entry = self.conversation.journal.get(id)
        return entry is not None and entry.state == "done" and entry.undoable

    def _click(self, *, as_player: bool = False, **details: Any) -> Click:
        round = f"{self._tracker.fight}.{self._tracker.round}"
        click = Click(
            id=secrets.token_hex(8),
            user=PLAYER if as_player else "GM",
            gm=not as_player,
            company=tuple(self.sheets),
            round=round,
            **details,
        )
        self._steps.append(Step(click.id, self._tracker, click.automatic))
        reply = self.say(click)
        if isinstance(reply, Failure):
            raise Refusal(reply.text)
        return click


def _is_out(token: Token) -> bool:
    """Out of this fight, rather than merely stunned."""
    hindrance = state.condition_with(token, "no-action")
    return state.is_down(token) or state.has(token, "routed") or bool(hindrance and hindrance.fatal)
