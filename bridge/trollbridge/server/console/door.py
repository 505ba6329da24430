"""The console's routes and its secret. The rest is loaded at the first call, to keep the start quick."""

import asyncio
import secrets
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from ...dice import Draw, system_draw
from ..bridge import Bridge

if TYPE_CHECKING:
    from .api import Api

PAGE = Path(__file__).parent / "page"
LOCKED = "The console needs its link. Open the one that the bridge's window shows."

# Python asks Windows for these, whose answer for .js is often one that browsers will not run.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


class Console:
    """The page's own files are open to all, as they hold nothing of the GM's. Every call needs the secret.

    It is not kept in a cookie, because a browser would show that to every port, a local VTT's included.
    """

    def __init__(self, bridge: Bridge, draw: Draw = system_draw) -> None:
        self.secret = secrets.token_urlsafe(16)
        self.routes = [
            Route("/", self._file),
            Route("/console/{name}", self._file),
            Route("/console/api/{call}", self._call, methods=["POST"]),
        ]
        self.chores = [self._tidy_up]
        self._bridge = bridge
        self._draw = draw  # for the practice table
        self._api: Api | None = None

    def address(self, port: int) -> str:
        """A browser sends what follows the # to nobody."""
        return f"http://127.0.0.1:{port}/#secret={self.secret}"

    async def _file(self, request: Request) -> Response:
        files = {path.name: path for path in PAGE.iterdir() if path.suffix in _TYPES}
        path = files.get(request.path_params.get("name", "index.html"))
        if path is None:
            return PlainTextResponse("The console has no such file.", 404, _HEADERS)
        return Response(path.read_bytes(), headers=_HEADERS, media_type=_TYPES[path.suffix])

    async def _call(self, request: Request) -> Response:
        if not self._admits(request):
            return JSONResponse({"problem": LOCKED}, 403, _HEADERS)
        if self._api is None:
            module = await asyncio.to_thread(import_module, ".api", __package__)
            self._api = self._api or module.Api(self._bridge, self._draw)
        response = await self._api.answer(request)
        response.headers.update(_HEADERS)
        return response

    def _admits(self, request: Request) -> bool:
        own = f"http://{request.headers['host']}"
        shown = request.headers.get("authorization", "").removeprefix("Bearer ")
        is_own_page = request.headers.get("origin", own) == own
        return is_own_page and secrets.compare_digest(shown.encode(), self.secret.encode())

    async def _tidy_up(self) -> None:
        try:
            await asyncio.Future()  # cancelled when the server stops
        finally:
            if self._api:
                self._api.close()
