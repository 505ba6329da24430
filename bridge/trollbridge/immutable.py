"""The base of every data model, whether of the rules, the wire or the journal."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict

_set = object.__setattr__


class Immutable(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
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
