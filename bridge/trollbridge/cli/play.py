import json
import secrets
from dataclasses import asdict
from pathlib import Path

import click

from .. import harness
from ..rulesets import Library
from ..server.folders import default_rules_dir
from . import _options


@click.command("play")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--via", default="core", metavar="core|foundry|maptool", help="The route to the rules.")
@_options.data
@click.option(
    "--rules",
    "rules_dir",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder of house rules.  [default: DATA/rules]",
)
@click.option("--seed", type=int, help="Decides the dice that the file does not list.")
@click.option("--json", "as_json", is_flag=True, help="Print the reports as JSON.")
def command(
    files: tuple[Path, ...], via: str, data_dir: Path, rules_dir: Path | None, seed: int | None, as_json: bool
) -> None:
    """Play scenario files with no VTT.

    Exits with 0 if every expectation held, 1 if one failed, and 2 if a file cannot be used.
    """
    library = Library(rules_dir or default_rules_dir(data_dir))
    scenarios = [harness.load(path, library) for path in files]
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    reports = []
    for scenario in scenarios:
        reports.append(harness.play(scenario, library, via, seed))
        if not as_json:
            _print(reports[-1], len(scenario.steps))
    passed = all(report.passed for report in reports)
    if as_json:
        scenario_reports = [{"passed": report.passed, **asdict(report)} for report in reports]
        click.echo(json.dumps({"passed": passed, "scenarios": scenario_reports}, indent=2, default=str))
    elif len(reports) > 1:
        click.echo(f"{sum(report.passed for report in reports)} of {len(reports)} scenarios held.")
    raise SystemExit(0 if passed else 1)


def _print(report: harness.ScenarioReport, steps: int) -> None:
    click.secho(report.title, bold=True)
    for step in report.steps:
        title, *lines = step.lines or ["Nothing to tell."]
        click.echo(f"{step.number:>3}. {title}")
        for line in lines:
            click.echo(f"       {line}")
    for failure in report.failures:
        click.secho(f"FAILED {failure}", fg="red")
    how = f"via {report.via}, seed {report.seed}"
    if report.passed:
        click.secho(f"Every step held ({how}).\n", fg="green")
    else:
        click.secho(f"Stopped at step {len(report.steps)} of {steps} ({how}).\n", fg="red")
