"""`trollbridge doctor`."""

import platform
from pathlib import Path

import click

from .. import __version__
from ..server.checkup import check_up
from ..server.folders import default_rules_dir
from . import _options
from ._options import printable

_COLOURS = {"ok": "green", "note": "yellow", "fault": "red"}


@click.command("doctor")
@_options.port
@_options.data
@_options.rules
def command(port: int, data_dir: Path, rules_dir: Path | None) -> None:
    """Say what is wrong, and what to do about it.

    Exits with 1 if it finds a fault.
    """
    click.echo(
        f"Trollbridge {__version__}, Python {platform.python_version()}, {platform.platform(terse=True)}"
    )
    findings = list(check_up(data_dir, rules_dir or default_rules_dir(data_dir), port))
    for verdict, text in findings:
        click.echo(f"{click.style(f'{verdict:<6}', fg=_COLOURS[verdict])}{printable(text)}")
    if any(finding.verdict == "fault" for finding in findings):
        raise SystemExit(1)
