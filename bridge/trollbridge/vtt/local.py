"""A campaign with no VTT and no network, for the practice table and for scenarios."""

from collections.abc import Callable

from ..campaign.click import Click, Message
from ..campaign.journal import Journal
from ..dice import Draw
from ..rules import RuleSet
from .adapter import Setting
from .clicks.conversation import Conversation
from .clicks.exchange import Report
from .plain import PlainAdapter, PlainTable
from .protocol import Reply
from .sheets.profile_files import Profiles

ADAPTER = PlainAdapter()


class LocalTable(PlainTable):
    """Its clicks go through the same conversation as a macro's."""

    def __init__(self, rules: Callable[[], RuleSet], draw: Draw) -> None:
        super().__init__()
        self.rules = rules
        self._profile = Profiles(None).get(ADAPTER, ADAPTER.profile_for({}))
        self.conversation = Conversation(ADAPTER, Journal(), self.setting, draw)

    def close(self) -> None:
        self.conversation.journal.close()

    def setting(self, ruleset: RuleSet | None = None) -> Setting:
        return Setting(ruleset or self.rules(), self._profile, {})

    def say(self, click: Click) -> Reply:
        return self.obey(self._ask, click)

    def _ask(self, message: Message) -> Reply:
        assert isinstance(message, Click | Report)
        return self.conversation.handle("local", message)
