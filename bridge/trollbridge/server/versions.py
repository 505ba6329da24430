"""What to tell the GM when a VTT's side and the bridge speak different versions of the protocol."""

import re
from contextlib import suppress
from pathlib import Path

from .. import __version__
from ..vtt.adapter import Adapter
from ..vtt.protocol import PROTOCOL


def advice(adapter: Adapter, version: str) -> str:
    side = f"Trollbridge's {adapter.title} side"
    if re.fullmatch("[0-9]{1,9}", version) and int(version) > PROTOCOL:
        return f"{side} is newer than the bridge ({__version__}). Update the bridge."
    return f'{side} is older than the bridge. Run "trollbridge install {adapter.name}", then reload.'


def note(data_dir: Path, adapter: Adapter, version: str) -> None:
    """Leaves word of a mismatch for `doctor`, or takes it back."""
    with suppress(OSError):
        if version == str(PROTOCOL):
            _path(data_dir, adapter).unlink(missing_ok=True)
        else:
            _path(data_dir, adapter).write_text(version[:9], encoding="utf-8")


def noted(data_dir: Path, adapter: Adapter) -> str | None:
    path = _path(data_dir, adapter)
    version = path.read_text(encoding="utf-8") if path.exists() else str(PROTOCOL)
    return None if version == str(PROTOCOL) else advice(adapter, version)


def _path(data_dir: Path, adapter: Adapter) -> Path:
    return data_dir / f"{adapter.name}.mismatch"
