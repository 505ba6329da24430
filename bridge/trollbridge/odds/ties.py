"""Conditions that last only while their source lives, such as a stirge's drain.

A remembered rule knows only an actor and a target, so a new tie is then given its source's place in the
contest. Sources are handed to the rules as blank, living tokens until the fight sees them die.
"""

from collections.abc import Mapping, Sequence

from ..rules import ActiveCondition, Dice, Request, RuleSet, Token
from ..rules.engine import conditions
from ..rules.engine.handlers import HANDLERS
from ..rules.engine.play import Play
from .fighters import Shape, Transition

_LIVING = Token.model_construct()


def with_sources(tokens: Mapping[str, Token]) -> Mapping[str, Token]:
    sources = [wound.source for token in tokens.values() for wound in token.conditions if wound.source]
    return {**dict.fromkeys(sources, _LIVING), **tokens} if sources else tokens


def retied(token: Token, sources: Mapping[str, str]) -> Token:
    """With those sources under their new addresses. A second tie of one kind to one source adds nothing."""
    if not any(wound.source in sources for wound in token.conditions):
        return token
    wounds: dict[object, ActiveCondition] = {}
    for place, old in enumerate(token.conditions):
        new = old.but(source=sources.get(old.source, old.source)) if old.source else old
        wounds.setdefault((new.condition, new.source) if new.source and not new.stacks else place, new)
    return token.but(conditions=tuple(wounds.values()))


def freed(rules: RuleSet, token: Token, gone: Sequence[str], dice: Dice) -> Token:
    request = Request("", with_sources({"it": token}), gone=frozenset(gone))
    play = Play(rules, request, {}, dice, HANDLERS)
    conditions.catch_up(play, "it")
    return play["it"]


def tie(
    sources: Mapping[str, str], shapes: Sequence[Shape], before: Sequence[Token], dice: Dice
) -> tuple[Transition, ...]:
    return (shapes[0].change(before[0], retied(before[0], sources)),)


def free(
    rules: RuleSet, source: str, shapes: Sequence[Shape], before: Sequence[Token], dice: Dice
) -> tuple[Transition, ...]:
    return (shapes[0].change(before[0], freed(rules, before[0], [source], dice)),)
