"""Finds a monster, in the rule set's list or in pasted text. The reader is loaded only when one is wanted."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from ...errors import Refusal
from ..names import match, name_in, suggestion
from ..schema.ruleset import RuleSet

if TYPE_CHECKING:
    from ...statblocks import StatBlock

_SERIAL = re.compile(r"(?:[\s#_(-]*[0-9]+\)?|\s+[A-Z]|\s*\(copy\))+$")  # "Goblin 7", "Goblin (2)", "Goblin B"


class Kind(NamedTuple):
    """A kind of monster, in the terms of one rule set."""

    name: str
    fields: Mapping[str, Any]  # of a token, by their names in files
    hp: tuple[int, ...]  # as stated: one for each creature, or one for all
    hp_dice: str | None  # where the block names its own dice, and not a number of hit dice


def named_like(rules: RuleSet, name: str) -> str | None:
    """The monster that a token is named after. A "Goblin king" is no goblin."""
    bare = _SERIAL.sub("", name.strip())
    return match(bare, rules.monsters) or match(bare.removesuffix("s"), rules.monsters)


@lru_cache(maxsize=64)  # a dozen tokens are set up as the one monster
def listed(rules: RuleSet, name: str) -> Kind:
    id = match(name, rules.monsters)
    if id is None:
        raise Refusal(f'{rules.name} has no monster "{name[:60]}". {suggestion(name, rules.monsters)}')
    monster, title = rules.monsters[id], name_in(rules.monsters, id)
    kind = _kind(rules, _one_of(_blocks(monster.statblock), title), title)
    tags = [*kind.fields["tags"], *monster.tags]
    return kind._replace(name=title, fields={**kind.fields, "tags": tags, **monster.token})


def pasted(rules: RuleSet, text: str, token_name: str) -> Kind:
    """Of several in the text, it is the one that the token is named after."""
    kind = _kind(rules, _one_of(_blocks(text), token_name), token_name)
    if namesake := rules.monsters.get(
        named_like(rules, kind.name) or ""
    ):  # few books mark a zombie as undead
        return kind._replace(fields={**kind.fields, "tags": kind.fields["tags"] or namesake.tags})
    return kind


def typed_attacks(rules: RuleSet, text: str) -> list[Any]:
    """From a stat block's line of attacks by itself. "none" takes them all away."""
    if text.lower() == "none":
        return []
    block = _blocks(f"AC 9, HD 1, Att {text}")[0]
    kind = _kind(rules, block, "")
    if block.notes or not block.routines or kind.fields["features"]:
        raise Refusal(
            f'"{text}" cannot be read as attacks. Write them like "2 × claw (1d3), bite (1d6 + poison)", '
            "or paste a whole stat block."
        )
    return list(kind.fields["attacks"])


@lru_cache(maxsize=8)  # a dozen tokens are set up from the one text
def _blocks(text: str) -> list["StatBlock"]:
    from ...statblocks import read_stat_blocks

    return read_stat_blocks(text)


def _one_of(blocks: list["StatBlock"], name: str) -> "StatBlock":
    if len(blocks) == 1:
        return blocks[0]
    wanted = _words(_SERIAL.sub("", name))
    found = [block for block in blocks if _words(block.name or "") == wanted]
    found = found or [block for block in blocks if _words(block.name or "") >= wanted]
    if len(found) != 1:
        names = ", ".join(block.name or "one with no name" for block in blocks[:8])
        raise Refusal(
            f"That text holds {len(blocks)} stat blocks ({names}), and {name} is named after no one of them. "
            "Paste just one, or rename the token."
        )
    return found[0]


@lru_cache(maxsize=1024)  # each token's name is held against each block's
def _words(name: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s") for word in re.findall(r"\w+", name.casefold()))


def _kind(rules: RuleSet, block: "StatBlock", unnamed: str) -> Kind:
    from .converting import fields_of

    name = block.name or unnamed
    dice = block.hd if block.hd and "d" in block.hd else block.hp_dice
    return Kind(name, fields_of(rules, replace(block, name=name)), block.hp, dice)
