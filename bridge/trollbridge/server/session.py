"""Turns a client's bytes into a reply's bytes, the same over a websocket and over POST."""

import logging
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic_core import from_json

from ..campaign.click import Click
from ..errors import BUG, Refusal, TrollbridgeError
from ..vtt.adapter import Adapter, Json
from ..vtt.clicks.conversation import Conversation
from ..vtt.clicks.exchange import Report
from ..vtt.protocol import (
    PROTOCOL,
    Again,
    Apply,
    Choose,
    Conflict,
    Describe,
    Done,
    Failure,
    FailureKind,
    Hello,
    Idle,
    Incoming,
    Next,
    Pair,
    Reply,
    Values,
    Welcome,
)
from . import versions
from .bridge import Bridge
from .pairing import WrongCode
from .saves import Claim, Unconfirmed

log = logging.getLogger(__name__)

MAX_MESSAGE = 8 * 2**20  # bytes; the sheets of 500 tokens take a little over 1 MiB
MAX_PARTS = 400_000  # commas and opening brackets; each can cost a kilobyte of memory to refuse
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
        self._paired_id = ""  # the campaign that the key was given to
        self._campaign_id = ""  # that one, or a copy of it
        self._place = ""
        self._joined: Conversation | None = None

    def receive(self, text: str | bytes) -> bytes:
        try:
            return self._adapter.spell(self._reply(text))
        except Unconfirmed:
            return self._adapter.spell(Again())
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
        return self._adapter.spell(reply)

    def close(self) -> None:
        if self._joined:
            self._joined.leave(self._client)
            self._joined = None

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
        save = content.pop("save", None)
        if not self._wake:
            self._client = client
        if content.get("type") != "pair":
            self._admit(key or self._key)
        message = _validate(content)
        new_key = self._greet(message) if isinstance(message, Pair | Hello) else ""
        if self._wake and not self.is_admitted:
            raise Turned("unpaired", UNPAIRED)
        claim = None if save is None else self._claim(str(save), message)
        self._enter(claim, message)
        if isinstance(message, Pair | Hello | Choose | Describe):
            return self._welcome(message, claim).but(key=new_key)
        return self._converse(message, claim)

    def _greet(self, message: Pair | Hello) -> str:
        """Gives the new key, if there is one."""
        key = ""
        if isinstance(message, Pair):
            key = self._bridge.pair(self._adapter.name, self._origin, message)
            self._admit(key)
        elif message.world != self._bridge.registry.campaigns[self._paired_id].world:
            raise Turned("unpaired", UNPAIRED)
        versions.note(self._bridge.data_dir, self._adapter, self._version)
        self._place, self.is_admitted = message.place, True
        return key

    def _claim(self, save: str, message: Incoming) -> Claim:
        title = message.title if isinstance(message, Pair | Hello) else ""
        return Claim(self._client, save, self._place, title, self._campaign_id if self._joined else "")

    def _enter(self, claim: Claim | None, message: Incoming) -> None:
        """Settles which campaign the message is for: the one that paired, or a copy of it."""
        bridge = self._bridge
        if claim is None:
            self._campaign_id = self._paired_id
        elif not isinstance(message, Values | Done | Conflict):
            self._campaign_id = bridge.saves.open(self._paired_id, claim, is_sure=isinstance(message, Pair))
        elif not self._joined:
            self._campaign_id = bridge.saves.find(self._paired_id, claim)
        bridge.last_heard[self._campaign_id] = bridge.clock()
        if isinstance(message, Pair | Hello):
            bridge.hello(self._campaign_id, message)
        if self._wake and self._joined is not (conversation := bridge.conversation(self._campaign_id)):
            self.close()
            self._joined = conversation
            conversation.join(self._client, self._wake)

    def _welcome(self, message: Pair | Hello | Choose | Describe, claim: Claim | None) -> Welcome:
        bridge, id = self._bridge, self._campaign_id
        question = bridge.choose(id, message, has_save=bool(claim)) if isinstance(message, Choose) else None
        welcome = bridge.describe(id, message) if isinstance(message, Describe) else bridge.welcome(id)
        save = bridge.saves.text(id, claim) if claim and not bridge.saves.is_current(id, claim) else ""
        return welcome.but(question=question, save=save)

    def _converse(self, message: Click | Next | Report, claim: Claim | None) -> Reply:
        bridge, id = self._bridge, self._campaign_id
        with bridge.saves.kept(id, claim) if claim and isinstance(message, Done) else nullcontext():
            reply = bridge.conversation(id).handle(self._client, message)
        if isinstance(reply, Apply) and claim:
            return reply.but(save=bridge.saves.text(id, claim))
        return reply.but(edition=bridge.edition(id)) if isinstance(reply, Idle) else reply

    def _parse(self, text: str | bytes) -> Json:
        if len(text) > MAX_MESSAGE:
            raise Refusal(f"That message is over {MAX_MESSAGE // 2**20} MiB. Try it with fewer tokens.")
        if len(text) > MAX_PARTS and _parts_in(text) > MAX_PARTS:
            raise Refusal(f"That message has over {MAX_PARTS:,} parts. Try it with fewer tokens.")
        try:
            content = from_json(text, allow_inf_nan=False)
            if isinstance(content, dict):
                return self._adapter.decode(content)
        except (ValueError, TypeError, LookupError, AttributeError):
            pass  # an adapter's `decode` need not guard against every shape
        raise Refusal("The bridge cannot read that message. Install the VTT's side of Trollbridge again.")

    def _admit(self, key: str) -> None:
        """Done for every message, so that revoking a key shuts out a websocket that is already open."""
        paired_id = self._bridge.registry.find(key, self._adapter.name, self._origin)
        if paired_id is None:
            raise Turned("unpaired", UNPAIRED)
        if paired_id != self._paired_id:
            self.close()
            self.is_admitted = False
        self._key, self._paired_id = key, paired_id


def _parts_in(text: str | bytes) -> int:
    return sum(map((text.encode() if isinstance(text, str) else text).count, b",[{"))


def _check_greeting(text: str | bytes) -> None:
    if len(text) > MAX_GREETING:
        raise Refusal(f"That greeting is over {MAX_GREETING:,} bytes. Install the VTT's side again.")


def _validate(content: dict[str, Any]) -> Incoming:
    try:
        return _INCOMING.validate_python(content)
    except ValidationError as error:
        first = error.errors(include_input=False, include_url=False)[0]
        place = ".".join(str(part)[:40] for part in first["loc"][1:]) or "type"
        if first["type"] in ("too_long", "string_too_long"):
            limit = first["ctx"]["max_length"]
            raise Refusal(f'"{place}" is over the limit of {limit:,}. Try it with less.') from None
        raise Refusal(
            f"The bridge cannot read that message ({place}: {first['msg'][:100]}). Install the VTT's side of "
            "Trollbridge again."
        ) from None
