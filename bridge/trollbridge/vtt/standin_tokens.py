"""Puts tokens on a stand-in's table and reads them back, outside any click."""

import json
from collections.abc import Iterable
from typing import TypeVar, cast

from ..rules import Token
from .adapter import Adapter, Setting
from .clicks.roster import Roster
from .protocol import Apply, Read, Values
from .standin import StandIn

Sent = TypeVar("Sent", Read, Apply)


def place(table: StandIn, token: Token, adapter: Adapter, setting: Setting) -> str:
    """Gives the new token's address. What the sheet knows and the token leaves unknown is kept."""
    address = table.create(token)
    roster = _read(table, [address], adapter, setting)
    known = {attribute: value for attribute, value in token if value is not None}
    wanted = roster.tokens[address].but(**known)
    apply = Apply(id="placing", operations=roster.operations({address: wanted}, {address: ""}))
    table.apply(_as_heard(apply, table, adapter))
    return address


def tokens_on(
    table: StandIn, addresses: Iterable[str], adapter: Adapter, setting: Setting
) -> dict[str, Token]:
    return _read(table, addresses, adapter, setting).tokens


def _read(table: StandIn, addresses: Iterable[str], adapter: Adapter, setting: Setting) -> Roster:
    roster = Roster("placing", adapter, setting)
    request = roster.request(addresses)
    values = table.read(_as_heard(request, table, adapter))
    roster.take(request, Values.model_validate(adapter.decode(table.spell(values))))
    roster.insist(request.tokens)
    return roster


def _as_heard(order: Sent, table: StandIn, adapter: Adapter) -> Sent:
    return cast(Sent, table.understand(json.loads(adapter.spell(order))))
