"""What Set up offers: each rule set and add-on, with which of them can go together."""

from collections.abc import Sequence
from typing import NamedTuple

from ..errors import Refusal
from .mixing import Mix, needed_first
from .places import DECIDES
from .rule_file import RuleFile
from .snapshot import Snapshot

_GROUPS = {"bases": "Base games", "presets": "Presets"}


class OfferedRules(NamedTuple):
    value: str
    label: str
    text: str
    group: str
    has: tuple[str, ...]  # the add-ons that it comes with
    takes: tuple[str, ...]  # those that can be ticked over it


class OfferedAddon(NamedTuple):
    value: str
    label: str
    text: str
    decides: tuple[str, ...]  # two that decide the same thing cannot both be ticked
    needs: tuple[str, ...]  # other add-ons


class Offer(NamedTuple):
    rulesets: tuple[OfferedRules, ...]
    addons: tuple[OfferedAddon, ...]


def offer_of(snapshot: Snapshot) -> Offer:
    addons = snapshot.listed("addon")
    ids = {addon.id for addon in addons}
    return Offer(
        tuple(_rules(snapshot, file, addons) for file in snapshot.listed("ruleset")),
        tuple(
            OfferedAddon(
                addon.id,
                addon.name,
                addon.text,
                decides=tuple(DECIDES[place] for place in addon.replaces),
                needs=tuple(need for need in addon.needs if need in ids),
            )
            for addon in sorted(addons, key=lambda addon: (not addon.is_shipped, addon.name.casefold()))
        ),
    )


def _rules(snapshot: Snapshot, file: RuleFile, addons: Sequence[RuleFile]) -> OfferedRules:
    group = _GROUPS[file.path.parent.name] if file.is_shipped else "Your own"
    try:
        mix = snapshot.mix(file.id)
    except Refusal:  # it is broken, and choosing it will say how
        mix = Mix()
    has = [addon for addon in addons if mix.has(addon)]
    takes: list[RuleFile] = []
    for addon in needed_first(addons):
        if not (addon in has or mix.rival(addon) or Mix((*mix.files, *takes)).lacks(addon)):
            takes.append(addon)
    return OfferedRules(
        file.id, file.name, file.text, group, tuple(each.id for each in has), tuple(each.id for each in takes)
    )
