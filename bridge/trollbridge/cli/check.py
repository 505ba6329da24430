"""`trollbridge check`."""

from collections.abc import Iterator
from pathlib import Path

import click

from ..rulesets import FileReport, Library
from ..rulesets.files import FileError
from ..server.folders import default_rules_dir
from ..server.rule_reports import profile_reports
from . import _options


@click.command("check")
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
@_options.data
@_options.rules
def command(paths: tuple[Path, ...], data_dir: Path, rules_dir: Path | None) -> None:
    """Find mistakes in house rules.

    Checks the rules folder, or else the files and folders given. Exits with 2 if a file cannot be used.
    """
    paths = paths or (rules_dir or default_rules_dir(data_dir),)
    reports = [report for path in paths for report in _reports_on(path)]
    for report in reports:
        verdict = click.style("cannot be used", fg="red") if report.errors else click.style("ok", fg="green")
        click.echo(f"{report.path}: {verdict}", err=bool(report.errors))
        for error in report.errors:
            click.echo(f"  {error}", err=True)
        for note in report.notes:
            click.secho(f"  Note: {note}", fg="yellow")
    if not reports:
        click.echo(f"There are no house rules in {paths[0]}. `trollbridge new` starts a file.")
    raise SystemExit(2 if any(report.errors for report in reports) else 0)


def _reports_on(path: Path) -> Iterator[FileReport]:
    """A file is read with its neighbours, which it may extend."""
    if not path.is_file():
        yield from (*Library(path).report(), *profile_reports(path))
        return
    is_profile = path.resolve().parent.parent.name == "profiles"
    reports = profile_reports(path.resolve().parents[2]) if is_profile else Library(path.parent).report()
    own = [report for report in reports if report.path.resolve() == path.resolve()]
    if not own:
        raise FileError(path, "", "a rule file's name ends in .toml. For a table, use `trollbridge import`.")
    yield from own
