"""Plays a scenario through a real server, as a VTT's macros would, on tokens in that VTT's own shape."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import ValidationError

from ..campaign.click import ANSWER, CANCEL, Click, Message
from ..dice import seeded_draw
from ..errors import Refusal
from ..rules import Token
from ..rulesets import Library
from ..server import Bridge, running
from ..server.client import Client, client_for
from ..vtt.adapter import Adapter, Setting
from ..vtt.adapters import load_adapter
from ..vtt.protocol import Card, Choose, Failure, Pair, Reply, Welcome
from ..vtt.standin import StandIn
from ..vtt.standin_tokens import place, tokens_on
from .route import Answerer, Move, Played, Route

GM = "GM"


@contextmanager
def route(
    vtt: str, library: Library, ruleset_id: str, addons: Sequence[str], tokens: Mapping[str, Token], seed: int
) -> Iterator[Route]:
    adapter = load_adapter(vtt)
    table = adapter.stand_in(library.get(ruleset_id, addons))
    with TemporaryDirectory(prefix="trollbridge-") as folder:
        bridge = Bridge(Path(folder), library, adapters=[adapter], draw=seeded_draw(seed))
        code = bridge.pairing.code
        with running(bridge) as port, closing(client_for(adapter, port)) as client:
            welcome = _say(table, client, Pair(code=code, world="scenario", facts=table.facts))
            assert isinstance(welcome, Welcome)
            client.key = welcome.key
            _say(table, client, Choose(ruleset=ruleset_id, addons=tuple(addons)))
            (campaign_id,) = bridge.registry.campaigns
            yield _Via(table, client, adapter, bridge.setting(campaign_id), tokens)


class _Via:
    def __init__(
        self, table: StandIn, client: Client, adapter: Adapter, setting: Setting, tokens: Mapping[str, Token]
    ) -> None:
        self._table = table
        self._client = client
        self._adapter = adapter
        self._setting = setting
        self._addresses = {id: place(table, token, adapter, setting) for id, token in tokens.items()}
        self._numbers = count(1)

    def play(self, move: Move, answer: Answerer) -> Played:
        card = self._click(
            action=move.action,
            actor=self._addresses[move.actor] if move.actor else "",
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

    def tokens(self) -> Mapping[str, Token]:
        tokens = tokens_on(self._table, self._addresses.values(), self._adapter, self._setting)
        return {id: tokens[address] for id, address in self._addresses.items()}

    def _answer(self, question: Card, choice: str) -> Card | None:
        card = self._click(action=ANSWER, options={"question": question.question, "choice": choice})
        if (
            card and card.kind == "refusal"
        ):  # if it was the answer that was refused, the question is still open
            self._click(action=CANCEL, options={"question": question.question})
        return card

    def _click(self, **details: Any) -> Card | None:
        """The card that it led to, if any."""
        posted = len(self._table.chat)
        try:
            click = Click(id=f"click-{next(self._numbers)}", user=GM, gm=True, **details)
        except ValidationError as error:
            raise Refusal(f"No VTT could send that step: {error.errors()[0]['msg']}.") from None
        _say(self._table, self._client, click)
        return list(self._table.chat.values())[-1] if len(self._table.chat) > posted else None


def _say(table: StandIn, client: Client, message: Message) -> Reply:
    reply = table.converse(client.send, message)
    if isinstance(reply, Failure):
        raise Refusal(reply.text)
    return reply
