"""Puts the module where Foundry will find it, or into a zip for a hosted game."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib.resources import files
from importlib.resources.abc import Traversable
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from platformdirs import user_data_path

from trollbridge import __version__
from trollbridge.errors import TrollbridgeError
from trollbridge.vtt.adapter import Installed

ID = "trollbridge"
ZIP_NAME = "trollbridge-foundry.zip"
MANIFEST = "module.json"

ENABLE = "Restart Foundry, open your world, and tick Trollbridge under Manage Modules."


def module_files(**more: str) -> dict[str, bytes]:
    """`more` goes into the manifest."""
    contents = dict(_files_under(files("trollbridge_macros") / "foundry"))
    manifest = json.loads(contents[MANIFEST]) | {"version": __version__} | more
    return contents | {MANIFEST: json.dumps(manifest, indent=2).encode()}


def _files_under(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _files_under(entry, f"{prefix}{entry.name}/")
        elif entry.name.endswith((".js", ".json", ".css", ".svg")):
            yield prefix + entry.name, entry.read_bytes()


def zipped(**more: str) -> bytes:
    stream = BytesIO()
    with ZipFile(stream, "w", ZIP_DEFLATED) as archive:
        for name, content in sorted(module_files(**more).items()):
            archive.writestr(f"{ID}/{name}", content)
    return stream.getvalue()


def hosted(address: str) -> dict[str, bytes]:
    """The manifest and the zip, each naming where both will be. Foundry looks there again for updates."""
    folder = address.strip().removesuffix(MANIFEST).removesuffix(ZIP_NAME).rstrip("/")
    if not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", folder, re.IGNORECASE):
        raise TrollbridgeError(
            f'"{address}" is no folder on the web. Write it like https://example.org/mods.'
        )
    places = {"manifest": f"{folder}/{MANIFEST}", "download": f"{folder}/{ZIP_NAME}"}
    return {MANIFEST: module_files(**places)[MANIFEST], ZIP_NAME: zipped(**places)}


def install(to: Path | None) -> Installed:
    """`to` is Foundry's user data folder, its Data or modules folder, or any other folder."""
    try:
        folder = _modules_in(to or _find_user_data()) / ID
        _write_module(folder)
    except OSError as error:
        raise TrollbridgeError(
            f"The module cannot be written ({error}). Name another folder with --to."
        ) from None
    is_in_place = folder.parent.name == "modules"
    return Installed(
        folder, ENABLE if is_in_place else f"Move that folder into Foundry's Data/modules. {ENABLE}"
    )


def _write_module(folder: Path) -> None:
    """Deletes nothing, and keeps out of a folder that only shares its name, such as a checkout."""
    is_occupied = folder.is_dir() and any(folder.iterdir())
    if is_occupied and not (folder / MANIFEST).is_file():
        raise TrollbridgeError(f"{folder} exists and is not a Foundry module. Name another folder with --to.")
    for name, content in sorted(module_files().items(), key=lambda file: file[0] != MANIFEST):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _modules_in(folder: Path) -> Path:
    if (folder / "Data").is_dir():
        return folder / "Data" / "modules"
    return folder / "modules" if folder.name == "Data" or (folder / "modules").is_dir() else folder


def _usual_places() -> list[Path]:
    places = [user_data_path("FoundryVTT", appauthor=False)]
    if sys.platform == "linux":
        places += [Path.home() / "FoundryVTT", Path("/local/FoundryVTT")]
    return places


def _find_user_data() -> Path:
    for usual in _usual_places():
        for place in filter(None, (_moved_to(usual), usual)):
            if (place / "Data").is_dir():
                return place
    raise TrollbridgeError(
        f"Foundry's data folder is not in its usual place ({_usual_places()[0]}). Add --to and the "
        "User Data Path from Foundry's Configuration screen. "
        "For a hosted game, add --zip and upload that file."
    )


def _moved_to(usual: Path) -> Path | None:
    """Foundry notes in its usual place where the user has moved its data."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        return Path(json.loads((usual / "Config" / "options.json").read_bytes())["dataPath"])
    return None
