"""`trollbridge new`."""

from pathlib import Path

import click

from ..rulesets import Library
from ..rulesets.starter import write_starter
from ..server.folders import default_rules_dir
from . import _options


@click.command("new")
@click.argument("name", default="my-rules")
@click.option("--extends", default="trollsmyth", show_default=True, help="The rule set to start from.")
@_options.data
@_options.rules
def command(name: str, extends: str, data_dir: Path, rules_dir: Path | None) -> None:
    """Start a file of your own house rules."""
    rules_dir = rules_dir or default_rules_dir(data_dir)
    path = write_starter(Library(rules_dir), rules_dir, name, extends)
    click.echo(f"Wrote {path}\nOpen it in any text editor, and pick it once with Set up in your VTT.")
