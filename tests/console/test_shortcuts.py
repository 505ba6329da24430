"""A shortcut is made from the console, read back as the system reads it, and run."""

import configparser
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.console.controls import button
from tests.console.visit import Refused, visiting

FOLDER = "Þóra's 100% $HOME `and` more"
linux = pytest.mark.skipif(sys.platform != "linux", reason="it writes a desktop entry")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_DESKTOP_DIR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    if sys.platform == "win32":
        monkeypatch.setattr("win32com.shell.shell.SHGetFolderPath", lambda *_: str(tmp_path))
    return tmp_path


def command_of(path):
    if sys.platform == "win32":
        import pythoncom
        from win32com.shell import shell

        link = pythoncom.CoCreateInstance(
            shell.CLSID_ShellLink, None, pythoncom.CLSCTX_INPROC_SERVER, shell.IID_IShellLink
        )
        link.QueryInterface(pythoncom.IID_IPersistFile).Load(path)
        return f'"{link.GetPath(0)[0]}" {link.GetArguments(4096)} --no-browser'
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(path, encoding="utf-8")
    line = entry["Desktop Entry"]["Exec"].replace("\\\\", "\\").replace("%%", "%")
    return ["sh", "-c", f"exec {line} --no-browser"]


@pytest.mark.skipif(sys.platform == "darwin", reason="there the GM makes it")
@pytest.mark.parametrize("place", ["desktop", "menu"])
def test_a_shortcut_starts_the_same_bridge_again(home, place):
    with visiting(home / FOLDER) as visit:
        path = visit.call("make-shortcut", port=visit.port, place=place)["path"]
    assert Path(path).is_relative_to(home)
    with subprocess.Popen(command_of(path), stdout=subprocess.PIPE, encoding="utf-8") as bridge:
        greeting = "".join(bridge.stdout.readline() for _ in range(8))
        bridge.kill()
    assert f"running at http://127.0.0.1:{visit.port}" in greeting
    assert f"House rules: {home / FOLDER / 'rules'}" in greeting


@linux
def test_the_start_page_makes_one(page, visit, home):
    page.goto(visit.link)
    button(page, "Put it in the menu").click()
    expect(page.get_by_role("status").filter(has_text="Done.")).to_be_visible()
    assert (home / ".local/share/applications/trollbridge.desktop").exists()


@linux
def test_a_place_that_cannot_be_written_is_explained(visit, home):
    (home / "Desktop").touch()
    with pytest.raises(Refused, match="Try the other place"):
        visit.call("make-shortcut", port=visit.port, place="desktop")


def test_on_macos_the_gm_is_given_a_script(visit, monkeypatch):
    visit.call("overview")
    monkeypatch.setattr(sys, "platform", "darwin")
    script = visit.call("shortcut", port=7655)["script"]
    command = re.fullmatch(r'tell application "Terminal" to do script "(.*)"', script)[1]
    assert shlex.split(command)[1:7] == ["-m", "trollbridge", "serve", "--pause", "--port", "7655"]
