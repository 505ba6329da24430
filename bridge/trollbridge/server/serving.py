"""Puts the app on a loopback port."""

import errno
import socket
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import uvicorn
from starlette.applications import Starlette
from starlette.routing import BaseRoute

from ..errors import TrollbridgeError
from .app import Chore, create_app
from .bridge import Bridge
from .session import MAX_MESSAGE

HOST = "127.0.0.1"
MAX_CONNECTIONS = 500  # websockets count towards it, but have their own limits


def listen(port: int) -> socket.socket:
    """From here on, clients can connect; they are answered once the server runs. Port 0 is any free one."""
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        cause = "is in use by another program" if error.errno == errno.EADDRINUSE else f"is closed ({error})"
        raise TrollbridgeError(
            f"Port {port} {cause}. Start the bridge with --port and another number, and tell the VTT."
        ) from None
    # Connections inherit this. Without it, a reply's body waits for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def server_for(app: Starlette) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        loop="asyncio:SelectorEventLoop",  # Windows' usual loop stops listening after one failed accept
        http="h11",  # httptools is quicker, but puts no limit on headers
        ws="websockets-sansio",
        ws_max_size=MAX_MESSAGE + 2**20,  # a little over gets a sentence; far over, a closed connection
        ws_per_message_deflate=False,
        lifespan="on",
        limit_concurrency=MAX_CONNECTIONS,
        timeout_graceful_shutdown=1,
        proxy_headers=False,
        server_header=False,
        date_header=False,
        access_log=False,
        log_config=None,
        log_level="error",
    )
    return uvicorn.Server(config)


@contextmanager
def running(
    bridge: Bridge, port: int = 0, routes: Sequence[BaseRoute] = (), chores: Sequence[Chore] = ()
) -> Iterator[int]:
    """Serves the bridge from a thread, and gives its port. The bridge is closed afterwards."""
    with bridge, listen(port) as listener:
        server = server_for(create_app(bridge, routes, chores))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        port = listener.getsockname()[1]
        thread.start()
        try:
            yield port
        finally:
            server.should_exit = True
            thread.join()
