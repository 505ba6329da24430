"""Finds the adapters that are installed."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from ..errors import Refusal
from .adapter import Adapter
from .plain import PlainAdapter

GROUP = "trollbridge.vtts"


def adapter_names() -> list[str]:
    """Those that have a VTT. The plain adapter, for scripts, is always there besides."""
    return sorted(_entry_points())


def load_adapter(name: str) -> Adapter:
    if name == PlainAdapter.name:
        return PlainAdapter()
    if name not in _entry_points():
        raise Refusal(f'There is no adapter for "{name[:40]}". Choose from: {", ".join(adapter_names())}.')
    adapter: Adapter = _entry_points()[name].load()
    return adapter


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {entry_point.name: entry_point for entry_point in entry_points(group=GROUP)}
