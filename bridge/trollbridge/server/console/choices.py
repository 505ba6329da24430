"""The choice of a rule set and its add-ons, which several views offer."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from ...campaign.click import Id, Message
from ...errors import TrollbridgeError
from ...rules import RuleSet
from ...rulesets import Library
from ...rulesets.offer import OfferedAddon, OfferedRules
from ...vtt.adapter import Json

FIRST = "trollsmyth"  # what a newcomer is shown


class OfRules(Message):
    ruleset: Id = FIRST
    addons: Annotated[tuple[Id, ...], Field(max_length=60)] = ()

    def rules(self, library: Library) -> RuleSet:
        return library.get(self.ruleset, self._addons_left(library))

    def view(self, library: Library) -> Json:
        """The choice, and what else there is. A file that is broken stays listed while it is chosen."""

        def listed(
            offered: Sequence[OfferedRules | OfferedAddon], chosen: Sequence[str], **blank: object
        ) -> list[Json]:
            broken = [id for id in chosen if all(each.value != id for each in offered)]
            return [each._asdict() for each in offered] + [
                {"value": id, "label": library.name_of(id), "text": "", **blank} for id in broken
            ]

        offer, addons = library.offer(), self._addons_left(library)
        return {
            "ruleset": self.ruleset,
            "addons": addons,
            "all_rulesets": listed(offer.rulesets, [self.ruleset], group="Your own", has=(), takes=addons),
            "all_addons": listed(offer.addons, addons, decides=(), needs=()),
            "problem": self.problem(library),
        }

    def problem(self, library: Library) -> str:
        """Why the rules in force are not those that were chosen, as their files now stand."""
        try:
            self.rules(library)
        except TrollbridgeError as error:
            return str(error)
        addons = self._addons_left(library)
        problems = [
            f'The add-on "{id}" is no longer in the rules folder, so it is left out.'
            for id in self.addons
            if id not in addons
        ]
        if error_held := library.held_back(self.ruleset, addons):
            problems.append(f"The last good rules are still in force. {error_held}")
        return "\n".join(problems)

    def _addons_left(self, library: Library) -> tuple[str, ...]:
        there = library.ids_in_use() if self.addons else ()
        return tuple(id for id in self.addons if id in there)
