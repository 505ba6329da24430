"""Puts a shortcut on the desktop or in the menu, which starts the bridge as it is running now."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path, user_desktop_path
from pydantic import Field

from ...campaign.click import Message
from ...errors import Refusal
from ...vtt.adapter import Json
from ..bridge import Bridge
from .door import PAGE

NAME = "Trollbridge"
PURPOSE = "Starts the bridge, and opens its console"

Place = Literal["desktop", "menu"]


class OfPort(Message):
    port: Annotated[int, Field(ge=1, le=65535)]


class OfPlace(OfPort):
    place: Place


class Shortcuts:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge

    def look(self, asked: OfPort) -> Json:
        """On macOS the GM makes it, from a line of AppleScript."""
        if sys.platform == "darwin":
            command = json.dumps(shlex.join(self._command(asked.port)), ensure_ascii=False)
            return {"script": f'tell application "Terminal" to do script {command}'}
        return {"script": ""}

    def make(self, asked: OfPlace) -> Json:
        try:
            path = _write(asked.place, self._command(asked.port), self._bridge.data_dir.absolute())
        except OSError as error:
            raise Refusal(
                f"The shortcut cannot be written ({error.strerror}). Try the other place."
            ) from error
        return {"path": str(path)}

    def _command(self, port: int) -> list[str]:
        bridge = self._bridge
        options = ["--pause", "--port", port, "--data", bridge.data_dir.absolute()]
        options += ["--rules", bridge.rules_dir.absolute()] if bridge.rules_dir else []
        return [sys.executable, "-m", "trollbridge", "serve", *map(str, options)]


if sys.platform == "win32":

    def _write(place: Place, command: list[str], start_in: Path) -> Path:
        import pythoncom
        from win32com.shell import shell, shellcon

        folder = shellcon.CSIDL_DESKTOPDIRECTORY if place == "desktop" else shellcon.CSIDL_PROGRAMS
        try:
            pythoncom.CoInitialize()
            path = Path(shell.SHGetFolderPath(0, folder, None, 0)) / f"{NAME}.lnk"
            link = pythoncom.CoCreateInstance(
                shell.CLSID_ShellLink, None, pythoncom.CLSCTX_INPROC_SERVER, shell.IID_IShellLink
            )
            link.SetPath(command[0])
            link.SetArguments(subprocess.list2cmdline(command[1:]))
            link.SetWorkingDirectory(str(start_in))
            link.SetDescription(PURPOSE)
            link.QueryInterface(pythoncom.IID_IPersistFile).Save(str(path), 0)
        except pythoncom.com_error as error:
            raise OSError(error.hresult, error.strerror) from error
        return path

else:

    def _write(place: Place, command: list[str], start_in: Path) -> Path:
        """A desktop entry, as freedesktop.org specifies it."""
        folder = user_desktop_path() if place == "desktop" else user_data_path() / "applications"
        words = (re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%") for word in command)
        entry = {
            "Type": "Application",
            "Name": NAME,
            "Comment": PURPOSE,
            "Exec": " ".join(f'"{word}"' for word in words),
            "Path": str(start_in),
            "Icon": str(PAGE / "bridge.svg"),
            "Terminal": "true",
            "Categories": "Game;RolePlaying;",
        }
        lines = (f"{key}={value}".replace("\\", r"\\").replace("\n", r"\n") for key, value in entry.items())
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / "trollbridge.desktop"
        path.write_text("\n".join(["[Desktop Entry]", *lines, ""]), encoding="utf-8")
        path.chmod(0o755)
        return path
