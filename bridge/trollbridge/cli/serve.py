"""`trollbridge serve`."""

import logging
from contextlib import suppress
from pathlib import Path

import click

from .. import __version__
from ..rulesets import Library
from ..server import Bridge
from ..server.app import create_app
from ..server.folders import default_rules_dir
from ..server.serving import HOST, listen, server_for
from . import _options

GREETING = """\
Trollbridge {version} is running at http://{host}:{port}
Leave this window open while you play. Ctrl+C stops it.

First time? In another window, run one of these and follow what it says:
    trollbridge install foundry
    trollbridge install maptool

House rules: {rules_dir}"""


@click.command("serve")
@_options.port
@_options.data
@_options.rules
@click.option("--no-browser", is_flag=True, help="Do not open the console.")
def command(port: int, data_dir: Path, rules_dir: Path | None, no_browser: bool) -> None:
    """Start the bridge."""
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    rules_dir = rules_dir or default_rules_dir(data_dir)
    with Bridge(data_dir, Library(rules_dir), rules_dir=rules_dir) as bridge, listen(port) as listener:
        port = listener.getsockname()[1]
        click.echo(GREETING.format(version=__version__, host=HOST, port=port, rules_dir=rules_dir))
        if bridge.registry.damaged:
            click.echo(
                f"The list of campaigns was damaged, and is set aside as {bridge.registry.damaged.name}. "
                "Pair each campaign again; its journal and tokens are as they were."
            )
        _show_code(bridge.pairing.code)
        bridge.pairing.on_new_code = _show_code
        with suppress(KeyboardInterrupt):
            server_for(create_app(bridge)).run([listener])


def _show_code(code: str) -> None:
    click.echo(f"Pairing code: {click.style(code, bold=True)}")
