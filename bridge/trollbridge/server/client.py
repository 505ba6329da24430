"""Speaks to a bridge as a VTT's side does, for stand-ins."""

import json
from abc import ABC, abstractmethod
from contextlib import ExitStack
from http.client import HTTPConnection

from websockets.sync.client import connect

from ..vtt.adapter import Adapter, Json
from ..vtt.protocol import PROTOCOL
from .serving import HOST

ORIGIN = "http://localhost:30000"
TIMEOUT = 30  # seconds


class Client(ABC):
    key = ""  # over POST, it is added to every message

    @abstractmethod
    def send(self, message: Json) -> Json: ...

    @abstractmethod
    def close(self) -> None: ...


class SocketClient(Client):
    def __init__(self, port: int, path: str, origin: str = ORIGIN) -> None:
        self._stack = ExitStack()
        connection = connect(
            f"ws://{HOST}:{port}{path}",
            additional_headers={"Origin": origin},
            compression=None,
            proxy=None,
            max_size=None,
            ping_interval=None,
        )
        self.socket = self._stack.enter_context(connection)

    def send(self, message: Json) -> Json:
        self.socket.send(json.dumps(message))
        while True:
            reply: Json = json.loads(self.socket.recv(TIMEOUT))
            if reply["type"] != "wake":
                return reply

    def close(self) -> None:
        self._stack.close()


class PostClient(Client):
    def __init__(self, port: int, path: str, name: str = "") -> None:
        self._path = path
        self._name = name
        self._connection = HTTPConnection(HOST, port, timeout=TIMEOUT)

    def send(self, message: Json) -> Json:
        envelope = {name: value for name, value in (("key", self.key), ("client", self._name)) if value}
        headers = {"Content-Type": "application/json; charset=utf-8", "Connection": "close"}
        try:
            self._connection.request("POST", self._path, json.dumps(message | envelope).encode(), headers)
            reply: Json = json.loads(self._connection.getresponse().read())
        finally:
            self._connection.close()
        return reply

    def close(self) -> None:
        self._connection.close()


def client_for(adapter: Adapter, port: int) -> Client:
    kind = SocketClient if adapter.transport == "websocket" else PostClient
    return kind(port, f"/vtt/{adapter.name}/{PROTOCOL}")
