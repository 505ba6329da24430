"""What the bridge needs from a VTT's package, which it finds in the entry-point group `trollbridge.vtts`."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from pydantic_core import to_json

from ..errors import Refusal
from ..rules import RuleSet, Token
from .protocol import Facts, OptionForm, Reply, Sheet, Wake
from .protocol.operations import Operation

if TYPE_CHECKING:
    from .sheets.profile import Profile
    from .standin import StandIn

Json = dict[str, Any]


class Setting(NamedTuple):
    """What one campaign's tokens are read and written under."""

    ruleset: RuleSet
    profile: "Profile"
    facts: Facts


class Change(NamedTuple):
    """One token that a result changes."""

    sheet: Sheet
    before: Token  # with its wounds as the record has them
    after: Token
    mirrored_before: Mapping[
        str, int
    ]  # by field: what wounds add to the sheet's number, in the sheet's terms
    mirrored_after: Mapping[str, int]


class Writing(NamedTuple):
    operations: Sequence[Operation] = ()
    sheet: Sheet | None = None  # as these operations leave it, if they change what `derive` gives
    fields: Collection[str] = ()  # those in which the new sheet is right even if the result says otherwise
    mirrored: Mapping[str, int] = {}  # by field, what it has the sheet show of wounds, without storing it
    aside: Collection[str] = ()  # fields of what a click has put aside, which the record keeps as they were


class Installed(NamedTuple):
    path: Path
    advice: str  # what the GM does next


class Adapter(ABC):
    name: str  # as in `trollbridge install NAME` and the route /vtt/NAME/1
    title: str
    transport: Literal["websocket", "post"]
    profiles: Traversable  # a folder of NAME.toml
    steps: Sequence[str] = ()  # what the GM does with the download, as plain sentences

    @abstractmethod
    def profile_for(self, facts: Facts) -> str:
        """The name of the profile that fits. It need not be shipped: the GM may have written it."""

    def decode(self, message: Json) -> Json:
        """A message as the VTT spells it, in the protocol's own terms."""
        return message

    def encode(self, reply: Json) -> Json:
        """A reply, spelt as the VTT needs it."""
        return reply

    def spell(self, reply: Reply | Wake) -> bytes:
        """The same, for an adapter that would rather work from the reply's model than from its JSON."""
        return to_json(self.encode(reply.model_dump(mode="json")))

    def propose(self, profile: "Profile", offered: Facts) -> Sequence[OptionForm]:
        """Lists in which the GM says which of a campaign's own names is which."""
        return ()

    def holding(self, sheet: Sheet, item: str, setting: Setting) -> Sheet:
        """The sheet as `derive` must see it for a click that names one of its items. May raise Refusal."""
        raise Refusal(f"{self.title}'s sheets have no items to pick from. Use Equip.")

    def derive(self, sheet: Sheet, setting: Setting) -> Mapping[str, object]:
        """The fields that take more than a path to read, by name. They beat the profile's paths.

        Values are in the sheet's terms, as if found at a path. None is blank. May raise Refusal.
        """
        return {}

    def write(self, change: Change, setting: Setting) -> Writing:
        """What the VTT needs besides stored fields, icons, initiative and the record."""
        return Writing()

    @abstractmethod
    def install(self, to: Path | None) -> Installed:
        """Writes the VTT's side into that folder, or where the VTT will look for it."""

    @abstractmethod
    def download(self) -> tuple[str, bytes]:
        """The VTT's side as one file, and its name."""

    def hosted(self, address: str) -> dict[str, bytes]:
        """The files to put in a folder on the web for the VTT to install from, the manifest first."""
        raise Refusal(f"{self.title} does not install from an address. Leave out --url.")

    @abstractmethod
    def stand_in(self, ruleset: RuleSet) -> "StandIn":
        """An empty table of a kind that suits the rule set."""
