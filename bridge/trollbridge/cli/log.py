"""`trollbridge log`."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from datetime import datetime
from pathlib import Path

import click

from ..campaign.files import StorageError
from ..campaign.journal import Journal
from ..campaign.registry import Campaign, journal_path, read_campaigns
from ..errors import Refusal
from ..vtt.cards.log import Logged, gaps_in, markdown, results
from . import _options
from ._options import printable


@click.command("log")
@click.argument("campaign", required=False)
@_options.data
@click.option("--since", type=click.DateTime(["%Y-%m-%d"]), metavar="YYYY-MM-DD", help="Start on this day.")
@click.option("--markdown", "as_markdown", is_flag=True, help="Write Markdown, for campaign notes.")
@click.option(
    "--to", type=click.Path(dir_okay=False, allow_dash=True), default="-", help="Write to this file."
)
@click.option("--replace", is_flag=True, help="Do not ask before writing over that file.")
def command(
    campaign: str | None, data_dir: Path, since: datetime | None, as_markdown: bool, to: str, replace: bool
) -> None:
    """Print a campaign's results, as the GM saw them.

    CAMPAIGN is any part of its name. It can be left out if there is only one.
    """
    chosen = _find(data_dir, campaign or "")
    if to != "-" and Path(to).is_file() and not replace:
        click.confirm(f"{to} is there already. Write over it?", abort=True)
    log: list[Logged] = []
    with closing(
        Journal(journal_path(data_dir, chosen), visitor=True, expected=chosen.has_journal)
    ) as journal:
        try:
            log.extend(results(journal, since.date() if since else None))
            fault = gaps_in(journal)
        except StorageError as error:  # what came before the damage is still worth having
            fault = str(error)
    if log or not fault:
        _write(markdown(chosen.name, log) if as_markdown else _plain(log), to)
    if fault:
        raise Refusal(fault)


def _write(lines: Iterable[str], to: str) -> None:
    text = "".join(f"{printable(line)}\n" for line in lines)
    if to == "-":
        click.echo(text, nl=False)
        return
    try:
        Path(to).write_text(text, encoding="utf-8")
    except OSError as error:
        raise Refusal(f"{to} cannot be written ({error.strerror}). Name another file with --to.") from error


def _find(data_dir: Path, name: str) -> Campaign:
    campaigns = read_campaigns(data_dir)
    if not campaigns:
        raise Refusal(
            f"No campaign has paired with the bridge in {data_dir}. Name another folder with --data."
        )
    wanted = name.casefold()
    exact = [campaign for campaign in campaigns if wanted in (campaign.id, campaign.name.casefold())]
    found = exact or [campaign for campaign in campaigns if wanted in campaign.name.casefold()]
    if len(found) != 1:
        known = "; ".join(f"{campaign.name} ({campaign.id})" for campaign in found or campaigns)
        raise Refusal(f"Name one campaign, or give its id: {known}.")
    return found[0]


def _plain(log: Iterable[Logged]) -> Iterator[str]:
    for result in log:
        yield f"{result.when:%Y-%m-%d %H:%M}  {result.title}{' (undone)' if result.undone else ''}"
        yield from (f"    {line}" for line in result.lines)
