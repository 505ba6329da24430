"""`trollbridge import`."""

import json
import re
import sys
from pathlib import Path

import click

from ..errors import Refusal
from ..rulesets import Library
from ..rulesets.files import MAX_FILE_BYTES, decoded, read_text
from ..rulesets.importing import ImportedTable, free_id, read_table, save_table
from ..rulesets.importing.monsters import save_monsters
from ..server.folders import default_rules_dir
from ..statblocks import StatBlock, account, find_stat_blocks, read_stat_blocks
from . import _options

_SHOWN = 70  # characters of each row
_NAMES_DICE = re.compile(r"\b\d*d(?:\d+|%)", re.IGNORECASE)


@click.command("import")
@click.argument("file", type=click.Path(allow_dash=True, path_type=Path))
@click.option("--save", is_flag=True, help="Put it in the rules folder, for every campaign.")
@click.option(
    "--at-zero", is_flag=True, help="Make it an add-on that takes the place of the rule at 0 hit points."
)
@click.option("--json", "as_json", is_flag=True, help="Print what was read as JSON.")
@click.option(
    "--as", "kind", type=click.Choice(["table", "monsters"]), help="What FILE holds, if that is mistaken."
)
@click.option("--name", default="", help="Its name.  [default: its title, or the file's name]")
@click.option("--dice", default="", help="The dice to roll, if the table does not say.")
@_options.data
@_options.rules
def command(
    *,
    file: Path,
    save: bool,
    at_zero: bool,
    as_json: bool,
    kind: str | None,
    name: str,
    dice: str,
    data_dir: Path,
    rules_dir: Path | None,
) -> None:
    """Turn a table into a rule file, or read stat blocks.

    FILE holds pasted text, Markdown, CSV, TSV or a Foundry RollTable export; - is standard input.
    Prints the rule file, and on standard error what was understood. Exits with 2 on a gap or an overlap.
    Of stat blocks, it prints what was understood and what is left to the GM.
    """
    if str(file) == "-":
        text = decoded(sys.stdin.buffer.read(MAX_FILE_BYTES + 1), Path("standard input"))
    else:
        text = read_text(file)
    if kind == "monsters" or (not kind and not dice and _holds_monsters(text)):
        blocks = read_stat_blocks(text)
        _show_monsters(blocks, as_json=as_json)
        if save:
            saved = save_monsters(blocks, Library(rules_dir or default_rules_dir(data_dir)), name)
            for why in saved.left_out:
                click.secho(f"Not saved: {why}", fg="yellow", err=True)
            click.echo(
                f"Saved {len(saved.names)} in {saved.path}, for Set up token in every campaign.", err=True
            )
        return
    table = read_table(
        text,
        name,
        dice,
        fallback_name=" ".join(file.stem.replace("_", "-").split("-")).strip().capitalize() or "Table",
    )._replace(at_zero=at_zero)
    _show(table)
    if as_json:
        click.echo(json.dumps(table.as_json(), indent=2, ensure_ascii=False))
    if save:
        path = save_table(table, Library(rules_dir or default_rules_dir(data_dir)))
        use = "Tick it in Set up." if at_zero else '"Roll a table" now offers it in every campaign.'
        click.echo(f"Saved as {path}. {use}", err=True)
    elif not as_json:
        click.echo(table.as_toml(free_id(table, Library())), nl=False)
        click.echo("To put it in the rules folder, run this again with --save.", err=True)


def _holds_monsters(text: str) -> bool:
    """A table of wandering monsters has stat blocks in its rows, and is a table all the same."""
    blocks = find_stat_blocks(text)
    if not blocks:
        return False
    try:
        rows = read_table(text).rows
    except Refusal:
        heading = text.strip().partition("\n")[0]
        return len(heading) > _SHOWN or not _NAMES_DICE.search(heading) or bool(find_stat_blocks(heading))
    return len(rows) < 2 or sum(len(find_stat_blocks(row.text)) for row in rows) < len(blocks)


def _show_monsters(blocks: list[StatBlock], *, as_json: bool) -> None:
    if as_json:
        click.echo(
            json.dumps({"monsters": [block.as_json() for block in blocks]}, indent=2, ensure_ascii=False)
        )
        return
    for block in blocks:
        click.secho(
            (block.name or "A monster with no name") + (f" ({block.number})" if block.number else ""),
            bold=True,
        )
        for line in account(block):
            click.echo(f"  {line}")
        for note in block.notes:
            click.secho(f"  Note: {note}", fg="yellow")


def _show(table: ImportedTable) -> None:
    click.secho(f"{table.name}: {table.dice}, {len(table.rows)} rows", bold=True, err=True)
    width = max(len(str(row.span)) for row in table.rows)
    for row in table.rows:
        text = row.text if len(row.text) <= _SHOWN else f"{row.text[: _SHOWN - 23]}...{row.text[-20:]}"
        click.echo(f"  {row.span!s:>{width}}  {text}", err=True)
    for note in table.notes:
        click.secho(note, fg="yellow", err=True)
