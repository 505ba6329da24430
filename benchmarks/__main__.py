import os
import platform
from tempfile import TemporaryDirectory

import click

from . import bridge, features, odds, release, survey
from .measuring import Row

GROUPS = {
    "clicks": bridge.clicks,
    "release": release.release,
    "crowds": bridge.crowds,
    "journals": bridge.journals,
    "starts": bridge.starts,
    "memory": bridge.memory,
    "dice": odds.dice,
    "duels": odds.duels,
    "fights": odds.fights,
}
SURVEYS = {"actions": survey.actions, "features": features.features, "commands": survey.commands}
_WIDTHS = (46, 11, 26, 14, 12)


@click.command()
@click.argument("groups", nargs=-1, type=click.Choice([*GROUPS, *SURVEYS]))
def main(groups: tuple[str, ...]) -> None:
    """Measure the named groups, or all that have targets. Exits with 1 if a target is missed.

    `actions`, `features` and `commands` have none: they time the rest, on a small input and a large one.
    """
    click.echo(f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores")
    _print(Row("what", "ours", "baseline", "ratio", "target"))
    with TemporaryDirectory(prefix="trollbridge-") as compiled:
        # Child processes keep their compiled modules, as those of an installed program do.
        os.environ.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=compiled)
        verdicts = [_print(row) for group in groups or GROUPS for row in (GROUPS | SURVEYS)[group]()]
    raise SystemExit(False in verdicts)


def _print(row: Row) -> bool | None:
    cells = (f"{cell:{width}}" for cell, width in zip(row, _WIDTHS, strict=False))
    click.echo(("".join(cells) + {True: "holds", False: "MISSED", None: ""}[row.holds]).rstrip())
    return row.holds


main()
