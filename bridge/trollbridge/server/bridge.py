"""Everything that one running bridge knows. It is used from one thread, the server's."""

import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

from .. import __version__
from ..campaign.journal import Journal
from ..campaign.registry import Campaign, Registry, journal_path
from ..campaign.save import Scale
from ..dice import Draw, system_draw
from ..errors import Refusal, TrollbridgeError
from ..rules import RuleSet
from ..rulesets import Library
from ..vtt.adapter import Adapter, Setting
from ..vtt.adapters import load_adapter
from ..vtt.clicks.conversation import Conversation
from ..vtt.protocol import (
    AddonChoice,
    Choice,
    Choose,
    Describe,
    Hello,
    OptionForm,
    Pair,
    RulesChoice,
    Welcome,
)
from ..vtt.protocol.forms import choices_of, forms_of
from ..vtt.sheets.icons import Icons
from ..vtt.sheets.profile import Profile
from ..vtt.sheets.profile_files import Profiles
from ..vtt.sheets.reading import read_token
from . import ac_scale, folders
from .pairing import Pairing
from .saves import Saves


class Bridge:
    def __init__(
        self,
        data_dir: Path,
        library: Library,
        *,
        rules_dir: Path | None = None,
        adapters: Iterable[Adapter] = (),  # besides those that are installed
        draw: Draw = system_draw,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self._lock = folders.lock(data_dir)
        try:
            self.registry = Registry(data_dir)
        except BaseException:
            self._lock.close()
            raise
        self.data_dir = data_dir
        self.rules_dir = rules_dir
        self.library = library
        # To be awaited after writing a rule file, so that campaigns are told without waiting for the watch.
        self.rule_watchers: list[Callable[[], Awaitable[None]]] = []
        self.profiles = Profiles(rules_dir)
        self.pairing = Pairing(clock)
        self.saves = Saves(self)
        self.adapters = {adapter.name: adapter for adapter in adapters}  # those in use so far
        self.conversations: dict[str, Conversation] = {}  # the same, by campaign id
        self.last_heard: dict[str, float] = {}
        self.clock = clock
        self._draw = draw

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        for conversation in self.conversations.values():
            conversation.journal.close()
        self._lock.close()

    def adapter(self, name: str) -> Adapter:
        if name not in self.adapters:
            self.adapters[name] = load_adapter(name)
        return self.adapters[name]

    def conversation(self, campaign_id: str) -> Conversation:
        if campaign_id not in self.conversations:
            campaign = self.registry.campaigns[campaign_id]
            self.conversations[campaign_id] = Conversation(
                self.adapter(campaign.vtt),
                Journal(journal_path(self.data_dir, campaign), expected=campaign.has_journal),
                lambda kept: self.setting(campaign_id, kept),
                self._draw,
                self.clock,
            )
        return self.conversations[campaign_id]

    def forget(self, campaign_id: str) -> None:
        """Its journal has been wound back, so its conversation must start afresh."""
        self.conversations.pop(campaign_id).journal.close()

    def setting(self, campaign_id: str, kept: RuleSet | None = None) -> Setting:
        campaign = self.registry.campaigns[campaign_id]
        profile = self._profile(campaign).running(campaign.ac)
        return Setting(kept or self._ruleset(campaign), profile, campaign.facts)

    def pair(self, vtt: str, origin: str, pair: Pair) -> str:
        """Gives the new key."""
        self.pairing.check(pair.code, origin)
        campaign, key = self.registry.pair(vtt, pair.world, origin, self.clock())
        self._introduce(campaign, pair.but(title=campaign.title or pair.title))  # it may be a copy's title
        self.pairing.renew()
        return key

    def hello(self, campaign_id: str, hello: Hello | Pair) -> None:
        self._introduce(self.registry.campaigns[campaign_id], hello)

    def choose(self, campaign_id: str, choose: Choose, *, has_save: bool = False) -> OptionForm | None:
        """The tokens' AC runs as it did, until the GM says otherwise. Gives the question for that."""
        addons = tuple(dict.fromkeys(choose.addons))
        campaign = self.registry.campaigns[campaign_id].but(
            ruleset=choose.ruleset, addons=addons, profile=choose.profile, ac=""
        )
        ruleset = self._ruleset(campaign)
        conversation = self.conversation(campaign_id)  # which begins the journal
        if choose.changes:
            adapter, old = self.adapter(campaign.vtt), self._profile_name(campaign)
            campaign = campaign.but(profile=self.profiles.save_changed(adapter, old, choose.changes))
        if self._profile(campaign).ac != "ruleset":
            self.registry.save(campaign)
            return None
        has_tokens = has_save or any(conversation.journal.pages_back(1))
        scale = choose.ac or (has_tokens and self._scale(campaign_id)) or ac_scale.of(ruleset)
        self.registry.save(campaign.but(ac=scale))
        if choose.ac or scale == ac_scale.of(ruleset):
            return None
        if not has_save:  # a script may have nobody to ask
            conversation.notice(*ac_scale.notice(ruleset, scale))
        return ac_scale.question(ruleset, scale)

    def edition(self, campaign_id: str) -> str:
        try:
            ruleset, profile, _ = self.setting(campaign_id)
        except TrollbridgeError:
            return ""
        return f"{__version__}-{ruleset.fingerprint}-{profile.fingerprint}"

    def welcome(self, campaign_id: str) -> Welcome:
        """A broken rule set or profile does not bar the way, for the GM must be able to choose again."""
        campaign = self.registry.campaigns[campaign_id]
        adapter, offer = self.adapter(campaign.vtt), self.library.offer()
        welcome = Welcome(
            bridge=__version__,
            profile=self._profile_name(campaign),
            all_rulesets=tuple(RulesChoice(**each._asdict()) for each in offer.rulesets),
            all_addons=tuple(AddonChoice(**each._asdict()) for each in offer.addons),
            all_profiles=tuple(Choice(value=name, label=name) for name in self.profiles.names(adapter)),
            edition=self.edition(campaign_id),
        )
        if not campaign.ruleset:
            with suppress(TrollbridgeError):
                return welcome.but(suggested=self._profile(campaign).suggests)
            return welcome
        try:
            setting = self.setting(campaign_id)
        except TrollbridgeError as error:
            self.conversation(campaign_id).notice("This campaign's rules cannot be used", str(error))
            return welcome
        return welcome.but(
            ruleset=campaign.ruleset,
            addons=campaign.addons,
            homes=setting.profile.homes,
            extra=setting.profile.extra.get("read"),
            actions=forms_of(setting.ruleset),
        )

    def describe(self, campaign_id: str, describe: Describe) -> Welcome:
        welcome = self.welcome(campaign_id)
        if describe.ruleset:
            welcome = welcome.but(suggested=describe.ruleset)
        if describe.sheet is None and not describe.offered:
            return welcome
        setting = self.setting(campaign_id)
        adapter = self.adapter(self.registry.campaigns[campaign_id].vtt)
        if describe.sheet is None:
            return welcome.but(proposal=tuple(adapter.propose(setting.profile, describe.offered)))
        icons = Icons(setting.ruleset, setting.profile, None)
        token = read_token(describe.sheet, adapter, setting, icons).written
        fields = token.model_dump(mode="json", exclude_none=True)
        return welcome.but(token=fields, choices=choices_of(setting.ruleset, token))

    def _introduce(self, campaign: Campaign, message: Pair | Hello) -> None:
        campaign = campaign.but(title=message.title or campaign.title, facts=message.facts or campaign.facts)
        self._profile_name(campaign)  # the adapter may refuse these facts
        self.registry.save(campaign)

    def _scale(self, campaign_id: str) -> Scale:
        """Which way its tokens' AC has been read so far, if that can be told."""
        try:
            ruleset, profile, _ = self.setting(campaign_id)
        except TrollbridgeError:
            return self.registry.campaigns[campaign_id].ac
        return ac_scale.of(ruleset) if profile.ac == "ruleset" else profile.ac

    def _profile(self, campaign: Campaign) -> Profile:
        return self.profiles.get(self.adapter(campaign.vtt), self._profile_name(campaign))

    def _profile_name(self, campaign: Campaign) -> str:
        return campaign.profile or self.adapter(campaign.vtt).profile_for(campaign.facts)

    def _ruleset(self, campaign: Campaign) -> RuleSet:
        if not campaign.ruleset:
            raise Refusal("This campaign has no rule set yet. The GM chooses one with Trollbridge's Set up.")
        return self.library.get(campaign.ruleset, campaign.addons)
