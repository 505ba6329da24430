"""`trollbridge serve`."""

import logging
import threading
from contextlib import suppress
from pathlib import Path

import click

from .. import __version__
from ..rulesets import Library
from ..server import Bridge
from ..server.app import create_app
from ..server.console import Console
from ..server.folders import default_rules_dir
from ..server.reloading import Reloader
from ..server.serving import HOST, listen, server_for
from . import _options
from ._terminal import Terminal

GREETING = """\
Trollbridge {version} is running at http://{host}:{port}
Leave this window open while you play. Ctrl+C stops it.

The console sets up your VTT, and has a table to practise at. Keep its link to yourself:
    {console}

House rules: {rules_dir}"""


@click.command("serve")
@_options.port
@_options.data
@_options.rules
@click.option("--no-browser", is_flag=True, help="Do not open the console.")
def command(port: int, data_dir: Path, rules_dir: Path | None, no_browser: bool) -> None:
    """Start the bridge."""
    terminal = Terminal()
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S", handlers=[terminal])
    logging.captureWarnings(True)
    rules_dir = rules_dir or default_rules_dir(data_dir)
    with Bridge(data_dir, Library(rules_dir), rules_dir=rules_dir) as bridge, listen(port) as listener:
        port = listener.getsockname()[1]
        console = Console(bridge)
        link = console.address(port)
        terminal.say(
            GREETING.format(version=__version__, host=HOST, port=port, console=link, rules_dir=rules_dir)
        )
        if bridge.registry.damaged:
            terminal.say(
                f"The list of campaigns was damaged, and is set aside as {bridge.registry.damaged.name}. "
                "Pair each campaign again; its journal and tokens are as they were."
            )
        bridge.pairing.on_new_code = lambda code: terminal.say(
            f"Pairing code: {click.style(code, bold=True)}"
        )
        bridge.pairing.on_new_code(bridge.pairing.code)
        if not no_browser:  # on some systems, opening a browser waits for it to close
            threading.Thread(target=_open, args=(link,), daemon=True).start()
        chores = [*console.chores, Reloader(bridge, rules_dir, terminal.say).watch]
        with suppress(KeyboardInterrupt):
            server_for(create_app(bridge, console.routes, chores)).run([listener])


def _open(link: str) -> None:
    import webbrowser

    webbrowser.open(link)
