"""What a rule set has that the editor can open, and which of it is the GM's own."""

from collections.abc import Iterator
from typing import Any

from ...rules import RuleSet
from ...rules.names import name_in
from ...rules.schema.phrases import SECTIONS, SETTINGS
from ..snapshot import Snapshot

Listing = dict[str, Any]


def sections_of(rules: RuleSet) -> list[Listing]:
    sections = []
    for section, noun in SECTIONS.items():
        listed = getattr(rules, section)
        entries = [{"value": id, "label": name_in(listed, id)} for id in listed]
        entries.sort(key=lambda entry: entry["label"])
        sections.append({"id": section, "noun": noun, "title": section.capitalize(), "entries": entries})
    return sections


def own_entries(snapshot: Snapshot, ruleset: str) -> Iterator[Listing]:
    """What a GM's rule set adds, changes or deletes."""
    built, beneath = snapshot.build(ruleset), snapshot.parent(ruleset).rules
    for section, said in snapshot.own[ruleset].body.items():
        if section in SETTINGS:
            yield {"section": section, "id": "", "name": SETTINGS[section], "state": "changed"}
        for id in said if section in SECTIONS else ():
            now, before = getattr(built.rules, section), getattr(beneath, section)
            if id in now or id in before:
                state = "deleted" if id not in now else "changed" if id in before else "added"
                name = name_in(now if id in now else before, id)
                yield {"section": section, "id": id, "name": name, "state": state}
