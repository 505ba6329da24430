"""Watches the rules folder, and tells the terminal and the GMs what came of each save."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..campaign.registry import Campaign
from ..errors import TrollbridgeError
from ..rules import RuleSet
from ..rulesets import FileReport
from ..rulesets.folder import prepare
from ..rulesets.memo import digest_of
from ..rulesets.reports import reports_on
from ..rulesets.rule_file import rule_paths
from ..rulesets.snapshot import Snapshot
from ..vtt.adapter import Setting
from ..vtt.sheets.profile import Profile
from . import ac_scale
from .bridge import Bridge
from .rule_reports import profile_paths, profile_reports

SETTLING = 0.1  # seconds before the watch begins, so that a VTT that is waiting is answered first
# Network drives send no word of changes, and nor does a folder that was removed and made again.
LOOK_EVERY = 2_000  # milliseconds
HELD = "Meanwhile, the last good rules stay in force while the bridge runs."
_MOST_NOTES = 5


class _Stamp(NamedTuple):
    status: tuple[int, int]  # when it was saved, and its size
    digest: bytes


Stamps = dict[Path, _Stamp]


class _Standing(NamedTuple):
    setting: Setting | None
    trouble: str


class Reloader:
    """`watch` is a chore for the server. `say` prints a line in the terminal.

    Files are read and checked in another thread, while clicks go on under the rules as they were.
    """

    def __init__(self, bridge: Bridge, rules_dir: Path, say: Callable[[str], None]) -> None:
        self._bridge, self._rules_dir, self._say = bridge, rules_dir, say
        self._stamps: Stamps = {}
        self._reports: dict[Path, FileReport] = {}
        self._turn = asyncio.Lock()

    async def watch(self) -> None:
        try:
            prepare(self._rules_dir)
        except TrollbridgeError as error:
            self._say(str(error))
            return
        # watchfiles only heeds a cancellation at its next look, which would hold up Ctrl+C.
        stop = asyncio.Event()
        looking = asyncio.create_task(self._keep_looking(stop))
        try:
            await asyncio.shield(looking)
        finally:
            stop.set()
            await looking

    async def _keep_looking(self, stop: asyncio.Event) -> None:
        self._bridge.rule_watchers.append(self._look)
        async with self._turn:
            await _safely(self._start())
        await asyncio.sleep(SETTLING)
        from watchfiles import awatch

        await _safely(self._look())
        async for _ in awatch(
            self._rules_dir,
            stop_event=stop,
            rust_timeout=LOOK_EVERY,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        ):
            await _safely(self._look())

    async def _start(self) -> None:
        self._stamps = await asyncio.to_thread(_stamps, self._rules_dir, {})
        await self._reload()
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
                f'The campaign "{campaign.name}" cannot be played until its rules are put right. {error}'
            )

    async def _look(self) -> None:
        async with self._turn:
            await self._reload_if_changed()

    async def _reload_if_changed(self) -> None:
        stamps, self._stamps = self._stamps, await asyncio.to_thread(_stamps, self._rules_dir, self._stamps)
        changed = {path for path, _ in _digests(stamps) ^ _digests(self._stamps)}
        if not changed:
            return
        # This also builds the rules of campaigns that have not clicked yet, to be fallen back on.
        before = [(campaign, self._standing_of(campaign)) for campaign in self._campaigns()]
        reports = self._reports
        await self._reload()
        # On the files that were saved, and on those that this has broken or mended.
        news = [
            report
            for path, report in self._reports.items()
            if path in changed or report.errors != reports.get(path, report).errors
        ]
        for report in news:
            self._say("\n  ".join(_account_of(report)))
        for path in sorted(changed - self._stamps.keys()):
            self._say(f"{path.name} is gone.")
        for campaign, standing in before:
            self._tell(campaign, standing, news)

    async def _reload(self) -> None:
        if self._stamps:  # pydantic builds a model at its first use, which two threads must not do at once
            RuleSet.model_rebuild()
            Profile.model_rebuild()
        snapshot, self._reports = await asyncio.to_thread(self._check)
        self._bridge.library.adopt(snapshot)
        for adapter in self._bridge.adapters.values():
            self._bridge.profiles.reload(adapter)

    def _check(self) -> tuple[Snapshot, dict[Path, FileReport]]:
        snapshot = self._bridge.library.look_again()
        reports = (*reports_on(snapshot), *profile_reports(self._rules_dir))
        return snapshot, {report.path: report for report in reports}

    def _standing_of(self, campaign: Campaign) -> _Standing:
        try:
            setting = self._bridge.setting(campaign.id)
        except TrollbridgeError as error:
            return _Standing(None, str(error))
        held = self._bridge.library.held_back(campaign.ruleset, campaign.addons)
        return _Standing(setting, f"{held} {HELD}" if held else "")

    def _tell(self, campaign: Campaign, before: _Standing, news: list[FileReport]) -> None:
        now = self._standing_of(campaign)
        general = [report for report in news if _may_reach(report, campaign)]
        troubles = [f"{each.path.name}: {each.errors[0]} {HELD}" for each in general if each.errors]
        if now.trouble:
            self._say(
                f'"{campaign.name}" {"keeps its last good rules" if now.setting else "cannot be played"}.'
            )
            self._notice(campaign, "House rules not reloaded", now.trouble)
        elif troubles:
            self._notice(campaign, "House rules not reloaded", *troubles)
        if not now.trouble and (now != before or len(general) > len(troubles)):
            notes = [f"{report.path.name}: {note}" for report in news for note in report.notes]
            self._notice(campaign, "House rules reloaded", "The next click uses them.", *notes[:_MOST_NOTES])
        if before.setting and now.setting and ac_scale.has_parted(campaign.ac, before.setting, now.setting):
            self._notice(campaign, *ac_scale.notice(now.setting.ruleset, campaign.ac))

    def _notice(self, campaign: Campaign, title: str, *lines: str) -> None:
        with suppress(TrollbridgeError):  # its journal cannot be opened, which its next click will say
            self._bridge.conversation(campaign.id).notice(title, *lines)

    def _campaigns(self) -> list[Campaign]:
        return [campaign for campaign in self._bridge.registry.campaigns.values() if campaign.ruleset]


async def _safely(looking: Awaitable[None]) -> None:
    try:
        await looking
    except Exception:  # a bug that one file shows up must not end the watch
        logging.getLogger(__name__).exception("The rules folder could not be reloaded.")


def _may_reach(report: FileReport, campaign: Campaign) -> bool:
    """True of files that a campaign gets without choosing them. An unreadable one might be such."""
    if report.kind == "profile":
        return report.path.parent.name == campaign.vtt
    return report.kind in ("tables", "monsters", "")


def _account_of(report: FileReport) -> Iterator[str]:
    yield f"{report.path.name} cannot be used:" if report.errors else f"{report.path.name} was reloaded."
    yield from report.errors
    yield from (f"Note: {note}" for note in report.notes)


def _digests(stamps: Stamps) -> set[tuple[Path, bytes]]:
    return {(path, stamp.digest) for path, stamp in stamps.items()}


def _stamps(rules_dir: Path, earlier: Stamps) -> Stamps:
    """A file is only read if it has been saved since, or could not be read then."""
    paths = profile_paths(rules_dir)
    with suppress(TrollbridgeError):
        paths += rule_paths(rules_dir)
    stamps = {}
    for path in paths:
        with suppress(OSError):  # it went between the listing and the look
            found, old = path.stat(), earlier.get(path)
            status = (found.st_mtime_ns, found.st_size)
            stamps[path] = (
                old if old and old.digest and old.status == status else _Stamp(status, digest_of(path))
            )
    return stamps
