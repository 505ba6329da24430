"""What the commands that use a data folder share."""

import re
from pathlib import Path

import click

from ..server.folders import default_data_dir
from ..vtt.protocol import DEFAULT_PORT

FOLDER = click.Path(file_okay=False, path_type=Path)

data = click.option(
    "--data",
    "data_dir",
    type=FOLDER,
    default=default_data_dir,
    help="The folder for journals, pairing keys and house rules.",
)
rules = click.option(
    "--rules", "rules_dir", type=FOLDER, help="The folder of house rules.  [default: DATA/rules]"
)
port = click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True)


def printable(text: str) -> str:
    """Without control characters, by which a token's name could steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", "", text)


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))
