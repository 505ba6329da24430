"""Watches the rules folder, and tells the terminal and the GMs what came of each save."""

import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from ..campaign.registry import Campaign
from ..errors import TrollbridgeError
from ..rulesets import Report
from ..rulesets.folder import prepare
from ..rulesets.rule_file import rule_paths
from ..vtt.profiles import FOLDER
from .bridge import Bridge
from .rule_reports import profile_reports

# Network drives send no word of changes, and nor does a folder that was removed and made again.
LOOK_EVERY = 2_000  # milliseconds
HELD = "The last good rules stay in force until the file is put right, or the bridge is stopped."

Stamps = dict[Path, tuple[int, int]]


class Reloader:
    """`watch` is a chore for the server. `say` prints a line in the terminal."""

    def __init__(self, bridge: Bridge, rules_dir: Path, say: Callable[[str], None]) -> None:
        self._bridge, self._rules_dir, self._say = bridge, rules_dir, say
        self._stamps: Stamps = {}
        self._reports: dict[Path, Report] = {}
        self._editions: dict[str, str] = {}  # by campaign, as its GM last heard of them
        self._held: set[str] = set()

    async def watch(self) -> None:
        from watchfiles import awatch

        try:
            prepare(self._rules_dir)
        except TrollbridgeError as error:
            return self._say(str(error))
        self._start()
        changes = awatch(
            self._rules_dir, rust_timeout=LOOK_EVERY, yield_on_timeout=True, ignore_permission_denied=True
        )
        async for _ in changes:
            try:
                self._look()
            except Exception:  # a bug that one file shows up must not end the watch
                logging.getLogger(__name__).exception("The rules folder could not be reloaded.")
        return None

    def _start(self) -> None:
        self._stamps = _stamps(self._rules_dir)
        self._bridge.library.reload()
        self._reports = self._current_reports()
        for report in self._reports.values():
            if report.errors:
                self._say("\n  ".join([f"{report.path} cannot be used:", *report.errors]))
        own = {report.id for report in self._reports.values()}
        shipped = {*self._bridge.library.ids(), *self._bridge.library.addons()} - own
        for campaign in self._campaigns():
            if not shipped.issuperset((campaign.ruleset, *campaign.addons)):
                self._say_if_refused(campaign)

    def _say_if_refused(self, campaign: Campaign) -> None:
        try:
            self._bridge.library.get(campaign.ruleset, campaign.addons)
        except TrollbridgeError as error:
            self._say(
                f'The campaign "{campaign.title}" cannot be played until its rules are put right. {error}'
            )

    def _look(self) -> None:
        stamps = _stamps(self._rules_dir)
        touched = {path for path, _ in stamps.items() ^ self._stamps.items()}
        if not touched:
            return
        self._stamps = stamps
        self._keep_what_is_in_force()
        self._bridge.library.reload()
        for adapter in self._bridge.adapters.values():
            self._bridge.profiles.reload(adapter)
        earlier, self._reports = self._reports, self._current_reports()
        news = [
            report
            for path, report in self._reports.items()
            if path in touched or report.errors != earlier.get(path, report).errors
        ]
        for report in news:
            self._say("\n  ".join(_account_of(report)))
        for path in sorted(touched - stamps.keys()):
            self._say(f"{path.name} is gone.")
        for campaign in self._campaigns():
            self._tell(
                campaign, news, {path for path in touched if earlier.get(path) and earlier[path].errors}
            )

    def _keep_what_is_in_force(self) -> None:
        """Only what has been built can be fallen back on, and a campaign may not have clicked yet."""
        for campaign in self._campaigns():
            self._editions.setdefault(campaign.id, self._bridge.edition(campaign.id))
            with suppress(TrollbridgeError):
                self._bridge.setting(campaign.id)

    def _tell(self, campaign: Campaign, news: list[Report], were_broken: set[Path]) -> None:
        library, edition = self._bridge.library, self._bridge.edition(campaign.id)
        held = library.held_back(campaign.ruleset, campaign.addons)
        # These reach a campaign without its choosing them.
        general = [
            report
            for report in news
            if report.kind in ("", "tables")
            or (report.kind == "profile" and report.path.parent.name == campaign.vtt)
        ]
        failed = [f"{report.path.name}: {report.errors[0]}" for report in general if report.errors]
        mended = campaign.id in self._held or any(
            report.path in were_broken or report.kind == "profile" for report in general
        )
        changed = self._editions.pop(campaign.id) != edition
        self._held.discard(campaign.id)
        if held:
            self._held.add(campaign.id)
            self._say(f'"{campaign.title}" keeps its last good rules.')
            self._notice(campaign, "House rules not reloaded", str(held), HELD)
        elif failed:
            self._notice(campaign, "House rules not reloaded", *failed, HELD)
        if edition and not held and (changed or (mended and not failed)):
            notes = [f"Note: {note}" for report in news for note in report.notes]
            self._notice(campaign, "House rules reloaded", "The next click uses them.", *notes[:5])

    def _notice(self, campaign: Campaign, title: str, *lines: str) -> None:
        with suppress(TrollbridgeError):  # its journal cannot be opened, which its next click will say
            self._bridge.conversation(campaign.id).notice(title, *lines)

    def _campaigns(self) -> list[Campaign]:
        return [campaign for campaign in self._bridge.registry.campaigns.values() if campaign.ruleset]

    def _current_reports(self) -> dict[Path, Report]:
        return {
            report.path: report
            for report in (*self._bridge.library.report(), *profile_reports(self._rules_dir))
        }


def _account_of(report: Report) -> Iterator[str]:
    yield f"{report.path.name} cannot be used:" if report.errors else f"{report.path.name} was reloaded."
    yield from report.errors
    yield from (f"Note: {note}" for note in report.notes)


def _stamps(rules_dir: Path) -> Stamps:
    paths = list((rules_dir / FOLDER).glob("*/*"))
    with suppress(TrollbridgeError):
        paths += rule_paths(rules_dir)
    stamps = {}
    for path in paths:
        with suppress(OSError):  # it went between the listing and the look
            status = path.stat()
            stamps[path] = (status.st_mtime_ns, status.st_size)
    return stamps
