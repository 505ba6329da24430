"""Which add-ons can go together. It reads only the tops of files, so it is quick enough for every Set up."""

from collections.abc import Sequence
from typing import NamedTuple

from ..errors import Refusal
from .places import DECIDES, Place
from .rule_file import RuleFile


class Misfit(Refusal):
    """An add-on cannot go over these rules, though no file is at fault."""


class Mix(NamedTuple):
    files: tuple[RuleFile, ...] = ()  # lowest first
    ticked: tuple[RuleFile, ...] = ()  # the add-ons that were asked for, rather than came with the rule set

    def holder_of(self, place: Place) -> RuleFile | None:
        return next((file for file in reversed(self.files) if place in file.replaces), None)

    def has(self, file: RuleFile) -> bool:
        """It is there, and has not lost its place since."""
        return file in self.files and all(self.holder_of(place) == file for place in file.replaces)

    def lacks(self, addon: RuleFile) -> list[str]:
        return [need for need in addon.needs if all(file.id != need for file in self.files)]

    def rival(self, addon: RuleFile) -> tuple[RuleFile, Place] | None:
        """A base game's own rule gives way to any add-on, and a rule set's to one of the GM's own."""
        for place in addon.replaces:
            holder = self.holder_of(place)
            if holder and not holder.is_part and (addon.is_shipped or holder in self.ticked):
                return holder, place
        return None

    def refuse_misfit(self, addon: RuleFile) -> None:
        ruleset = next(file.id for file in reversed(self.files) if file.kind == "ruleset")
        for need in self.lacks(addon):
            raise Misfit(
                f'The add-on "{addon.id}" needs "{need}", which "{ruleset}" does not have. '
                "Leave it out, or pick other rules."
            )
        if rival := self.rival(addon):
            holder, place = rival
            advice = (
                "Keep one of them."
                if holder in self.ticked
                else f'"{ruleset}" comes with the first. To have the second, start from a base game.'
            )
            raise Misfit(f'"{holder.id}" and "{addon.id}" both decide {DECIDES[place]}. {advice}')


def needed_first(addons: Sequence[RuleFile]) -> list[RuleFile]:
    """Otherwise they keep their order, in which the later has the last word."""
    by_id = {addon.id: addon for addon in addons}
    ordered: list[RuleFile] = []

    def add(id: str) -> None:
        if addon := by_id.pop(id, None):
            for need in addon.needs:
                add(need)
            ordered.append(addon)

    for addon in addons:
        add(addon.id)
    return ordered
