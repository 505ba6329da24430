"""What all the core's data models share: they are strict, immutable and hashable."""

from collections.abc import Mapping
from typing import Annotated, Any, Self, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from ..dice import parse

Key = TypeVar("Key")
Value = TypeVar("Value")
_set = object.__setattr__


class Model(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        validate_by_name=True,
        serialize_by_alias=True,
        allow_inf_nan=False,
        defer_build=True,  # most commands use few of the models, and building all would slow the start
    )

    def but(self, **changes: Any) -> Self:
        """A copy with these attributes changed. They are not validated."""
        copy = object.__new__(type(self))  # as `model_copy` does, in a third of the time
        _set(copy, "__dict__", self.__dict__ | changes)
        _set(copy, "__pydantic_fields_set__", self.__pydantic_fields_set__.union(changes))
        _set(copy, "__pydantic_extra__", None)
        _set(copy, "__pydantic_private__", None)
        return copy


class FrozenMap(dict[Key, Value]):
    """A dict that is never changed after it is made, so that a model that holds one can be a memo key."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str | dict) else value


def as_text(value: object) -> object:
    return str(value) if type(value) is int else value


Map = Annotated[Mapping[Key, Value], AfterValidator(FrozenMap)]
EMPTY: Mapping[Any, Any] = FrozenMap()

Some = Annotated[tuple[Value, ...], BeforeValidator(_as_list)]
"""A list, where one item may be written without the brackets."""

DiceText = Annotated[str, BeforeValidator(as_text), AfterValidator(lambda text: str(parse(text)))]
"""Dice or a plain number, in their standard spelling."""


def key(default: Any, help: str, *, names: str = "", **details: Any) -> Any:
    """A key of a rule file, with its help for the manual and for editors. `...` makes it required.

    `names` is the sort of thing that its value names, or that its keys name if it is a table.
    """
    return Field(default, description=help, json_schema_extra={"names": names} if names else None, **details)
