"""The websocket and HTTP server, pairing, and the console."""

from .bridge import Bridge
from .serving import running

__all__ = ["Bridge", "running"]
