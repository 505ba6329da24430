"""The part of Set up token that makes a token into a monster, from the bestiary or a pasted stat block."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import ValidationError

from ...dice import parse
from ...errors import Refusal, cause_of
from ..answers import Choice
from ..engine import healing, numbers, saves, state
from ..engine.facts import Facts
from ..engine.play import Play
from ..events import Reported
from ..model import FrozenMap
from ..monsters import bestiary
from ..monsters.bestiary import Kind
from ..options import Option, pick_from
from ..schema.ruleset import RuleSet
from ..token import ATTRIBUTES, Token

BY_NAME = "by-name"
MAX_STAT_BLOCK = 20_000  # characters; a lich with its lair takes about 6,000

# Whatever an earlier monster left in these would play wrong, so they go even where the block is silent.
_CLEARED = ("level", "immune", "resistant", "vulnerable", "attack_bonus", "save", "saves")


def options(rules: RuleSet) -> Iterator[Option]:
    by_name = Choice(BY_NAME, "The one that it is named after")
    yield pick_from(rules.monsters, "monster", "Monster", by_name, hidden=not rules.monsters)
    yield Option("statblock", "Or paste a stat block", "text", longest=MAX_STAT_BLOCK)


def kinds_meant(play: Play) -> dict[str, Kind]:
    """By target. With every box blank, a new token is the monster that it is named after."""
    rules, given, kinds = play.rules, play.options, {}
    for target in play.request.targets:
        token = play[target]
        namesake = bestiary.named_like(rules, token.name)
        if "statblock" in given:
            kinds[target] = bestiary.pasted(rules, given["statblock"], token.name)
        elif given.get("monster", BY_NAME) != BY_NAME:
            kinds[target] = bestiary.listed(rules, given["monster"])
        elif namesake and ("monster" in given or (not given and is_blank(token))):
            kinds[target] = bestiary.listed(rules, namesake)
        elif "monster" in given:
            raise Refusal(f"There is no monster named like {token.name}. Pick one, or paste its stat block.")
        if target in kinds and token.role == "pc" and "role" not in given:
            raise Refusal(f"{token.name} is a player character. Leave it out, or give it another role.")
    return kinds


def is_blank(token: Token) -> bool:
    return token.hd is None and token.level is None and token.role != "pc"


def stock(play: Play, kinds: Mapping[str, Kind]) -> None:
    for name, targets in _by_kind(kinds).items():
        kind = kinds[targets[0]]
        play.remark(None, "set-up-as", name)
        for place, target in enumerate(targets):
            play.put(target, _made(play.rules, play[target], kind))
            _give_hit_points(play, target, kind, place)


def report(play: Play, kinds: Mapping[str, Kind]) -> None:
    """What was understood, and what is left to the GM, once for each kind."""
    for targets in _by_kind(kinds).values():
        play.tell(Reported(targets[0]))


def _by_kind(kinds: Mapping[str, Kind]) -> dict[str, list[str]]:
    targets = defaultdict(list)
    for target, kind in kinds.items():
        targets[kind.name].append(target)
    return targets


def _made(rules: RuleSet, before: Token, kind: Kind) -> Token:
    try:
        stated = Token.model_validate(kind.fields)
    except ValidationError as error:
        problem = error.errors()[0]
        raise Refusal(f'{kind.name}\'s "{problem["loc"][0]}" cannot be used: {cause_of(problem)}.') from error
    given = {*stated.model_fields_set, *(ATTRIBUTES[key] for key in _CLEARED)}
    after = before.but(**{attribute: getattr(stated, attribute) for attribute in given})
    if "damage" not in given and not state.is_held(after.weapon):
        after = after.but(damage=None)
    return after.but(**_from_tables(Facts(rules, after), before))


def _from_tables(view: Facts, before: Token) -> dict[str, Any]:
    """A sheet that had a number in a box gets a true one there, and not a blank."""
    after, numbered = view.token, dict[str, Any]()
    if before.attack_bonus is not None and after.attack_bonus is None:
        numbered["attack_bonus"] = numbers.table_attack_bonus(view).value
    if view.rules.rulings.saves == "target":
        if before.save is not None and after.save is None and not after.saves:
            numbered["save"] = saves.table_number(view, saves.ANY)[0]
        if before.saves and not after.saves:
            numbered["saves"] = FrozenMap(
                {kind: saves.number_to_meet(view, kind)[0] for kind in before.saves}
            )
    return numbered


def _give_hit_points(play: Play, target: str, kind: Kind, place: int) -> None:
    """A block's list is dealt out in order. Whoever it does not reach rolls."""
    stated = kind.hp[:1] if len(kind.hp) == 1 else kind.hp[place : place + 1]
    own = play.options.get("max_hp", play.options.get("hp", kind.fields.get("hp")))
    if own is not None or stated:
        hp = stated[0] if own is None else max(own, 0)
        play.change(target, hp=hp, max_hp=hp)
    elif kind.hp_dice:
        hp = max(play.show(play.roll("hit-points", parse(kind.hp_dice)), "Hit points", target), 1)
        play.change(target, hp=hp, max_hp=hp)
    elif play[target].hd is not None:
        play.change(target, hp=None, max_hp=None)
        healing.ensure_hit_points(play, target)
