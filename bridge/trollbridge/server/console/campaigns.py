"""Pairing, and what the console shows of the real campaigns. Nothing here changes a token."""

import logging
from contextlib import closing
from functools import partial
from pathlib import Path

from starlette.responses import Response

from ...campaign.click import Id, Message
from ...campaign.journal import Journal
from ...campaign.registry import Campaign, journal_path
from ...errors import Refusal, TrollbridgeError
from ...odds import Progress
from ...rules import Token
from ...vtt.adapter import Json
from ...vtt.adapters import adapter_names
from ...vtt.cards.log import gaps_in, markdown, results
from ..bridge import Bridge
from .figures import figure_of
from .follower import Follower
from .removed import read_removed
from .workers import Job

log = logging.getLogger(__name__)


class OfVtt(Message):
    vtt: Id


class OfCampaign(Message):
    campaign: Id


class OfKey(OfCampaign):
    key: Id  # its digest


class OfToken(OfCampaign):
    address: Id


class Campaigns:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._vtts = [self._vtt(name) for name in adapter_names()]
        self._followers: dict[str, Follower] = {}

    def overview(self, asked: Message) -> Json:
        return {
            "code": self._bridge.pairing.code,
            "expires": self._bridge.pairing.expires,
            "vtts": self._vtts,
            "campaigns": [self._standing(each) for each in self.listed()],
        }

    def listed(self) -> list[Campaign]:
        """The one that was paired last comes first."""
        bridge, removed = self._bridge, read_removed(self._bridge.data_dir).campaigns
        listed = [each for each in bridge.registry.campaigns.values() if each.keys or each.id not in removed]
        listed.sort(key=lambda each: (bool(each.keys), max((key.paired for key in each.keys), default=0)))
        return listed[::-1]

    async def party(self, campaign: Campaign) -> dict[str, Token]:
        """By address, in order of name, and as each was last seen."""
        follower = await self._follow(campaign)
        removed = read_removed(self._bridge.data_dir).tokens.get(campaign.id, {})
        return {
            address: token
            for address, token in sorted(follower.party.items(), key=lambda each: each[1].name)
            if removed.get(address) != follower.last_result[address]
        }

    def new_code(self, asked: Message) -> None:
        self._bridge.pairing.renew()

    def revoke(self, asked: OfKey) -> None:
        self._bridge.registry.revoke(self._find(asked).id, asked.key)
        removed = read_removed(self._bridge.data_dir)
        if asked.campaign in removed.campaigns:  # that was before it last paired
            removed.but(campaigns=removed.campaigns - {asked.campaign}).save(self._bridge.data_dir)

    def remove_campaign(self, asked: OfCampaign) -> None:
        campaign, removed = self._find(asked), read_removed(self._bridge.data_dir)
        if campaign.keys:
            raise Refusal(f"{campaign.name} is still paired. Revoke its keys first.")
        removed.but(campaigns=removed.campaigns | {campaign.id}).save(self._bridge.data_dir)

    async def remove_token(self, asked: OfToken) -> None:
        follower, removed = await self._follow(self._find(asked)), read_removed(self._bridge.data_dir)
        if result := follower.last_result.get(asked.address):
            tokens = removed.tokens.get(asked.campaign, {}) | {asked.address: result}
            removed.but(tokens=removed.tokens | {asked.campaign: tokens}).save(self._bridge.data_dir)

    def download(self, asked: OfVtt) -> Response:
        name, content = self._bridge.adapter(asked.vtt).download()
        return Response(content, headers={"File-Name": name}, media_type="application/octet-stream")

    async def log(self, asked: OfCampaign) -> Json:
        campaign = self._find(asked)
        follower = await self._follow(campaign)
        view = {
            "campaign": self._standing(campaign),
            "cards": follower.chat.view(),
            "party": [],
            "problem": "",
        }
        try:
            rules = self._bridge.setting(campaign.id).ruleset
        except TrollbridgeError as error:
            return view | {"problem": str(error)}
        party = (await self.party(campaign)).items()
        return view | {"party": [figure_of(rules, token) | {"address": address} for address, token in party]}

    def markdown(self, asked: OfCampaign) -> Job:
        campaign = self._find(asked)
        return partial(_markdown, journal_path(self._bridge.data_dir, campaign), campaign.name)

    async def _follow(self, campaign: Campaign) -> Follower:
        journal, follower = self._bridge.conversation(campaign.id).journal, self._followers.get(campaign.id)
        if follower is None or follower.journal is not journal:  # an older save may have been loaded
            follower = self._followers[campaign.id] = Follower(journal)
        await follower.catch_up()
        return follower

    def _find(self, asked: OfCampaign) -> Campaign:
        if asked.campaign not in self._bridge.registry.campaigns:
            raise Refusal("The bridge knows no such campaign. Reload this page.")
        return self._bridge.registry.campaigns[asked.campaign]

    def _vtt(self, name: str) -> Json:
        try:
            adapter = self._bridge.adapter(name)
        except Exception:  # anyone's package may add an adapter
            log.exception("The adapter %r cannot be loaded", name)
            problem = "Its adapter cannot be loaded. The bridge's window has the details."
            return {"name": name, "title": name, "steps": [], "problem": problem}
        return {"name": name, "title": adapter.title, "steps": adapter.steps, "problem": ""}

    def _standing(self, campaign: Campaign) -> Json:
        bridge, library = self._bridge, self._bridge.library
        conversation, adapter = bridge.conversations.get(campaign.id), bridge.adapters.get(campaign.vtt)
        known = {*library.ids(), *library.addons()}
        rules = [library.name_of(id) if id in known else id for id in (campaign.ruleset, *campaign.addons)]
        heard = bridge.last_heard.get(campaign.id)
        return {
            "id": campaign.id,
            "name": campaign.name,
            "vtt": adapter.title if adapter else campaign.vtt,
            "rules": " + ".join(rules),
            "connected": bool(campaign.keys and conversation and conversation.clients),
            "heard": heard and heard // 60 * 60,
            "keys": campaign.keys,
        }


def _markdown(path: Path, title: str, progress: Progress) -> str:
    with closing(Journal(path, visitor=True)) as journal:
        text = "".join(f"{line}\n" for line in markdown(title, results(journal)))
    return f"{text}\n{gaps}\n" if (gaps := gaps_in(journal)) else text
