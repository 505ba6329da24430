"""The campaigns that have paired: their keys and their choice of rules.

This is kept apart from the journals, so that a damaged journal unpairs nobody.
"""

import json
import os
import secrets
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from .click import Message, Raw
from .files import StorageError, cannot_write, set_aside, too_new
from .save import Choices

VERSION = 1
FILE = "campaigns.json"
MAX_KEYS = 20  # for each campaign; past that the oldest is revoked


class DamagedList(StorageError):
    pass


class Key(Message):
    digest: str  # the key itself is never stored
    origin: str = ""  # the web page that it was given to
    paired: int  # when, in seconds


class Campaign(Choices):
    """Where the VTT keeps a save, the choices are those of the save that was last heard from."""

    vtt: str
    world: str
    title: str = ""
    facts: dict[str, Raw] = {}
    keys: tuple[Key, ...] = ()  # a copy has those of the campaign that paired
    copy_id: str = ""
    number: int = 1  # tells it from copies with the same title
    first_save: str = ""  # stands for the saves that were made before saves carried anything

    @property
    def id(self) -> str:
        """The same after pairing again, so that the campaign finds its journal."""
        return _id_of(self.vtt, self.world, self.copy_id)

    @property
    def name(self) -> str:
        name = self.title or self.world
        return name if self.number == 1 else f"{name} ({self.number})"

    @property
    def has_journal(self) -> bool:
        """It should have: the journal is begun when rules are first chosen."""
        return bool(self.ruleset)

    def shares_keys_with(self, other: "Campaign") -> bool:
        return (self.vtt, self.world) == (other.vtt, other.world)


class _File(Message):
    version: int
    campaigns: tuple[Campaign, ...]


def read_campaigns(folder: Path) -> tuple[Campaign, ...]:
    path = folder / FILE
    if not path.exists():
        return ()
    try:
        content = json.loads(path.read_bytes())
        match content:
            case {"version": int(version)} if version > VERSION:
                raise too_new(path)
        return _File.model_validate(content).campaigns
    except OSError as error:
        raise StorageError(f"{path} cannot be read ({error.strerror}). Check its permissions.") from None
    except ValueError:
        raise DamagedList(
            f"{path} is damaged. The bridge will set it aside when it starts. Then pair each campaign again."
        ) from None


def journal_path(folder: Path, campaign: Campaign) -> Path:
    return folder / f"journal-{campaign.id}.sqlite3"


class Registry:
    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE
        self.damaged: Path | None = None
        try:
            campaigns = read_campaigns(folder)
        except DamagedList:
            campaigns = ()
            self.damaged = set_aside(self._path)
        self._hold({campaign.id: campaign for campaign in campaigns})

    def find(self, key: str, vtt: str, origin: str) -> str | None:
        """The id of the campaign that this key opens, from this page."""
        return self._by_key.get((_digest(key), vtt, origin))

    def pair(self, vtt: str, world: str, origin: str, now: float) -> tuple[Campaign, str]:
        """A new key, and its campaign with that key added. Nothing counts until the campaign is saved."""
        campaign = Campaign(vtt=vtt, world=world)
        campaign = self.campaigns.get(campaign.id, campaign)
        key = f"tb-{secrets.token_hex(24)}"
        keys = (*campaign.keys, Key(digest=_digest(key), origin=origin, paired=int(now)))
        return campaign.but(keys=keys[-MAX_KEYS:]), key

    def copy_of(self, campaign: Campaign, copy_id: str, title: str = "") -> Campaign:
        """It is made if it is new."""
        copy = campaign.but(copy_id=copy_id, title=title or campaign.title, first_save="")
        if copy.id not in self.campaigns:
            family = filter(copy.shares_keys_with, self.campaigns.values())
            self.save(copy.but(number=1 + sum(other.title == copy.title for other in family)))
        return self.campaigns[copy.id]

    def revoke(self, campaign_id: str, digest: str) -> None:
        campaign = self.campaigns[campaign_id]
        self.save(campaign.but(keys=tuple(key for key in campaign.keys if key.digest != digest)))

    def save(self, campaign: Campaign) -> None:
        if self.campaigns.get(campaign.id) == campaign:
            return
        campaigns = {
            id: other.but(keys=campaign.keys) if other.shares_keys_with(campaign) else other
            for id, other in (self.campaigns | {campaign.id: campaign}).items()
        }
        text = _File(version=VERSION, campaigns=tuple(campaigns.values())).model_dump_json(indent=2)
        draft = self._path.with_suffix(".new")
        try:
            with draft.open("w", encoding="utf-8") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self._path)
        except OSError as error:
            raise cannot_write(self._path, error) from error
        self._hold(campaigns)

    def _hold(self, campaigns: dict[str, Campaign]) -> None:
        self.campaigns = campaigns
        self.has_copies = any(campaign.copy_id for campaign in campaigns.values())
        self._by_key = {
            (key.digest, campaign.vtt, key.origin): id
            for id, campaign in campaigns.items()
            for key in campaign.keys
            if not campaign.copy_id
        }


@lru_cache(maxsize=64)  # it is asked ten times in a click
def _id_of(*names: str) -> str:
    return _digest("\n".join(filter(None, names)))[:16]


@lru_cache(maxsize=1)  # a key comes with every message
def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()
