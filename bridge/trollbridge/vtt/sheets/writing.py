"""From a changed token to the operations that change its sheet and record."""

from pydantic import JsonValue, ValidationError

from ...errors import Refusal
from ...rules import Token
from ...rules.engine.facts import Facts
from ...rules.engine.in_force import protection
from ...rules.flat_fields import spread
from ...rules.token import ATTRIBUTES
from ...rules.values import value_in_force
from ..adapter import Adapter, Change, Setting
from ..protocol import Sheet
from ..protocol.operations import BACK, ICON, INITIATIVE, OFF, RECORD, VALUE, Operation
from . import boxes, record, scales
from .profile import Home, Section
from .reading import DERIVED, Reading, homes_on, path_of, shown_on, understand
from .record import UNCOUNTED, Counted, Record

_AC_GEAR = ("armour", "armour_plus", "shield", "shield_plus")
_NAMES = {attribute: name for name, attribute in ATTRIBUTES.items()}


def write_token(
    reading: Reading, after: Token, stamp: str, counted: Counted, adapter: Adapter, setting: Setting
) -> list[Operation]:
    """Reading the token again after these operations gives `after`. The record's comes last."""
    sheet, before = reading.sheet, reading.written
    section = setting.profile.section(sheet.kind)
    mirrored = _mirrored(reading, after, section, setting)
    writing = adapter.write(Change(sheet, before, after, reading.record.mirrored, mirrored), setting)
    will_show = _will_show(reading, writing.sheet, adapter, setting)

    homes = homes_on(sheet, setting)
    boxes_now = dict(sheet.values)  # two fields may share a box
    changed = _changed_fields(before, after)
    fields = _unusual_fields(after, changed, section)
    over = {}
    for field, old in reading.shown.items():
        home, shown, is_changed = homes.get(field, DERIVED), will_show.get(field), field in changed
        was_added = reading.record.mirrored.get(field, 0)
        added = was_added if field in writing.mirrored else mirrored.get(field, 0)
        if home.home == "stored" and (is_changed or added != was_added):
            path = path_of(home, sheet)
            boxes_now[path] = _stored(field, home, _value(after, field), added, boxes_now.get(path), setting)
            shown, is_changed = understand(boxes_now[path], field, home, setting, added), True
        if shown is None and field not in writing.fields:
            continue
        may_differ = is_changed or old is None or reading.record.over.get(field) == old
        if may_differ and field not in writing.fields and shown != (value := _value(after, field)):
            fields[field], over[field] = value, shown  # until someone changes the sheet
        elif home is section.fields.get(field, DERIVED):
            fields.pop(field, None)  # but the 20 of 12/20 is kept, in case 12 is typed over it
    for new, was in ((fields, reading.record.fields), (over, reading.record.over)):
        for field in writing.aside:
            new.pop(field, None)
        new |= {field: was[field] for field in writing.aside if field in was}

    icons = reading.icons.of(after)
    kept = Record(
        address=sheet.address,
        result=stamp,
        fields=fields,
        over=over,
        mirrored={field: amount for field, amount in {**mirrored, **writing.mirrored}.items() if amount},
        icons=tuple(sorted(icons)),
        descending=setting.ruleset.ac.descending if "ac" in fields else None,
        counted=None if counted == UNCOUNTED else counted,
    )
    text = record.encode(kept, after.name)
    return [
        *_value_operations(sheet, boxes_now),
        *_icon_operations(reading, icons),
        *_initiative_operations(reading, after),
        *writing.operations,
        Operation(kind=RECORD, token=sheet.address, expect=sheet.record, value=text),
    ]


def _will_show(
    reading: Reading, sheet: Sheet | None, adapter: Adapter, setting: Setting
) -> dict[str, JsonValue]:
    """What the sheet will say once the adapter has changed its items. An AC that it derives moves with them.

    If the game system reckons AC otherwise, its own figure holds, as whenever a sheet changes.
    """
    if sheet is None:
        return reading.shown
    shown = shown_on(sheet, reading.record, adapter, setting)
    home, ac = setting.profile.section(sheet.kind).fields.get("ac"), shown.get("ac")
    if home and home.home == "derived" and isinstance(ac, int):
        gained = _protection(shown, reading.token, setting) - _protection(
            reading.shown, reading.token, setting
        )
        shown["ac"] = ac - gained if setting.ruleset.ac.descending else ac + gained
    return shown


def _protection(shown: dict[str, JsonValue], token: Token, setting: Setting) -> int:
    gear = Token.model_validate({field: shown[field] for field in _AC_GEAR if shown.get(field) is not None})
    return protection(setting.ruleset, gear, token.dexterity)


def _value(token: Token, field: str) -> JsonValue:
    if field == "attacks":
        return [
            [each.model_dump(mode="json", exclude_defaults=True) for each in one] for one in token.attacks
        ]
    if field == "prepared":
        return [each.model_dump() for each in token.prepared]
    value: JsonValue = token.field(field)
    return list(value) if isinstance(value, tuple) else value


def _changed_fields(before: Token, after: Token) -> set[str]:
    """By their names in files, and by the flat keys of its counters and tags."""
    changed = {_NAMES[attribute] for attribute in before.differences(after)}
    if not changed.isdisjoint(("counters", "tags")):
        old, new = (spread(token.counters, token.tags) for token in (before, after))
        changed -= {"tags"}
        changed |= {key for key in old | new if old.get(key) != new.get(key)}
    return changed


def _unusual_fields(token: Token, changed: set[str], section: Section) -> dict[str, JsonValue]:
    """Those that differ from what a token with an empty record would have."""
    fields = token.model_dump(mode="json", exclude_defaults=True, exclude={"name", "initiative"})
    try:
        Token.model_validate(
            {field: fields[field] for field in fields if field in changed or field == "tags"}
        )
    except ValidationError as error:
        field = str(error.errors()[0]["loc"][0]).replace("_", " ")
        raise Refusal(f"That would take {token.name}'s {field} past what a token can hold.") from None
    fields |= spread(fields.pop("counters", {}), fields.pop("tags", ()))
    for field, default in section.defaults.items():
        fields[field] = _value(token, field)
        if fields[field] == default:
            del fields[field]
    return fields


def without_secrets(token: Token) -> Token:
    """As its own sheet may show it."""
    return token.but(conditions=tuple(wound for wound in token.conditions if not wound.secret))


def _mirrored(reading: Reading, token: Token, section: Section, setting: Setting) -> dict[str, int]:
    """What wounds add to each mirrored field, in the sheet's terms."""
    if not token.conditions:
        return {}
    homes = {
        key: home for key, home in section.fields.items() if home.mirror and reading.shown[key] is not None
    }
    views = [Facts(setting.ruleset, each) for each in (without_secrets(token), token.but(conditions=()))]
    amounts = {}
    for field, home in homes.items():
        hurt, whole = [value_in_force(view, field) for view in views]
        if hurt != whole and type(hurt) is type(whole) is int:
            now, usual = (scales.to_sheet(value, field, home, setting) for value in (hurt, whole))
            amounts[field] = now - usual
    return {field: amount for field, amount in amounts.items() if amount}


def _stored(
    field: str, home: Home, value: JsonValue, added: int, box: JsonValue, setting: Setting
) -> JsonValue:
    if type(value) is int:
        value = scales.to_sheet(value, field, home, setting) + added
        value = value if home.least is None else max(value, home.least)
    return boxes.put(field, value, box, setting)


def _value_operations(sheet: Sheet, wanted: dict[str, JsonValue]) -> list[Operation]:
    return [
        _beneath_effects(
            Operation(kind=VALUE, token=sheet.address, key=path, expect=found, value=value), sheet
        )
        for path, value in wanted.items()
        if value != (found := sheet.values.get(path))
    ]


def _beneath_effects(operation: Operation, sheet: Sheet) -> Operation:
    """The stored number moves as far as the shown one must, so that a spell's bonus is never stored."""
    if operation.key not in sheet.stored:
        return operation
    stored = sheet.stored[operation.key]
    match stored, operation.expect, operation.value:
        case int(), int(was), int(now):
            return operation.but(expect=stored, value=stored + now - was)
    return operation.but(expect=stored)


def _icon_operations(reading: Reading, wanted: set[str]) -> list[Operation]:
    """An icon that stands for no condition of this token is somebody else's, and is left alone."""
    found = set(reading.sheet.icons)
    if wanted == found:
        return []
    ours = reading.icons.of(reading.token)
    return [
        Operation(
            kind=ICON,
            token=reading.sheet.address,
            key=icon,
            expect=icon in found,
            value=icon in wanted,
            checked=False,
        )
        for icon in sorted((wanted - found) | (found & ours - wanted))
    ]


def _initiative_operations(reading: Reading, after: Token) -> list[Operation]:
    sheet = reading.sheet
    key = "" if after.follows == reading.written.follows else OFF if after.follows else BACK
    if after.initiative == sheet.initiative and not key:
        return []
    return [
        Operation(
            kind=INITIATIVE,
            token=sheet.address,
            key=key,
            expect=sheet.initiative,
            value=after.initiative,
            checked=False,
        )
    ]
