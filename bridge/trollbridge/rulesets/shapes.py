"""What the models expect under each key of a file: it guides merging, and the wording of errors."""

from collections.abc import Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from pydantic import BaseModel, Tag
from pydantic.fields import FieldInfo
from typing_extensions import TypeAliasType

Annotation = Any
"""A type annotation. None where nothing is known."""

Sort = Literal["effect", "union", "model", "words", "mapping", "list", "scalar"]


class Key(NamedTuple):
    """One key of a model, as the manual, the JSON Schema and the console's forms tell of it."""

    name: str  # as files spell it
    field: FieldInfo

    @property
    def shape(self) -> Annotation:
        return self.field.annotation

    @property
    def help(self) -> str:
        return self.field.description or ""

    @property
    def names(self) -> str:
        """The sort of thing that it names, if any."""
        extra = self.field.json_schema_extra
        return str(extra["names"]) if isinstance(extra, dict) else ""


def keys_of(model: type[BaseModel]) -> dict[str, Key]:
    """Those that a file may give, by their attributes."""
    model.model_rebuild()  # until then, effects within effects have no shape
    fields = model.model_fields.items()
    return {name: Key(field.alias or name, field) for name, field in fields if field.description}


def sort_of(shape: Annotation) -> Sort:
    shape = bare(shape)
    if arms(shape):
        return "effect" if tagged_arm(shape, "inflict") else "union"
    if is_model(shape):
        return "model"
    if words_of(shape):
        return "words"
    if key_of(shape) is not None:
        return "mapping"
    return "scalar" if under(shape, 0) is None else "list"


_BARE: dict[int, tuple[Annotation, Annotation]] = {}
"""By identity, since annotations are slow to hash. Each is kept, so that its id is never another's."""


def bare(shape: Annotation) -> Annotation:
    """Without its validators, and without `| None`. Merging asks this of every key in the shipped rules."""
    if id(shape) not in _BARE:
        _BARE[id(shape)] = shape, _stripped(shape)
    return _BARE[id(shape)][1]


def _stripped(shape: Annotation) -> Annotation:
    if isinstance(shape, TypeAliasType):
        return bare(shape.__value__)
    if _origin(shape) is Annotated:
        return bare(get_args(shape)[0])
    choices = arms(shape)
    return bare(choices[0]) if len(choices) == 1 else shape


def arms(shape: Annotation) -> list[Annotation]:
    """The members of a union."""
    if _origin(shape) not in (Union, UnionType):
        return []
    return [arm for arm in get_args(shape) if arm is not NoneType]


def tagged_arm(shape: Annotation, tag: object) -> Annotation:
    tagged = (
        arm for arm in arms(shape) for mark in get_args(arm) if isinstance(mark, Tag) and mark.tag == tag
    )
    return next(tagged, None)


def is_model(shape: Annotation, kind: type[BaseModel] = BaseModel) -> bool:
    shape = bare(shape)
    return _origin(shape) is None and isinstance(shape, type) and issubclass(shape, kind)


def fields_of(shape: Annotation) -> dict[str, Annotation]:
    """By the names that files use."""
    fields = bare(shape).model_fields if is_model(shape) else {}
    return {field.alias or name: field.annotation for name, field in fields.items()}


def key_of(shape: Annotation) -> Annotation:
    """The shape of a mapping's keys."""
    shape = bare(shape)
    return get_args(shape)[0] if _origin(shape) in (Mapping, dict) else None


def under(shape: Annotation, key: object) -> Annotation:
    """The shape of a model's field, a mapping's value or a list's item."""
    shape = bare(shape)
    if key_of(shape) is not None:
        return get_args(shape)[1]
    if _origin(shape) in (tuple, list):
        return get_args(shape)[0]
    return fields_of(shape).get(str(key))


def words_of(shape: Annotation) -> list[str]:
    """The words that it allows, if they are a closed list."""
    shape = bare(shape)
    if _origin(shape) is Literal:
        return [word for word in get_args(shape) if isinstance(word, str)]
    return [word for arm in arms(shape) for word in words_of(arm)]


def is_flag(shape: Annotation) -> bool:
    shape = bare(shape)
    return shape is bool or bool in arms(shape)


def _origin(shape: Annotation) -> object:
    return get_origin(shape)
