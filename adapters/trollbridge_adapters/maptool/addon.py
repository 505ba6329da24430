"""Packs the macros into the .mtlib file that MapTool imports."""

import hashlib
import io
import json
import zipfile
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Final
from urllib.parse import quote

from trollbridge import __version__
from trollbridge.vtt.protocol import DEFAULT_PORT, PROTOCOL

from .buttons import NAMESPACE, ON_A_TOKEN, OURS
from .formulas import PATTERNS

FILE_NAME: Final = f"{NAMESPACE}.mtlib"
RECORD_PROPERTY: Final = "Trollbridge"

_ENCODED = PATTERNS | {"OURS": OURS, "TOKEN_BUTTON": json.dumps(ON_A_TOKEN)}
"""Texts that a literal in MTScript cannot hold, so the macros decode them."""


def properties_at(paths: Iterable[str]) -> list[str]:
    """All that the macros must read of a token, given a profile's paths."""
    return [*dict.fromkeys(paths), RECORD_PROPERTY]


@cache
def sources() -> dict[str, str]:
    """The add-on's files by their paths inside it, with their @BLANKS@ unfilled."""
    return dict(sorted(_walk(files("trollbridge_macros") / "maptool", "")))


def _walk(folder: Traversable, prefix: str) -> Iterator[tuple[str, str]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _walk(entry, f"{prefix}{entry.name}/")
        elif entry.name.endswith((".mts", ".json")):
            yield prefix + entry.name, entry.read_text(encoding="ascii")


@cache
def edition() -> str:
    """Changes only when the macros do, so most new releases of the bridge need no new add-on."""
    return "a" + hashlib.sha256(json.dumps([sources(), _ENCODED]).encode()).hexdigest()[:10]


def pack() -> bytes:
    blanks = {
        "EDITION": edition(),
        "PORT": DEFAULT_PORT,
        "PROTOCOL": PROTOCOL,
        "RECORD": RECORD_PROPERTY,
        "VERSION": __version__,
        **{name: quote(text, safe="") for name, text in _ENCODED.items()},
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, source in sources().items():
            text = source
            for blank, value in blanks.items():
                text = text.replace(f"@{blank}@", str(value))
            archive.writestr(zipfile.ZipInfo(path), text, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
