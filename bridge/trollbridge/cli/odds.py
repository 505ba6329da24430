import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click
from rich.console import Console, RenderableType
from rich.progress import Progress

from .. import harness, odds
from ..errors import Refusal
from ..rules import RuleSet, Token
from ..rules.names import suggestion
from ..rulesets import Library
from ..server.folders import default_rules_dir
from . import _charts, _options

_FILE = click.Path(path_type=Path)
_json = click.option("--json", "as_json", is_flag=True, help="Print the odds as JSON.")


@click.group("odds")
def command() -> None:
    """How deadly is it? Odds from the same rules that run in play."""


@command.command(context_settings={"ignore_unknown_options": True})
@click.argument("dice", nargs=-1, required=True)
@_json
def roll(dice: tuple[str, ...], as_json: bool) -> None:
    """The chance of each total of DICE, such as 4d6kh3."""
    found = odds.roll(" ".join(dice))
    _show(found, as_json, lambda: _charts.draw_roll(found))


@command.command()
@click.argument("names", nargs=-1, required=True, metavar="RULESET[:TABLE]...")
@click.option("--token", type=(_FILE, str), metavar="FILE ID", help="Roll for this token of a scenario file.")
@click.option("--level", type=click.IntRange(1, 100), help="Of the token.  [default: 1]")
@click.option("--helmet/--no-helmet", default=None, help="Whether the token wears one.")
@click.option("--column", help="Only this column.")
@click.option("--damage", type=click.IntRange(0), default=0, help="For a table that counts it.")
@_options.rules
@_options.data
@_json
def table(
    names: tuple[str, ...],
    token: tuple[Path, str] | None,
    level: int | None,
    helmet: bool | None,
    column: str | None,
    damage: int,
    rules_dir: Path | None,
    data_dir: Path,
    as_json: bool,
) -> None:
    """The chance of each row and each outcome. Name two tables to compare them.

    A rule set alone, such as trollsmyth, means its table for 0 hit points.
    """
    library = Library(rules_dir or default_rules_dir(data_dir))
    given = None
    if token:
        [given] = _chosen(harness.load(token[0], library), [token[1]]).values()
        changes = {"level": level, "helmet": helmet}
        given = given.but(**{field: value for field, value in changes.items() if value is not None})
    found = []
    for name in names:
        rules, table_id = _table_named(library, name)
        subject = given or odds.typical_token(rules, level=level or 1, helmet=bool(helmet))
        columns = rules.tables[table_id].columns
        asked = [column] if column and (columns or len(names) == 1) else columns
        odds_in = partial(odds.table, rules, table_id, subject, damage=damage)
        found.append((name, [odds_in(column=each) for each in asked] or [odds_in()]))
    tables = [each for _, by_column in found for each in by_column]
    _show({"tables": tables}, as_json, lambda: _charts.draw_tables(found))


def _table_named(library: Library, name: str) -> tuple[RuleSet, str]:
    """A table's id alone will do, if it is a home-made one that every rule set has."""
    ruleset_id, _, table_id = name.partition(":")
    if not table_id and name not in library.ids():
        for rules in map(library.get, library.ids()):
            if name in rules.tables:
                return rules, name
    rules = library.get(ruleset_id)
    table_id = table_id or next((id for id, table in rules.tables.items() if "zero" in table.on), "")
    if table_id not in rules.tables:
        raise Refusal(f"Name a table of {rules.name} after a colon. {suggestion(table_id, rules.tables)}")
    return rules, table_id


def _contest_options(function: Callable[..., None]) -> Callable[..., None]:
    for option in (
        _json,
        _options.data,
        _options.rules,
        click.option("--seed", type=int, help="Makes sampled odds repeatable."),
        click.option("--samples", type=click.IntRange(1), help="Sample just this many times."),
        click.option(
            "--seconds",
            type=click.FloatRange(0, min_open=True),
            default=odds.SECONDS,
            show_default=True,
            help="The most to spend on sampling.",
        ),
        click.option("--fight-on", is_flag=True, help="The maimed and the dying do not give up."),
    ):
        function = option(function)
    return function


@command.command()
@click.argument("file", type=_FILE)
@click.argument("a")
@click.argument("b")
@_contest_options
def duel(
    file: Path, a: str, b: str, rules_dir: Path | None, data_dir: Path, as_json: bool, **settings: Any
) -> None:
    """Tokens A and B of a scenario FILE trade plain attacks until one is out."""
    scenario = harness.load(file, Library(rules_dir or default_rules_dir(data_dir)))
    with _progress() as progress:
        found = odds.duel(scenario.rules, _chosen(scenario, [a, b]), progress=progress, **settings)
    _show(found, as_json, lambda: _charts.draw_fight(found, duel=True))


@command.command()
@click.argument("file", type=_FILE)
@click.argument("tokens", nargs=-1)
@click.option("--targeting", type=click.Choice(list(odds.TARGETING)), default="random", show_default=True)
@_contest_options
def fight(
    file: Path,
    tokens: tuple[str, ...],
    rules_dir: Path | None,
    data_dir: Path,
    as_json: bool,
    **settings: Any,
) -> None:
    """The party against the monsters: the TOKENS of a scenario FILE, or all of them."""
    scenario = harness.load(file, Library(rules_dir or default_rules_dir(data_dir)))
    with _progress() as progress:
        fighters = _chosen(scenario, tokens or scenario.tokens)
        found = odds.fight(scenario.rules, fighters, progress=progress, **settings)
    _show(found, as_json, lambda: _charts.draw_fight(found, duel=False))


def _chosen(scenario: harness.Scenario, ids: Iterable[str]) -> Mapping[str, Token]:
    tokens = {}
    for id in ids:
        if id not in scenario.tokens:
            raise Refusal(f'{scenario.path.name} has no token "{id[:40]}". {suggestion(id, scenario.tokens)}')
        tokens[id] = scenario.tokens[id]
    return tokens


@contextmanager
def _progress() -> Iterator[Callable[[float], None]]:
    errors = Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bars:
        task = bars.add_task("Sampling", total=1, visible=False)
        yield lambda share: bars.update(task, completed=share, visible=True)


def _show(found: object, as_json: bool, draw: Callable[[], list[RenderableType]]) -> None:
    if as_json:
        click.echo(json.dumps(found, indent=2))
    else:
        _charts.terminal().print(*draw(), sep="\n")
