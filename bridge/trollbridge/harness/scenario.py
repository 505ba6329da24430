"""A scenario file: tokens, and steps with what is expected of them."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from ..dice import read_faces
from ..rules import RuleSet, Token
from ..rules.model import Model, Some


class Step(Model):
    action: str
    actor: str | None = None
    actors: Some[str] = ()  # a mob, in place of `actor`
    targets: Some[str] = ()
    near: Some[str] = ()  # bystanders beside the target
    options: Mapping[str, str | int | float | bool] = {}
    dice: Mapping[str, list[Annotated[int, Field(strict=True)]]] = {}
    not_rolled: Some[str] = ()
    answers: Mapping[str, str | int | bool] = {}
    refused: bool = False
    expect: Mapping[str, Mapping[str, Any]] = {}

    @field_validator("dice", mode="before")
    @classmethod
    def _faces_as_typed(cls, dice: object) -> object:
        if isinstance(dice, dict):
            return {purpose: [faces] if isinstance(faces, int) else faces for purpose, faces in dice.items()}
        return read_faces(dice) if isinstance(dice, str) else dice


class ScenarioFile(Model):
    format: Literal[1] = 1
    title: str = ""
    ruleset: str
    addons: Some[str] = ()
    tokens: Annotated[Mapping[str, Mapping[str, Any]], Field(min_length=1)]
    steps: tuple[Step, ...] = ()


@dataclass(frozen=True)
class Scenario:
    """A file that has been read, and checked against its rule set."""

    path: Path
    title: str
    rules: RuleSet
    tokens: Mapping[str, Token]
    steps: tuple[Step, ...]
