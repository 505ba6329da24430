"""What the bridge asks of Foundry's package."""

from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path

from pydantic_core import to_json

from trollbridge.rules import RuleSet
from trollbridge.vtt.adapter import Adapter, Change, Installed, Json, Setting, Writing
from trollbridge.vtt.protocol import Apply, Facts, Read, Reply, Sheet, Wake, Welcome
from trollbridge.vtt.standin import StandIn

from . import catalogue, installing, posts


class FoundryAdapter(Adapter):
    """What only a click needs is imported by the first one, which shortens the start."""

    name = "foundry"
    title = "Foundry VTT"
    transport = "websocket"
    profiles = files(__package__) / "profiles"
    steps = (
        "Unpack it into `Data/modules` in Foundry's user data folder, or upload it to your host. "
        "If Foundry is on this computer, `trollbridge install foundry` does that for you.",
        installing.ENABLE,
        "Type the pairing code when the world asks for it, and choose your rule set.",
    )

    def profile_for(self, facts: Facts) -> str:
        """A profile is named after its game system's id."""
        return str(facts.get("system", "")).removesuffix("-dev")

    def decode(self, message: Json) -> Json:
        """The bridge decides who sees a card, so it must know what a click's roll mode means."""
        mode = str(message.get("echo"))
        if mode in posts.PRIVATE_MODES:
            return message | {"secret": True}
        return message | {"blind": True} if mode in posts.BLIND_MODES else message

    def spell(self, reply: Reply | Wake) -> bytes:
        """Adds all that can be worked out here, so that the module has only to obey."""
        added: Json = {}
        match reply:
            case Read():
                from . import layout

                added = {"extra": layout.layout_in(reply.extra).paths}
            case Apply():
                added = posts.for_chat(reply)
            case Welcome():
                added = catalogue.for_module(reply)
        return to_json(vars(reply) | added)

    def holding(self, sheet: Sheet, item: str, setting: Setting) -> Sheet:
        from . import weapons

        return weapons.holding(sheet, item, setting)

    def derive(self, sheet: Sheet, setting: Setting) -> Mapping[str, object]:
        from . import deriving

        return deriving.derive(sheet, setting)

    def write(self, change: Change, setting: Setting) -> Writing:
        from . import writing

        return writing.write(change, setting)

    def install(self, to: Path | None) -> Installed:
        return installing.install(to)

    def download(self) -> tuple[str, bytes]:
        return installing.ZIP_NAME, installing.zipped()

    def hosted(self, address: str) -> dict[str, bytes]:
        return installing.hosted(address)

    def stand_in(self, ruleset: RuleSet) -> StandIn:
        from .standin import FoundryStandIn  # play does not need it

        return FoundryStandIn(ruleset)
