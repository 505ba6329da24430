"""Reads a scenario file and checks every name in it, so that a typing slip cannot pass as a success."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from ..dice import parse
from ..errors import Refusal
from ..rules import RuleSet, Token, actions_of, match, values_in_force
from ..rules.actions.catalogue import ACTIONS
from ..rules.names import suggestion
from ..rules.options import read_options
from ..rulesets import Library
from ..rulesets.files import FileError, read_toml, validated
from ..rulesets.shipped_files import shipped_ability_ids
from ..vtt.purposes import purposes_of
from .scenario import Scenario, ScenarioFile, Step
from .tokens import catalogue_for, declared_tokens, known_id

_QUESTIONS = (
    "splinter",
    "spell",
    "cure",
    "slot",
    "coup-de-grace",
    "death",
    "last-blow",
    "weapon",
    "range",
    "row",
    "column",
    "at-zero",
    "defence",
)
CONDITION_LISTS = ("has", "lacks", "conditions")


def load(path: Path, library: Library) -> Scenario:
    """Raises FileError."""
    file = validated(ScenarioFile, read_toml(path), path)
    try:
        rules = library.get(file.ruleset, file.addons)
    except Refusal as refusal:
        raise FileError(path, "", str(refusal)) from refusal
    tokens = declared_tokens(rules, file.tokens, path)
    checker = _Checker(path, rules, tokens)
    steps = tuple(checker.checked(step, f"step {number}") for number, step in enumerate(file.steps, 1))
    return Scenario(path, file.title or path.stem, rules, tokens, steps)


class _Checker:
    def __init__(self, path: Path, rules: RuleSet, tokens: Mapping[str, Token]) -> None:
        self._path = path
        self._rules = rules
        self._tokens = tokens
        self._purposes = purposes_of(rules)
        self._questions = [*_QUESTIONS, *rules.abilities, *_questions_in(rules.model_dump())]
        self._values = [*values_in_force(rules, Token()), *CONDITION_LISTS]

    def checked(self, step: Step, place: str) -> Step:
        """The step, with what it expects in the rule set's own spelling."""
        named = [*([step.actor] if step.actor else []), *step.actors, *step.targets, *step.near, *step.expect]
        self._know(named, self._tokens, "token", place)
        if step.actor and step.actors:
            raise FileError(self._path, place, 'it has both "actor" and "actors". Keep one of them.')
        self._know([*step.dice, *step.not_rolled], self._purposes, "kind of roll", place)
        self._know(step.answers, self._questions, "question", place)
        self._check_action(step, place)
        expect = {
            id: {key: self._expected(key, value, f"{place}, expect.{id}") for key, value in values.items()}
            for id, values in step.expect.items()
        }
        return step.but(expect=expect)

    def _know(self, names: Iterable[str], known: Collection[str], what: str, place: str) -> None:
        for name in names:
            if name not in known:
                raise FileError(self._path, place, f'there is no {what} "{name}". {suggestion(name, known)}')

    def _check_action(self, step: Step, place: str) -> None:
        if step.action == "undo":
            self._know(step.options, (), "option", place)
            return
        actions = actions_of(self._rules)
        if step.refused and step.action not in actions:  # refused because this rule set lacks it
            self._know(
                [step.action], [*(action.id for action in ACTIONS), *shipped_ability_ids()], "action", place
            )
            return
        self._know([step.action], [*actions, "undo"], f"{self._rules.id} action", place)
        options = actions[step.action].options
        self._know(step.options, [option.id for option in options], "option", place)
        try:
            read_options(options, step.options, gm=True)
        except Refusal as refusal:
            if not step.refused:
                raise FileError(self._path, place, str(refusal)) from refusal

    def _expected(self, key: str, value: Any, place: str) -> Any:
        self._know([key], self._values, "value", place)
        if key in CONDITION_LISTS:
            names = value if isinstance(value, list) else [value]
            return [known_id(name, self._rules.conditions, self._path, f"{place}.{key}") for name in names]
        if catalogue := catalogue_for(self._rules, key):
            return match(str(value), catalogue) or value
        if key == "damage":
            try:
                return str(parse(str(value)))
            except Refusal as refusal:
                raise FileError(self._path, f"{place}.{key}", str(refusal)) from refusal
        if key in ("hd", "extra_damage", "tags", "features"):
            read = getattr(validated(Token, {key: value}, self._path, place), key)
            return list(read) if isinstance(read, tuple) else read
        return value


def _questions_in(data: object) -> Iterator[str]:
    """The ids of the questions that a rule set's own effects ask."""
    if isinstance(data, dict):
        if "ask" in data:
            yield data["id"]
        data = list(data.values())
    if isinstance(data, list | tuple):
        for item in data:
            yield from _questions_in(item)
