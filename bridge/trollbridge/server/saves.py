"""Tells, from what a save carries, which campaign it is and how far that had got.

A VTT that keeps a save sends its text with every message. One key opens a campaign and all its copies.
"""

from contextlib import AbstractContextManager, nullcontext
from hashlib import sha256
from typing import TYPE_CHECKING, NamedTuple

from ..campaign.branches import Bookmark, Branches, Place
from ..campaign.journal import Journal
from ..campaign.registry import Campaign, journal_path
from ..campaign.save import Save, choices_of, read_save
from ..vtt.cards.phrases import counted

if TYPE_CHECKING:
    from .bridge import Bridge

MAX_DOUBTS = 100


class Claim(NamedTuple):
    """What a client says of the campaign that it has open."""

    client: str
    text: str  # blank until the bridge has given it one
    place: str = ""
    title: str = ""
    joined: str = ""  # the campaign whose conversation its websocket is in


class Unconfirmed(Exception):
    """The save is an older one, or else the client read it just before another client wrote it."""


class Saves:
    def __init__(self, bridge: "Bridge") -> None:
        self._bridge = bridge
        # By campaign and client. A doubt stands only until that client's next message, or the next rewind:
        # after either, the same text may again have been read just before it was overwritten.
        self._doubts: dict[tuple[str, str], Claim] = {}

    def find(self, paired_id: str, claim: Claim) -> str:
        """The id of the campaign that a save belongs to, of those that there are."""
        save = self._read(paired_id, claim)
        if not ((save and save.copy_id) or self._bridge.registry.has_copies):
            return paired_id
        campaign, _, _ = self._follow(paired_id, claim, save)
        return campaign.id

    def open(self, paired_id: str, claim: Claim, *, is_sure: bool = False) -> str:
        """The same, once the campaign's rules and journal are as the save has them. May raise Unconfirmed."""
        bridge, save = self._bridge, self._read(paired_id, claim)
        campaign, place, parting = self._follow(paired_id, claim, save)
        is_repeated = self._doubts.pop((paired_id, claim.client), None) == claim
        is_named = parting is not None and parting == claim.place
        if bridge.conversation(campaign.id).clients > (claim.joined == campaign.id) and not is_named:
            return campaign.id  # it is open on another page, so no other save has been loaded
        if place and place.standing == "unknown" and self._branches(campaign).is_unclaimed and not is_named:
            self._branches(campaign).adopt(place.bookmark)
        elif place and (parting or place.standing == "older"):
            if not (is_sure or is_named or is_repeated):
                if len(self._doubts) >= MAX_DOUBTS:
                    self._doubts.clear()
                self._doubts[paired_id, claim.client] = claim
                raise Unconfirmed
            self._doubts.clear()
            if parting:
                self._copy(campaign, parting, place, claim.title)
                return self.open(paired_id, claim, is_sure=True)
            self._rewind(campaign, place.bookmark)
        if save is None:
            bridge.conversation(campaign.id).notice(
                "This campaign's choice of rules cannot be read", "Run Set up, and choose them again."
            )
        if claim.text or campaign.first_save:
            bridge.registry.save(campaign.but(**choices_of(save or Save())))
        elif campaign.ruleset:
            bridge.registry.save(campaign.but(first_save=self.text(campaign.id, claim)))
        return campaign.id

    def text(self, campaign_id: str, claim: Claim) -> str:
        """What the save is to hold from now on."""
        campaign = self._bridge.registry.campaigns[campaign_id]
        return self._save(campaign, claim, self._branches(campaign).bookmark()).text

    def is_current(self, campaign_id: str, claim: Claim) -> bool:
        """Whether the save needs no change, its bookmark aside."""
        save = read_save(claim.text)
        campaign = self._bridge.registry.campaigns[campaign_id]
        return save is not None and save == self._save(campaign, claim, save.bookmark)

    def kept(self, campaign_id: str, claim: Claim) -> AbstractContextManager[None]:
        """To be put around the handling of a `done`, which shows that the save holds its new text."""
        save = read_save(claim.text)
        if not (save and save.bookmark):
            return nullcontext()
        return self._branches(self._bridge.registry.campaigns[campaign_id]).reaching(save.bookmark)

    def _read(self, paired_id: str, claim: Claim) -> Save | None:
        """A save from before they carried anything stands where its campaign stood at the upgrade."""
        text = claim.text or self._bridge.registry.campaigns[paired_id].first_save
        return read_save(text) if text else Save()

    def _follow(
        self, paired_id: str, claim: Claim, save: Save | None
    ) -> tuple[Campaign, Place | None, str | None]:
        """The save's campaign, its place in that journal, and any name that marks it as a new copy."""
        registry = self._bridge.registry
        campaign = registry.campaigns[paired_id]
        if save and save.copy_id:
            campaign = registry.copy_of(campaign, save.copy_id, claim.title)
        if not (save and save.bookmark):
            return campaign, None, None
        renamed = claim.place if save.place and claim.place not in ("", save.place) else None
        while True:
            place = self._branches(campaign).place_of(save.bookmark)
            parting = renamed or (place.bookmark.branch if place.standing in ("shelved", "unknown") else None)
            copy = parting and registry.campaigns.get(campaign.but(copy_id=_copy_id(campaign, parting)).id)
            if not copy:
                return campaign, place, parting
            campaign, renamed = copy, None

    def _copy(self, campaign: Campaign, parting: str, place: Place, title: str) -> None:
        copy_id = _copy_id(campaign, parting)
        if place.standing != "unknown":
            path = journal_path(self._bridge.data_dir, campaign.but(copy_id=copy_id))
            self._branches(campaign).copy(Journal(path), place.bookmark)
        self._bridge.registry.copy_of(campaign, copy_id, title)

    def _rewind(self, campaign: Campaign, bookmark: Bookmark) -> None:
        results = self._branches(campaign).rewind(bookmark)
        self._bridge.forget(campaign.id)
        if results:
            self._bridge.conversation(campaign.id).notice(
                "This is an older save, or a copy",
                f"Play goes on from here. The log and Undo leave out {counted(results, 'later result')}.",
            )

    def _save(self, campaign: Campaign, claim: Claim, bookmark: Bookmark | None) -> Save:
        place = claim.place or (read_save(claim.text) or Save()).place
        return Save(copy_id=campaign.copy_id, place=place, bookmark=bookmark, **choices_of(campaign))

    def _branches(self, campaign: Campaign) -> Branches:
        return Branches(self._bridge.conversation(campaign.id).journal)


def _copy_id(campaign: Campaign, parting: str) -> str:
    """The same whenever that save is opened, so that it finds the copy that was made for it."""
    return sha256(f"{campaign.id}\n{parting}".encode()).hexdigest()[:12]
