"""`trollbridge serve`."""

import logging
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path

import click

from .. import __version__
from ..errors import TrollbridgeError
from ..rulesets import Library
from ..server import Bridge, folders
from ..server.app import create_app
from ..server.console import Console
from ..server.reloading import Reloader
from ..server.serving import HOST, listen, server_for
from . import _options
from ._options import printable_lines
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
@click.option(
    "--pause", is_flag=True, help="If it cannot start, keep the window open until a key is pressed."
)
def command(port: int, data_dir: Path, rules_dir: Path | None, no_browser: bool, pause: bool) -> None:
    """Start the bridge, or open the console of the one that is running."""
    try:
        _serve(port, data_dir, rules_dir or folders.default_rules_dir(data_dir), no_browser)
    except TrollbridgeError as error:
        if isinstance(error, folders.InUse) and not no_browser and (link := folders.running_link(data_dir)):
            click.echo(f"The bridge is running already, in another window. Its console:\n    {link}")
            _open(link)
        elif pause:
            click.echo(printable_lines(str(error)), err=True)
            click.pause()
            raise SystemExit(2) from error
        else:
            raise


def _serve(port: int, data_dir: Path, rules_dir: Path, no_browser: bool) -> None:
    terminal = Terminal()
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S", handlers=[terminal])
    logging.captureWarnings(True)
    with Bridge(data_dir, Library(rules_dir), rules_dir=rules_dir) as bridge, listen(port) as listener:
        port = listener.getsockname()[1]
        console = Console(bridge)
        link = console.address(port)
        _stop_in_order()
        with suppress(KeyboardInterrupt), folders.leaving_link(data_dir, link):
            terminal.say(
                GREETING.format(version=__version__, host=HOST, port=port, console=link, rules_dir=rules_dir)
            )
            if bridge.registry.damaged:
                terminal.say(
                    f"The list of campaigns was damaged, and is set aside as {bridge.registry.damaged.name}. "
                    "Pair each campaign again; its journal and tokens are as they were."
                )
            terminal.show_code(bridge.pairing.code)
            bridge.pairing.on_new_code = terminal.show_code
            if not no_browser:  # on some systems, opening a browser waits for it to close
                threading.Thread(target=_open, args=(link,), daemon=True).start()
            chores = [*console.chores, Reloader(bridge, rules_dir, terminal.say).watch]
            server_for(create_app(bridge, console.routes, chores)).run([listener])


def _stop_in_order() -> None:
    """Closing the window, or logging out, then closes the journals as Ctrl+C does."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def _open(link: str) -> None:
    import webbrowser

    webbrowser.open(link)
