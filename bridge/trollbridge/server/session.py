"""Turns a client's bytes into a reply's bytes, the same over a websocket and over POST."""

import logging
from collections.abc import Callable
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic_core import from_json, to_json

from ..errors import BUG, Refusal, TrollbridgeError
from ..vtt.adapter import Adapter, Json
from ..vtt.protocol import (
    PROTOCOL,
    Choose,
    Describe,
    Failure,
    FailureKind,
    Hello,
    Idle,
    Incoming,
    Pair,
    Reply,
    Wake,
)
from . import versions
from .bridge import Bridge
from .pairing import WrongCode

log = logging.getLogger(__name__)

MAX_MESSAGE = 8 * 2**20  # bytes; the sheets of 500 tokens take a little over 1 MiB
MAX_GREETING = 64 * 2**10  # bytes, for `pair` and `hello`, whose facts are stored

UNPAIRED = (
    "This campaign is not paired with the bridge. Run Trollbridge's Set up, and type the bridge's code."
)

_INCOMING: TypeAdapter[Incoming] = TypeAdapter(Incoming, config=ConfigDict(defer_build=True))


class Turned(Exception):
    """The client is turned away."""

    def __init__(self, fault: FailureKind, text: str) -> None:
        self.failure = Failure(fault=fault, text=text)


class Session:
    """A websocket has one session for its life, and each POST has one of its own."""

    def __init__(
        self,
        bridge: Bridge,
        adapter: Adapter,
        version: str,
        origin: str,
        wake: Callable[[], None] | None = None,
    ) -> None:
        self.is_admitted = False
        self._bridge = bridge
        self._adapter = adapter
        self._version = version
        self._origin = origin
        self._wake = wake
        self._key = ""
        self._client = f"socket {id(self)}" if wake else ""
        self._campaign_id = ""

    def receive(self, text: str | bytes) -> bytes:
        try:
            return self.spell(self._reply(text))
        except Turned as turned:
            self.is_admitted = False
            reply = turned.failure
        except WrongCode as error:
            reply = Failure(fault="code", text=str(error))
        except TrollbridgeError as error:
            reply = Failure(fault="refused", text=str(error))
        except Exception:
            log.exception("A message could not be handled")
            reply = Failure(fault="refused", text=BUG)
        if self._campaign_id in self._bridge.conversations:
            self._bridge.conversations[self._campaign_id].abandon(self._client)
        return self.spell(reply)

    def spell(self, reply: Reply | Wake) -> bytes:
        return to_json(self._adapter.encode(reply.model_dump(mode="json")))

    def close(self) -> None:
        if self._wake and self._campaign_id in self._bridge.conversations:
            self._bridge.conversations[self._campaign_id].leave(self._client)

    def _reply(self, text: str | bytes) -> Reply:
        if self._version != str(PROTOCOL):
            versions.note(self._bridge.data_dir, self._adapter, self._version)
            raise Turned("version", versions.advice(self._adapter, self._version))
        if self._wake and not self.is_admitted:  # any web page can get this far
            _check_greeting(text)
        content = self._parse(text)
        if content.get("type") in ("pair", "hello"):
            _check_greeting(text)
        key, client = str(content.pop("key", "")), str(content.pop("client", ""))
        if not self._wake:
            self._client = client
        if content.get("type") != "pair":
            self._admit(key or self._key)
        message = _validate(content)
        if isinstance(message, Pair):
            return self._pair(message)
        bridge, campaign_id = self._bridge, self._campaign_id
        if isinstance(message, Hello):
            if message.world != bridge.registry.campaigns[campaign_id].world:
                raise Turned("unpaired", UNPAIRED)
            bridge.hello(campaign_id, message)
            self._join()
        elif not (self.is_admitted or self._wake is None):
            raise Turned("unpaired", UNPAIRED)
        elif isinstance(message, Choose):
            bridge.choose(campaign_id, message)
        elif isinstance(message, Describe):
            return bridge.describe(campaign_id, message)
        else:
            reply = bridge.conversation(campaign_id).handle(self._client, message)
            return Idle(edition=bridge.edition(campaign_id)) if isinstance(reply, Idle) else reply
        return bridge.welcome(campaign_id)

    def _parse(self, text: str | bytes) -> Json:
        if len(text) > MAX_MESSAGE:
            raise Refusal(f"That message is over {MAX_MESSAGE // 2**20} MiB. Try it with fewer tokens.")
        try:
            content = from_json(text, allow_inf_nan=False)
            if isinstance(content, dict):
                return self._adapter.decode(content)
        except (ValueError, TypeError, LookupError, AttributeError):
            pass  # an adapter's `decode` need not guard against every shape
        raise Refusal("The bridge cannot read that message. Install the VTT's side of Trollbridge again.")

    def _pair(self, pair: Pair) -> Reply:
        campaign_id, key = self._bridge.pair(self._adapter.name, self._origin, pair)
        self._admit(key)
        self._join()
        return self._bridge.welcome(campaign_id, key)

    def _admit(self, key: str) -> None:
        """Done for every message, so that revoking a key shuts out a websocket that is already open."""
        campaign_id = self._bridge.registry.find(key, self._adapter.name, self._origin)
        if campaign_id is None:
            raise Turned("unpaired", UNPAIRED)
        if campaign_id != self._campaign_id:
            self.close()
            self.is_admitted = False
        self._key, self._campaign_id = key, campaign_id
        self._bridge.last_heard[campaign_id] = self._bridge.clock()

    def _join(self) -> None:
        if self._wake and not self.is_admitted:
            self._bridge.conversation(self._campaign_id).join(self._client, self._wake)
        versions.note(self._bridge.data_dir, self._adapter, self._version)
        self.is_admitted = True


def _check_greeting(text: str | bytes) -> None:
    if len(text) > MAX_GREETING:
        raise Refusal(f"That greeting is over {MAX_GREETING:,} bytes. Install the VTT's side again.")


def _validate(content: dict[str, Any]) -> Incoming:
    try:
        return _INCOMING.validate_python(content)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        place = ".".join(str(part)[:40] for part in first["loc"][1:]) or "type"
        if first["type"] in ("too_long", "string_too_long"):
            limit = first["ctx"]["max_length"]
            raise Refusal(f'"{place}" is over the limit of {limit:,}. Try it with less.') from None
        raise Refusal(
            f"The bridge cannot read that message ({place}: {first['msg'][:100]}). Install the VTT's side of "
            "Trollbridge again."
        ) from None
