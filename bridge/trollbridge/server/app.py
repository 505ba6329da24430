"""The routes: a websocket and a POST for each VTT, on one port."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from ..errors import Refusal
from ..vtt.adapter import Adapter
from ..vtt.protocol import Wake
from .bridge import Bridge
from .session import MAX_MESSAGE, Session

HOSTS = ["127.0.0.1", "localhost"]
MAX_SOCKETS = 20  # from one web page's origin; a GM has two or three tabs
MAX_STRANGERS = 100  # websockets that have not yet shown a key; past that the oldest is closed
GREETING_TIME = 10  # seconds in which a websocket must show its key, or a POST send its body

Chore = Callable[[], Awaitable[None]]
"""Runs on the server's event loop until it is cancelled."""


def create_app(bridge: Bridge, routes: Sequence[BaseRoute] = (), chores: Sequence[Chore] = ()) -> Starlette:
    """The check of `Host` covers the extra routes too."""
    doors = _Doors(bridge)

    async def look_after_campaigns() -> None:
        while True:
            await asyncio.sleep(1)
            for conversation in bridge.conversations.values():
                conversation.check_on_worker()
                conversation.journal.settle()

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        tasks = [asyncio.ensure_future(chore()) for chore in (look_after_campaigns, *chores)]
        yield
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)

    return Starlette(
        routes=[
            Route("/vtt/{vtt}/{version}", doors.post, methods=["POST"]),
            WebSocketRoute("/vtt/{vtt}/{version}", doors.websocket),
            *routes,
        ],
        middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=HOSTS, www_redirect=False)],
        lifespan=lifespan,
    )


class _Doors:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._sockets: Counter[str] = Counter()
        self._strangers: list[asyncio.Timeout] = []

    async def post(self, request: Request) -> Response:
        adapter = self._adapter(request.path_params["vtt"], "post")
        if adapter is None:
            return PlainTextResponse("No VTT posts here.", 404)
        if "origin" in request.headers:  # players can read this kind of key, and could put it in a web page
            return PlainTextResponse("Web pages may not use this route.", 403)
        try:
            async with asyncio.timeout(GREETING_TIME):
                body = await read_body(request)
        except (ClientDisconnect, TimeoutError):
            return PlainTextResponse("The message did not arrive.", 408)
        session = Session(self._bridge, adapter, request.path_params["version"], origin="")
        return Response(session.receive(body), media_type="application/json; charset=utf-8")

    async def websocket(self, socket: WebSocket) -> None:
        adapter = self._adapter(socket.path_params["vtt"], "websocket")
        origin = socket.headers.get("origin", "")
        # Every sandboxed frame and local file has the origin "null", so no key can be tied to it.
        if adapter is None or origin == "null" or self._sockets[origin] >= MAX_SOCKETS:
            await socket.close()
            return
        wanted = asyncio.Event()
        session = Session(self._bridge, adapter, socket.path_params["version"], origin, wanted.set)
        waker = asyncio.create_task(_send_wakes(socket, adapter, wanted))
        self._sockets[origin] += 1
        try:
            with suppress(WebSocketDisconnect):
                await socket.accept()
                await self._greet(socket, session)
                while session.is_admitted:
                    await _exchange(socket, session)
                await socket.close()
        finally:
            waker.cancel()
            session.close()
            self._sockets -= Counter([origin])

    async def _greet(self, socket: WebSocket, session: Session) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(GREETING_TIME) as patience:
                self._strangers.append(patience)
                if len(self._strangers) > MAX_STRANGERS and not (oldest := self._strangers.pop(0)).expired():
                    oldest.reschedule(0)
                try:
                    await _exchange(socket, session)
                finally:
                    self._strangers = [other for other in self._strangers if other is not patience]

    def _adapter(self, name: str, transport: str) -> Adapter | None:
        try:
            adapter = self._bridge.adapter(name)
        except Refusal:
            return None
        return adapter if adapter.transport == transport else None


async def read_body(request: Request) -> bytes:
    """No more of it than shows that it is too long."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_MESSAGE:
            break
    return bytes(body)


async def _exchange(socket: WebSocket, session: Session) -> None:
    frame = await socket.receive()
    if frame["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    reply = session.receive(frame.get("text") or frame.get("bytes") or "")
    await socket.send_text(reply.decode())


async def _send_wakes(socket: WebSocket, adapter: Adapter, wanted: asyncio.Event) -> None:
    # A task of its own, so that a client that never reads holds up nobody else.
    with suppress(WebSocketDisconnect, RuntimeError):
        while await wanted.wait():
            wanted.clear()
            await socket.send_text(adapter.spell(Wake()).decode())
