"""Which spells a token can cast, and with which slot."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache

from ..names import match, slug, title_of
from ..schema.definitions import Spell
from ..schema.ruleset import RuleSet
from ..token import Prepared
from . import facts, modifiers, numbers, slots, state
from .play import Play
from .view import View


def _lists_of(view: View) -> frozenset[str]:
    """The spell lists that are its own: its class's, and any that a tag such as a domain gives."""
    token, own_class = view.token, state.class_of(view.rules, view.token)
    names = {token.class_, own_class and own_class.casts_as, *token.tags}
    return view.rules.spell_lists.intersection(names)


def level_for(view: View, spell: Spell) -> int | None:
    """None if it is on no list of the token's. One with no list, such as a shaman, may cast any."""
    return _level_on(_lists_of(view), spell)


def _level_on(lists: frozenset[str], spell: Spell) -> int | None:
    return min((level for name, level in spell.levels.items() if name in lists or not lists), default=None)


@lru_cache(maxsize=64)  # so that a long spell book costs nothing to a token with no slots
def _by_level(rules: RuleSet, lists: frozenset[str]) -> Mapping[int | None, Sequence[str]]:
    ids = defaultdict(list)
    for id, spell in rules.spells.items():
        ids[_level_on(lists, spell)].append(id)
    return dict(ids)


def slot_for(view: View, level: int) -> int | None:
    """The lowest level of slot that it has left and that would serve. A cantrip, at 0, needs none."""
    if not level:
        return 0
    left = numbers.slots_left(view)
    serving = range(level, len(left) + 1)[: None if view.rules.rulings.higher_slots else 1]
    return next((each for each in serving if left[each - 1]), None)


def castable(view: View) -> dict[str, int]:
    """The level of each spell that it could cast now, by id, the lowest first."""
    if view.token.prepared:
        able = {id_of(view.rules, each): each.level for each in view.token.prepared if each.left}
    else:
        by_level, highest = _by_level(view.rules, _lists_of(view)), len(numbers.slots_left(view))
        able = {
            id: level
            for level in range(highest + 1)
            if level in by_level and slot_for(view, level) is not None
            for id in by_level[level]
            if modifiers.is_had(view, id, view.rules.spells[id])
        }
    return dict(sorted(able.items(), key=lambda each: (each[1], each[0])))


def id_of(rules: RuleSet, prepared: Prepared) -> str:
    return match(prepared.name, rules.spells) or slug(prepared.name)


def memorised(view: View, id: str) -> Prepared | None:
    """One with a casting left, if there is any."""
    named = (each for each in view.token.prepared if id_of(view.rules, each) == id)
    return max(named, key=lambda each: each.left, default=None)


def name_of(view: View, id: str) -> str:
    known = view.rules.spells.get(id) or memorised(view, id)
    return known.name if known else title_of(id)


def spend(play: Play, address: str, id: str, level: int) -> None:
    """The memorised spell, or else a slot; or nothing, if the GM let it cast with neither."""
    view = facts.of(play, address)
    if not view.token.prepared:
        slots.spend(play, address, level)
    elif (cast := memorised(view, id)) and cast.left:
        left = [each.but(left=each.left - 1) if each is cast else each for each in view.token.prepared]
        slots.prepare(play, address, left)
