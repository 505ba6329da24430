"""What all the core's data models share: they are strict, immutable and hashable."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field

from ..dice import parse
from ..immutable import Immutable

Key = TypeVar("Key")
Value = TypeVar("Value")


class Model(Immutable):
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)


class FrozenMap(dict[Key, Value]):
    """A dict that is never changed after it is made, so that a model that holds one can be a memo key."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str | dict) else value


def as_text(value: object) -> object:
    return str(value) if type(value) is int else value


@lru_cache(maxsize=512)
def _in_standard_spelling(dice: str) -> str:
    return str(parse(dice))


Map = Annotated[Mapping[Key, Value], AfterValidator(FrozenMap)]
EMPTY: Mapping[Any, Any] = FrozenMap()

Some = Annotated[tuple[Value, ...], BeforeValidator(_as_list)]
"""A list, where one item may be written without the brackets."""

DiceText = Annotated[str, BeforeValidator(as_text), AfterValidator(_in_standard_spelling)]
"""Dice or a plain number, in their standard spelling."""


def key(default: Any, help: str, *, names: str = "", **details: Any) -> Any:
    """A key of a rule file, with its help for the manual and for editors. `...` makes it required.

    `names` is the sort of thing that its value names, or that its keys name if it is a table.
    """
    return Field(default, description=help, json_schema_extra={"names": names} if names else None, **details)
