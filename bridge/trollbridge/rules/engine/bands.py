"""Monsters of one kind share one place on the tracker.

One of them holds the place, and lists the rest. The dead are listed in the same way once they have left the
tracker, so that morale and XP still count them.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from ..names import without_serial
from ..token import Token
from . import facts, modifiers, state
from .play import Play


def listed_by(token: Token) -> tuple[str, ...]:
    """A copy of a token has its list, but no place."""
    return () if token.initiative is None else token.band


def with_followers(play: Play, addresses: Sequence[str]) -> list[str]:
    """These tokens, and those that they stand for. All are read."""
    listed = [each for address in play.read(addresses) for each in listed_by(play[address])]
    there = play.read([address for address in listed if address not in play.request.gone])
    return list(dict.fromkeys((*addresses, *(address for address in there if play[address].follows))))


def company(play: Play) -> list[str]:
    """Everyone in the fight, on the tracker or off it."""
    return with_followers(play, play.request.company)


def formed(play: Play, addresses: Iterable[str]) -> dict[str, list[str]]:
    """Each token that needs a place, with the living who share it. Whoever has a place keeps it."""
    kinds = defaultdict(list)
    for address in addresses:
        if not state.is_dead(play[address]):
            kinds[_kind(play, address)].append(address)
    bands = [sorted(band, key=lambda each: play[each].initiative is None) for band in kinds.values()]
    return {leader: followers for leader, *followers in bands}


def _kind(play: Play, address: str) -> object:
    token = play[address]
    if token.role != "minion" or not (token.name and play.rules.rulings.bands):
        return address
    haste = modifiers.total(facts.of(play, address), "initiative")
    speed = (state.weapon_id(token), token.weapon_initiative, token.dexterity, haste)
    is_unseen = address in play.request.unseen
    return without_serial(token.name).casefold(), state.side_of(token), token.hd, speed, is_unseen


def seat(play: Play, bands: Mapping[str, Sequence[str]], addresses: Iterable[str]) -> None:
    """Leaves only the leaders on the tracker. The last of a side stays, dead or not, for the rest."""
    if not play.rules.rulings.bands:
        return
    lists = {leader: list(followers) for leader, followers in bands.items()}
    keepers = {state.side_of(play[leader]): leader for leader in bands if play[leader].role != "pc"}
    for address in addresses:
        token = play[address]
        is_in_fight = token.initiative is not None or token.follows
        has_left = state.is_dead(token) and is_in_fight and not state.is_the_players(token)
        if has_left and (keeper := keepers.get(state.side_of(token))):
            lists[keeper].append(address)
    for leader, listed in lists.items():
        _give_place(play, leader, listed)


def _give_place(play: Play, leader: str, listed: Sequence[str]) -> None:
    if listed or play[leader].band or play[leader].follows:
        play.change(leader, band=tuple(listed), follows=False)
    for address in listed:
        play.change(address, initiative=None, band=(), follows=True)


def hand_on(play: Play) -> None:
    """When the one who holds a place dies, it goes to the next of the band."""
    fallen = [address for address, token in play.changed.items() if listed_by(token) and state.is_dead(token)]
    for leader in fallen:
        band = with_followers(play, [leader])
        living = [address for address in band if not state.is_dead(play[address])]
        if living:
            heir = min(living, key=play.request.unseen.__contains__)
            play.change(heir, initiative=play[leader].initiative)
            _give_place(play, heir, [address for address in band if address != heir])
