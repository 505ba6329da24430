"""What the bridge asks of MapTool's side."""

import math
from collections.abc import Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Final

from pydantic_core import to_json

from trollbridge.errors import Refusal
from trollbridge.rules import RuleSet, Token
from trollbridge.vtt.adapter import Adapter, Change, Installed, Json, Setting, Writing
from trollbridge.vtt.protocol import Facts, OptionForm, Reply, Sheet, Wake
from trollbridge.vtt.protocol.operations import Operation
from trollbridge.vtt.sheets.profile import Profile
from trollbridge.vtt.sheets.profile_files import Profiles
from trollbridge.vtt.sheets.reading import paths_on

from . import addon, formulas, glance, incoming, names, outgoing

if TYPE_CHECKING:
    from trollbridge.vtt.standin import StandIn

BAR: Final = "bar"
"""A kind of operation: `key` names the bar, and the value runs from 0 to 1, or is None to hide it."""


class MapToolAdapter(Adapter):
    name = "maptool"
    title = "MapTool"
    transport = "post"
    profiles = files(__package__) / "profiles"
    steps = (
        "In MapTool, open File > Add On Libraries, press Add, and choose the file.",
        "In Edit > Preferences > Application, tick Enable External Macro Access.",
        "Click Set up in MapTool's chat, or type `/trollbridge` there if it is not showing.",
        "Type the pairing code, and pick a rule set.",
    )

    def profile_for(self, facts: Facts) -> str:
        return "default"

    def decode(self, message: Json) -> Json:
        return incoming.decode(message)

    def spell(self, reply: Reply | Wake) -> bytes:
        return to_json(vars(reply) | outgoing.respelt(reply))

    def propose(self, profile: Profile, offered: Facts) -> Sequence[OptionForm]:
        return names.proposal(
            profile, Profiles(None).get(self, "default"), names.Offered.model_validate(offered)
        )

    def derive(self, sheet: Sheet, setting: Setting) -> Mapping[str, object]:
        formulas.refuse_formulas(sheet, paths_on(sheet, setting).values())
        return {}

    def write(self, change: Change, setting: Setting) -> Writing:
        return Writing([*_bar(change, setting), glance.operation(change, setting)])

    def install(self, to: Path | None) -> Installed:
        path = (to or Path.cwd()).resolve() / addon.FILE_NAME
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(addon.pack())
        return Installed(path, "\n".join(f"{number}. {step}" for number, step in enumerate(self.steps, 1)))

    def download(self) -> tuple[str, bytes]:
        return addon.FILE_NAME, addon.pack()

    def stand_in(self, ruleset: RuleSet) -> "StandIn":
        from .standin import MapToolStandIn

        return MapToolStandIn()


def _bar(change: Change, setting: Setting) -> list[Operation]:
    bar = setting.profile.extra.get("bar")
    steps = setting.profile.extra.get("monster_bar_steps", 0)
    if not isinstance(steps, int) or steps < 0:
        raise Refusal("In the MapTool profile, monster_bar_steps must be a whole number, 0 or more.")
    if change.sheet.kind == "pc" or change.sheet.owners:
        steps = 0
    before, after = _health(change.before, steps), _health(change.after, steps)
    if not bar or (before is None and after is None):
        return []
    address = change.sheet.address
    return [Operation(kind=BAR, token=address, key=str(bar), expect=before, value=after, checked=False)]


def _health(token: Token, steps: int) -> float | None:
    """The share of its hit points that a token has left, rounded up to a step if there are steps."""
    if token.hp is None or not token.max_hp:
        return None
    share = min(max(token.hp / token.max_hp, 0), 1)
    return math.ceil(share * steps) / steps if steps else round(share, 3)
