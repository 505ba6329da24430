"""Plays a scenario's moves as clicks, and answers the questions that they raise."""

from collections.abc import Callable, Mapping
from itertools import count
from typing import Any

from pydantic import ValidationError

from ..campaign.click import ANSWER, CANCEL, Click
from ..errors import Refusal
from ..rules import Token
from ..vtt.adapter import Adapter, Setting
from ..vtt.protocol import Card, Failure, Reply
from ..vtt.standin import StandIn
from ..vtt.standin_tokens import place, tokens_on
from .route import Answerer, Move, Played

GM = "GM"

Say = Callable[[Click], Reply]


class TableRoute:
    """Clicks as the GM would, on any table: `say` takes a click to the bridge and obeys it."""

    def __init__(
        self, table: StandIn, say: Say, adapter: Adapter, setting: Setting, tokens: Mapping[str, Token]
    ) -> None:
        self._table = table
        self._say = say
        self._adapter = adapter
        self._setting = setting
        self._addresses = {id: place(table, token, adapter, setting) for id, token in tokens.items()}
        self._numbers = count(1)

    def play(self, move: Move, answer: Answerer) -> Played:
        card = self._click(
            action=move.action,
            actor=self._addresses[move.actor] if move.actor else "",
            actors=[self._addresses[id] for id in move.actors],
            targets=[self._addresses[id] for id in move.targets],
            options=dict(move.options),
            company=list(self._addresses.values()),
            near=[self._addresses[id] for id in move.near],
            dice="; ".join(f"{purpose} {' '.join(map(str, faces))}" for purpose, faces in move.dice.items()),
        )
        while card and card.kind == "question":
            card = self._answer(card, answer(card.topic, card.default))
        if card is None or card.kind == "notice":
            return Played((), {})
        if card.kind == "refusal":
            raise Refusal(card.lines[-1])
        rolled: dict[str, list[int]] = {}
        for roll in card.rolls:
            rolled.setdefault(roll.purpose, []).extend(roll.faces)
        return Played(card.lines, rolled)

    def tokens(self, *ids: str) -> Mapping[str, Token]:
        addresses = {id: self._addresses[id] for id in ids or self._addresses}
        tokens = tokens_on(self._table, addresses.values(), self._adapter, self._setting)
        return {id: tokens[address] for id, address in addresses.items()}

    def _answer(self, question: Card, choice: str) -> Card | None:
        card = self._click(action=ANSWER, options={"question": question.question, "choice": choice})
        if card and card.kind == "refusal":  # if that is of the answer, the question is still open
            self._click(action=CANCEL, options={"question": question.question})
        return card

    def _click(self, **details: Any) -> Card | None:
        """The card that it led to, if any."""
        posted = len(self._table.chat)
        try:
            click = Click(id=f"click-{next(self._numbers)}", user=GM, gm=True, **details)
        except ValidationError as error:
            raise Refusal(f"No VTT could send that step: {error.errors()[0]['msg']}.") from None
        succeeded(self._say(click))
        return list(self._table.chat.values())[-1] if len(self._table.chat) > posted else None


def succeeded(reply: Reply) -> Reply:
    if isinstance(reply, Failure):
        raise Refusal(reply.text)
    return reply
