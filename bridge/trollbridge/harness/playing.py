"""Plays a scenario's steps by one route, and holds each against what it expects."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any

from ..errors import Refusal
from ..rules import RuleSet, Token, conditions_of, values_in_force
from ..rules.answers import NO, YES
from ..rulesets import Library
from . import core
from .route import Move, Played, Route
from .scenario import Scenario, Step


@dataclass(frozen=True)
class Failure:
    file: str
    step: int
    token: str | None
    what: str
    expected: Any
    actual: Any

    def __str__(self) -> str:
        about = f"{self.token}, {self.what}" if self.token else self.what
        difference = f"expected {_shown(self.expected)}, got {_shown(self.actual)}"
        return f"{self.file}: step {self.step}: {about}: {difference}"


@dataclass(frozen=True)
class StepReport:
    number: int
    lines: Sequence[str]  # the GM's card, title first
    failures: Sequence[Failure]


@dataclass
class ScenarioReport:
    file: str
    title: str
    via: str
    seed: int
    steps: list[StepReport] = field(default_factory=list)

    @property
    def failures(self) -> list[Failure]:
        return [failure for step in self.steps for failure in step.failures]

    @property
    def passed(self) -> bool:
        return not self.failures


def play(scenario: Scenario, library: Library, via: str = "core", seed: int = 0) -> ScenarioReport:
    """Stops at the first step that fails, since the later ones count on it."""
    report = ScenarioReport(str(scenario.path), scenario.title, via, seed)
    with _route(scenario, library, via, seed) as route:
        for number, step in enumerate(scenario.steps, 1):
            lines, mismatches = _play_step(scenario.rules, route, step)
            report.steps.append(
                StepReport(number, lines, [Failure(report.file, number, *each) for each in mismatches])
            )
            if mismatches:
                break
    return report


def _route(scenario: Scenario, library: Library, name: str, seed: int) -> AbstractContextManager[Route]:
    rules = scenario.rules
    if name == "core":
        return core.route(rules, scenario.tokens, seed)
    from . import via  # only these routes need a server

    return via.route(name, library, rules.id, rules.addons, scenario.tokens, seed)


_Mismatch = tuple[str | None, str, Any, Any]
"""The token, what was looked at, and the expected and actual values."""


def _play_step(rules: RuleSet, route: Route, step: Step) -> tuple[Sequence[str], list[_Mismatch]]:
    asked = set()

    def answer(question: str, default: str) -> str:
        asked.add(question)
        given = step.answers.get(question, default)
        return (YES if given else NO) if isinstance(given, bool) else str(given)

    before = route.tokens() if step.refused else {}
    mismatches: list[_Mismatch] = []
    try:
        played = route.play(
            Move(step.action, step.actor, step.targets, step.options, step.dice, step.near, step.actors),
            answer,
        )
    except Refusal as refusal:
        lines: Sequence[str] = [f"Refused: {refusal}"]
        if not step.refused:
            return lines, [(None, step.action, "a result", f"a refusal: {refusal}")]
        after = route.tokens()
        mismatches += [
            (id, "after a refusal", "no change", "a change") for id in before if after[id] != before[id]
        ]
    else:
        lines = played.lines
        if step.refused:
            mismatches.append((None, step.action, "a refusal", "a result"))
        mismatches += _dice_mismatches(step, played)
        mismatches += [
            (None, f"question {id}", "it to be asked", "no question")
            for id in step.answers
            if id not in asked
        ]
    tokens = route.tokens(*step.expect) if step.expect else {}
    for id, expected in step.expect.items():
        mismatches += _token_mismatches(rules, id, tokens[id], expected)
    return lines, mismatches


def _dice_mismatches(step: Step, played: Played) -> Iterator[_Mismatch]:
    for purpose, faces in step.dice.items():
        rolled = list(played.rolled.get(purpose, ()))
        if len(rolled) < len(faces):
            yield None, f"{purpose} dice", faces, rolled or "no roll"
    for purpose in step.not_rolled:
        if played.rolled.get(purpose):
            yield None, f"{purpose} dice", "no roll", list(played.rolled[purpose])


def _token_mismatches(
    rules: RuleSet, id: str, token: Token, expected: Mapping[str, Any]
) -> Iterator[_Mismatch]:
    values, conditions = values_in_force(rules, token), conditions_of(token)
    present = sorted(conditions) or "no conditions"
    for key, wanted in expected.items():
        if key == "has":
            yield from ((id, "conditions", name, present) for name in wanted if name not in conditions)
        elif key == "lacks":
            yield from ((id, "conditions", f"no {name}", present) for name in wanted if name in conditions)
        elif key == "conditions":
            if not conditions >= set(wanted) or not all(
                _is_among(token, name, wanted) for name in conditions
            ):
                yield id, key, wanted, present
        else:
            actual = list(values[key]) if isinstance(values[key], tuple) else values[key]
            if actual != wanted:
                yield id, key, wanted, actual


def _is_among(token: Token, condition: str, wanted: Sequence[str]) -> bool:
    """A wound is expected under any of the names that it counts as."""
    return any(wound.counts_as(condition) and any(map(wound.counts_as, wanted)) for wound in token.conditions)


def _shown(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_shown, value))}]"
    return "nothing" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
