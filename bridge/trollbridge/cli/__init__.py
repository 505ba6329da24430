"""The `trollbridge` command. Each subcommand is a module of this package that exposes `command`."""

import gc
import io
import os
import pkgutil
import sys
from importlib import import_module
from typing import Any

import click

from .. import __version__
from ..errors import TrollbridgeError

# With Python's own figure, building a rule set would be interrupted dozens of times to look for garbage.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class _BadInput(click.ClickException):
    exit_code = 2


def _load(module: str) -> click.Command:
    """Modules last as long as the program, so they are never searched for garbage. That saves a tenth."""
    gc.disable()
    try:
        command: click.Command = import_module(f".{module}", __name__).command
    finally:
        gc.freeze()
        gc.enable()
    return command


class _Commands(click.Group):
    """Imports only the subcommand that is run, so that the server starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = (module.name for module in pkgutil.iter_modules(__path__))
        return sorted(name.removesuffix("_") for name in modules if not name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        return _load("import_" if cmd_name == "import" else cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # or it searches every installed package
        try:
            return super().invoke(ctx)
        except TrollbridgeError as error:
            from ._options import printable_lines

            raise _BadInput(printable_lines(str(error))) from error


@click.group(cls=_Commands, invoke_without_command=True)
@click.version_option(__version__, prog_name="trollbridge")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Old-school house rules for Foundry VTT and MapTool.

    With no command, starts the bridge and opens its console.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # piped on Windows, it could not carry "→" or most names
            stream.reconfigure(encoding="utf-8")
    if ctx.invoked_subcommand is None:
        ctx.invoke(_load("serve"))
