"""From a sheet and its record to the one flat token that the rules see."""

from typing import NamedTuple

from pydantic import JsonValue, ValidationError

from ...dice import DiceError
from ...errors import Refusal, cause_of
from ...rules import Token, match
from ...rules.engine.in_force import flip_ac
from ...rules.flat_fields import key_of
from ...rules.names import weapon_qualities
from ..adapter import Adapter, Setting
from ..protocol import Sheet
from . import boxes, record, scales, sheet_values
from .icons import Icons
from .profile import Home
from .record import UNCOUNTED, Counted, Record

MAX_NAME = 200
DERIVED = Home(home="derived")  # for a field that an adapter derives, though its profile does not name it


class Reading(NamedTuple):
    sheet: Sheet
    record: Record
    shown: dict[str, JsonValue]  # what the sheet says of each field that has a home there; None if blank
    written: Token  # before icons that were changed by hand are counted
    token: Token
    icons: Icons

    @property
    def stamp(self) -> str:
        """The last result to touch this token. A copy has none."""
        return self.record.result if self.record.address == self.sheet.address else ""

    @property
    def counted(self) -> Counted:
        """A copy has turns of its own."""
        return (self.record.address == self.sheet.address and self.record.counted) or UNCOUNTED


def read_token(sheet: Sheet, adapter: Adapter, setting: Setting, icons: Icons) -> Reading:
    name = _name(sheet)
    kept = record.decode(sheet.record, name)
    section = setting.profile.section(sheet.kind)
    shown = shown_on(sheet, kept, adapter, setting)
    values = section.defaults | kept.fields
    if kept.descending == (not setting.ruleset.ac.descending) and isinstance(ac := values.get("ac"), int):
        values["ac"] = flip_ac(ac)
    on_sheet = {
        field: value for field, value in shown.items() if value is not None and kept.over.get(field) != value
    }
    try:
        token = Token.model_validate(values | on_sheet | {"name": name, "initiative": sheet.initiative})
    except ValidationError as error:
        field, problem = _problem(error)
        if field in on_sheet:
            raise _unreadable(
                name, field, homes_on(sheet, setting).get(field, DERIVED), sheet, problem
            ) from None
        if field in kept.fields or field not in section.defaults:
            raise record.damaged(name) from None
        raise Refusal(
            f'The profile\'s default for "{field}" cannot be used ({problem}). Correct it.'
        ) from None
    has_icons = "icons" in sheet.model_fields_set or icons.available is not None
    followed = icons.follow(token, kept.icons, sheet.icons) if has_icons else token
    return Reading(sheet, kept, shown, token, followed, icons)


def homes_on(sheet: Sheet, setting: Setting) -> dict[str, Home]:
    """The profile's homes. A maximum with no box of its own filled in shares the box that says 12/20."""
    homes = setting.profile.section(sheet.kind).fields
    for pool, maximum in boxes.MAXIMUM_OF.items():
        is_shared = pool in homes and boxes.has_maximum(_box(homes[pool], sheet))
        if is_shared and (maximum not in homes or _box(homes[maximum], sheet) in (None, "")):
            homes = homes | {maximum: homes[pool]}
    return homes


def _box(home: Home, sheet: Sheet) -> object:
    return sheet.values.get(path_of(home, sheet))


def shown_on(sheet: Sheet, kept: Record, adapter: Adapter, setting: Setting) -> dict[str, JsonValue]:
    homes = homes_on(sheet, setting)
    raw = {field: _box(home, sheet) for field, home in homes.items()}
    raw.update(_in_weapons_name(raw, kept))
    raw.update(adapter.derive(sheet, setting))
    shown: dict[str, JsonValue] = dict.fromkeys(raw)
    for field, value in raw.items():
        if value is None or value == "":
            continue
        home = homes.get(field, DERIVED)
        try:
            shown[field] = understand(value, field, home, setting, kept.mirrored.get(field, 0))
        except ValueError as error:
            raise _unreadable(_name(sheet), field, home, sheet, f"it must be {error}") from None
    return shown


def _in_weapons_name(raw: dict[str, object], kept: Record) -> dict[str, object]:
    """What a name such as "Silver dagger +1" says, where neither the sheet nor Set up token does."""
    name = raw.get("weapon")
    if not isinstance(name, str):
        return {}
    said = {field for field, value in raw.items() if value not in (None, "")} | (
        kept.fields.keys() - kept.over
    )
    if "damage" in said:
        said.add("damage_plus")  # dice of its own count the plus already
    return {field: value for field, value in weapon_qualities(name).items() if field not in said}


def _name(sheet: Sheet) -> str:
    return sheet.name[:MAX_NAME] or "Nameless"


def paths_on(sheet: Sheet, setting: Setting) -> dict[str, str]:
    """The path of each field that has one."""
    homes = setting.profile.section(sheet.kind).fields
    return {field: path_of(home, sheet) for field, home in homes.items() if home.path}


def path_of(home: Home, sheet: Sheet) -> str:
    """The first of its paths that is not blank, or else the first."""
    if len(home.path) == 1:
        return home.path[0]
    for path in home.path:
        if sheet.values.get(path) not in (None, ""):
            return path
    return home.path[0] if home.path else ""


def understand(raw: object, field: str, home: Home, setting: Setting, mirrored: int) -> JsonValue:
    """A value from the sheet in the rule set's terms, without what wounds have added to it."""
    value = sheet_values.read(field, boxes.take(field, raw, setting) if isinstance(raw, str) else raw)
    if type(value) is int:
        return scales.from_sheet(value - mirrored, field, home, setting)
    if isinstance(value, str) and field in ("weapon", "offhand", "armour"):
        catalogue = setting.ruleset.armour if field == "armour" else setting.ruleset.weapons
        return match(value, catalogue) or ("none" if value.lower() == "none" else value)
    if isinstance(value, str) and field == "class":
        return match(value, setting.ruleset.classes) or value
    if isinstance(value, str) and field == "role":
        return value.lower()
    return value


def _problem(error: ValidationError) -> tuple[str, str]:
    """The field, and what is wrong with it in words that do not give its value away."""
    first = error.errors()[0]
    is_dice = isinstance(first.get("ctx", {}).get("error"), DiceError)
    field, *within = map(str, first["loc"])
    if field == "counters" and within:
        field = key_of(within[0])
    return field, "it must be dice, such as 1d6+1" if is_dice else cause_of(first)


def _unreadable(name: str, field: str, home: Home, sheet: Sheet, problem: str) -> Refusal:
    # The value itself is left out, because a player may see this and the token may be a monster.
    where = path_of(home, sheet) or field.replace("_", " ")
    return Refusal(f"{name}'s {where} cannot be read: {problem}. Correct it on the token, and try again.")
