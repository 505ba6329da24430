"""A profile gives each of a token's fields one home in a game system or campaign."""

from functools import cached_property
from typing import Annotated, Any, Literal, Self
from zlib import crc32

from pydantic import AfterValidator, BeforeValidator, Field, JsonValue, model_validator
from pydantic_core import to_json

from ...rules.flat_fields import counter_at, key_of
from ...rules.model import Model, Some
from ...rules.token import ATTRIBUTES

NOT_ON_SHEETS = {"name", "initiative", "conditions", "counters"}  # these have fixed homes


def _known_field(name: str) -> str:
    if not (name in ATTRIBUTES or name == "domain" or counter_at(name)) or name in NOT_ON_SHEETS:
        raise ValueError(f'a profile cannot place a field called "{name}"')
    return name


class Home(Model):
    """Where one field lives. A field that a profile does not name lives in the record."""

    home: Literal["stored", "derived", "record"] = "stored"
    path: Some[str] = ()  # of several, the first that is not blank; none where the adapter works it out
    subtract_from: int | None = None  # 19 turns THAC0 into an attack bonus
    times: Annotated[float, Field(gt=0)] = 1  # the token's value is the sheet's times this
    least: int | None = None  # the lowest number that the sheet can hold
    mirror: bool = False  # the sheet shows the value in force, wounds counted

    @model_validator(mode="after")
    def _has_a_place(self) -> Self:
        if self.home == "stored" and not self.path:
            raise ValueError("a stored field needs a path")
        return self


FieldName = Annotated[str, AfterValidator(_known_field)]
HomeOrPath = Annotated[Home, BeforeValidator(lambda home: {"path": home} if isinstance(home, str) else home)]


class Section(Model):
    fields: dict[FieldName, HomeOrPath] = {}
    defaults: dict[FieldName, JsonValue] = {}  # where neither sheet nor record says

    @model_validator(mode="before")
    @classmethod
    def _with_counters(cls, section: Any) -> Any:
        """`counters = { luck = "Luck" }` gives a home to the field "counters.luck"."""
        if not (isinstance(section, dict) and isinstance(section.get("counters"), dict)):
            return section
        homes = {key_of(id.replace("_", "-")): home for id, home in section["counters"].items()}
        return {key: value for key, value in section.items() if key != "counters"} | {
            "fields": section.get("fields", {}) | homes
        }


class Profile(Section):
    version: Literal[1] = 1
    title: str
    suggests: str = ""  # the rule set that Set up proposes
    ac: Literal["descending", "ascending", "ruleset"] = "ruleset"  # which way the sheet's AC runs
    unarmoured: int | None = None  # on that scale, where it is not 9 descending or 10 ascending
    kinds: dict[str, Section] = {}  # what differs for one kind of token
    icons: dict[str, Some[str]] = {}  # by condition; the first that the VTT has is used
    extra: dict[str, JsonValue] = {}  # for the adapter; `extra.read` goes to the VTT with each read

    @cached_property
    def homes(self) -> dict[str, tuple[str, ...]]:
        """Each field's paths, for any kind of token."""
        homes: dict[str, tuple[str, ...]] = {}
        for section in self._sections.values():
            for name, home in section.fields.items():
                homes[name] = tuple(dict.fromkeys((*homes.get(name, ()), *home.path)))
        return homes

    @cached_property
    def paths(self) -> tuple[str, ...]:
        """All that must be read of a token whose kind is not yet known."""
        return tuple(dict.fromkeys(path for paths in self.homes.values() for path in paths))

    @cached_property
    def read_json(self) -> bytes:
        """`extra.read`, in a form by which an adapter can keep what it makes of it."""
        return to_json(self.extra.get("read") or {})

    @cached_property
    def fingerprint(self) -> str:
        return f"{crc32(self.model_dump_json().encode()):08x}"

    def running(self, ac: str) -> "Profile":
        """With its AC this way, if it leaves that open."""
        return self._by_scale.get(ac, self)

    @cached_property
    def _by_scale(self) -> dict[str, "Profile"]:
        scales = ("descending", "ascending") if self.ac == "ruleset" else ()
        return {ac: Profile.model_validate(self.model_dump() | {"ac": ac}) for ac in scales}

    def section(self, kind: str) -> Section:
        return self._sections.get(kind, self._sections[""])

    @cached_property
    def _sections(self) -> dict[str, Section]:
        def merged(kind: Section) -> Section:
            fields = {
                name: home for name, home in (self.fields | kind.fields).items() if home.home != "record"
            }
            return Section(fields=fields, defaults=self.defaults | kind.defaults)

        return {name: merged(kind) for name, kind in {"": Section(), **self.kinds}.items()}
