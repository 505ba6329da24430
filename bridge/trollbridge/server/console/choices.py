"""The choice of a rule set and its add-ons, which several views offer."""

from typing import Annotated

from pydantic import Field

from ...campaign.click import Id, Message
from ...rules import RuleSet
from ...rulesets import Library
from ...vtt.adapter import Json

FIRST = "trollsmyth"  # what a newcomer is shown


class OfRules(Message):
    ruleset: Id = FIRST
    addons: Annotated[tuple[Id, ...], Field(max_length=20)] = ()

    def rules(self, library: Library) -> RuleSet:
        return library.get(self.ruleset, self.addons)


def rule_choices(library: Library) -> Json:
    def choices(ids: list[str]) -> list[Json]:
        return [{"value": id, "label": library.name_of(id)} for id in sorted(ids, key=library.name_of)]

    return {"all_rulesets": choices(library.ids()), "all_addons": choices(library.addons())}
