"""The websocket and HTTP server, pairing, and the console."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .bridge import Bridge
    from .serving import running

__all__ = ["Bridge", "running"]


def __getattr__(name: str) -> object:
    """Loaded when asked for, so that a command that needs only `folders` loads no web server."""
    if name not in __all__:
        raise AttributeError(name)
    return getattr(import_module(".bridge" if name == "Bridge" else ".serving", __name__), name)
