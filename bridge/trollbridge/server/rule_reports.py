"""Checks the GM's own profiles, which share the rules folder."""

from pathlib import Path

from ..errors import Refusal
from ..rulesets import FileReport
from ..vtt.adapters import load_adapter
from ..vtt.sheets.profile_files import FOLDER, Profiles


def profile_paths(rules_dir: Path) -> list[Path]:
    paths = (rules_dir / FOLDER).glob("*/[!.~]*")
    return sorted(path for path in paths if path.suffix.lower() == ".toml")


def profile_reports(rules_dir: Path) -> list[FileReport]:
    reports = []
    for path in profile_paths(rules_dir):
        report = FileReport(path.stem, path.stem, "profile", path)
        try:
            Profiles(rules_dir).get(load_adapter(path.parent.name), path.stem)
        except Refusal as error:
            report = report._replace(errors=[str(error)])
        reports.append(report)
    return reports
