"""What the editor's page is told of an entry: when it is opened, and as it is changed."""

from collections.abc import Mapping
from typing import Any

from ...errors import Refusal
from ...rules import RuleSet
from ...rules.names import name_in, slug
from ...rules.schema.amounts import Formula
from ...rules.schema.definitions import Trigger
from ...rules.schema.phrases import SECTIONS
from ..files import FileError
from ..merging import Data
from ..places import DECIDES, Place
from ..references import parts_of
from ..table_checks import table_notes
from .drafts import FIRST_NAME, Draft, places_gained
from .entries import Entry
from .forms import forms_for, lists_in
from .mistakes import Mistake, blanks_in, is_explained, mistake, mistake_in
from .sentences import sentences_in

Json = dict[str, Any]

_STALE = "This was changed elsewhere after you opened it. Saving now would undo that change."
_WHOM = "It is for player characters and bosses. To change that, see More options."


def form_of(entry: Entry) -> Json:
    snapshot, home = entry.snapshot, entry.home
    lists = lists_in(entry.layers.rules)
    for sort, files in (("rule set", snapshot.listed("ruleset")), ("add-on", snapshot.listed("addon"))):
        lists[sort] = [{"value": file.id, "label": file.name} for file in files if file != home]
    return forms_for(entry.section) | {
        "value": entry.shown,
        "name": entry.name_of(entry.shown),
        "noun": SECTIONS.get(entry.section, "" if entry.section else "rule set"),
        "is_new": entry.is_new,
        "can_put_back": entry.is_changed and entry.has_original,
        "can_delete": entry.section in SECTIONS and not entry.is_new,
        "lede": _lede(entry),
        "first_name": FIRST_NAME,
        "lists": lists,
    }


def _lede(entry: Entry) -> str:
    if entry.home and entry.home.kind == "tables":
        return "While it is only text, every campaign can roll it."
    if entry.home:
        return f"It is saved in {entry.home.name} ({entry.home.path.name})."
    return f"It goes in rules of your own. {entry.chosen.name} itself stays as it is."


def verdict_on(
    draft: Draft, opened: Data, wanted: Data, chosen: Mapping[Place, bool], rules_name: str
) -> Json:
    """Puts what is wanted into the draft, which can be saved if there are no mistakes."""
    entry = draft.entry
    # A table takes the place of what was there unless told not to. A feature adds to it.
    takes = {place: chosen.get(place, entry.section == "tables") for place in places_gained(opened, wanted)}
    verdict: Json = {
        "is_stale": entry.shown != opened,
        "places": [{"value": id, "label": DECIDES[id], "taken": taken} for id, taken in takes.items()],
        "notes": draft.notes,
    }
    if verdict["is_stale"]:
        return verdict | {"mistakes": [mistake("", _STALE)]}
    blanks, found = _blanks(entry, wanted), []
    try:
        draft.put(wanted, takes, rules_name)
        rules = draft.rules()
    except FileError as error:
        found = [mistake_in(draft.path, fault) for fault in error.faults]
    except Refusal as refusal:
        found = [mistake("", str(refusal))]
    else:
        if entry.section in SECTIONS and all(blank["place"] == "name" for blank in blanks):
            verdict |= _read_back(rules, draft)
    mistakes = [
        *blanks,
        *_namesake(entry, wanted),
        *(each for each in found if not is_explained(each, blanks)),
    ]
    return verdict | {"mistakes": mistakes, "makes_rules": draft.makes_rules}


def _blanks(entry: Entry, wanted: Data) -> list[Mistake]:
    old = list(blanks_in(entry.shown))
    is_nameless = entry.is_new and not slug(str(wanted.get("name", "")))
    name = [mistake("name", "Give it a name.", is_blank=True)] if is_nameless else []
    return [*name, *(blank for blank in blanks_in(wanted) if blank not in old)]


def _namesake(entry: Entry, wanted: Data) -> list[Mistake]:
    """Two of one name could not be told apart in any list."""
    name = str(wanted.get("name", ""))
    if entry.section not in SECTIONS or slug(name) in ("", slug(entry.name_of(entry.shown))):
        return []
    listed = getattr(entry.layers.rules, entry.section)
    if all(slug(name_in(listed, id)) != slug(name) for id in listed):
        return []
    return [mistake("name", f"These rules have {name} already. Change that one, or pick another name.")]


def _read_back(rules: RuleSet, draft: Draft) -> Json:
    """Its effects in words, and its amounts in full for when the GM opens one out."""
    section, id = draft.path
    made = getattr(rules, section)[id]
    amounts = {
        place: part.model_dump(exclude_unset=True)
        for place, part in parts_of(made, "")
        if isinstance(part, Formula)
    }
    doubts = [
        f"Note: {note.cause}" for note in table_notes(rules) if note.place.split(".")[:2] == [section, id]
    ]
    is_for_some = isinstance(made, Trigger) and made.on and made.roles is None and not made.granted
    return {
        "sentences": sentences_in(rules, made),
        "amounts": amounts,
        "has_chart": section == "tables",
        "notes": [*([_WHOM] if is_for_some else []), *draft.notes, *doubts],
    }
