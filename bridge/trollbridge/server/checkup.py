"""Looks for whatever would keep a bridge from working, and changes none of its files."""

import shutil
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Literal, NamedTuple

from ..campaign.files import DAMAGED
from ..campaign.journal import Journal
from ..campaign.registry import Campaign, journal_path, read_campaigns
from ..errors import TrollbridgeError
from ..rulesets import Library
from ..vtt.adapters import adapter_names, load_adapter
from ..vtt.cards.log import gaps_in, results
from ..vtt.sheets.profile_files import Profiles
from . import folders, versions
from .serving import listen

LOW_SPACE = 20 * 2**20  # bytes; an evening's journal takes about one fortieth of that


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "fault"]
    text: str


def check_up(data_dir: Path, rules_dir: Path, port: int) -> Iterator[Finding]:
    yield from _bridge_and_port(data_dir, port)
    yield _space(data_dir)
    for vtt in adapter_names():
        if advice := versions.noted(data_dir, load_adapter(vtt)):
            yield Finding("fault", advice)
    for aside in sorted(data_dir.glob(f"*{DAMAGED}*[0-9]")):
        yield Finding("note", f"{aside.name} was found damaged and set aside. The bridge no longer needs it.")
    try:
        campaigns = read_campaigns(data_dir)
        library = Library(rules_dir)
    except TrollbridgeError as error:
        yield Finding("fault", str(error))
        return
    if not campaigns:
        yield Finding("note", "No campaign has paired yet. Start the bridge, and follow what it says.")
    for campaign in campaigns:
        yield from _campaign(campaign, data_dir, library, Profiles(rules_dir))


def _bridge_and_port(data_dir: Path, port: int) -> Iterator[Finding]:
    try:
        if data_dir.exists():
            folders.lock(data_dir).close()
    except folders.InUse:
        yield Finding(
            "ok", f"A bridge is running on {data_dir}. A second one cannot start on the same folder."
        )
        return
    except TrollbridgeError as error:
        yield Finding("fault", str(error))
    yield Finding("note", 'The bridge is not running. Start it with "trollbridge".')
    try:
        listen(port).close()
    except TrollbridgeError as error:
        yield Finding("fault", str(error))
    else:
        yield Finding("ok", f"Port {port} is free.")


def _space(data_dir: Path) -> Finding:
    folder = data_dir.absolute()
    free = shutil.disk_usage(next(path for path in (folder, *folder.parents) if path.exists())).free
    if free < LOW_SPACE:
        return Finding(
            "fault",
            f"The disk that holds {data_dir} is full or nearly so. The bridge refuses any click that it "
            "cannot journal. Free some space.",
        )
    return Finding("ok", f"The disk has {free // 2**20:,} MiB free.")


def _campaign(campaign: Campaign, data_dir: Path, library: Library, profiles: Profiles) -> Iterator[Finding]:
    name = campaign.name
    try:
        path = journal_path(data_dir, campaign)
        with closing(Journal(path, visitor=True, expected=campaign.has_journal)) as journal:
            journal.check()
            logged = sum(1 for _ in results(journal))
            unfinished = journal.open_entries()
        if gaps := gaps_in(journal):
            yield Finding("fault", f"{name}: {gaps}")
        adapter = load_adapter(campaign.vtt)
        profiles.get(adapter, campaign.profile or adapter.profile_for(campaign.facts))
        if campaign.ruleset:
            ruleset = library.get(campaign.ruleset, campaign.addons)
            yield Finding(
                "ok", f"{name}: {adapter.title}, playing {ruleset.name}. Results in its log: {logged:,}."
            )
        else:
            yield Finding(
                "fault", f"{name} has no rule set. Choose one with Trollbridge's Set up in the VTT."
            )
    except TrollbridgeError as error:
        yield Finding("fault", f"{name}: {error}")
        return
    if not campaign.keys:
        yield Finding("note", f"{name} has no key. Pair it again to play.")
    for entry in unfinished:
        if entry.question:
            yield Finding("note", f"{name} waits for an answer: {entry.question.text}")
        elif entry.delivery:
            yield Finding("note", f"{name} has a result that will be finished before its next click.")
