"""Who goes first: by weapon, by side, or by a die each."""

from collections import defaultdict
from collections.abc import Sequence

from ...dice import parse
from ..engine import bands, facts, in_force, modifiers, numbers, state
from ..engine.play import Play
from ..events import Placed
from ..options import Option
from .action import Action


def _initiative(play: Play) -> None:
    everyone = bands.with_followers(play, play.request.targets)
    followers = bands.formed(play, everyone)
    refresh = play.options.get("refresh", False)
    if refresh and all(play[address].initiative is None for address in everyone):
        return  # this fight's order did not come from here
    for place in _in_order(play, list(followers), refresh=refresh):
        for address in (place.token, *followers[place.token]):
            play.tell(place._replace(token=address))
    bands.seat(play, followers, everyone)


def _in_order(play: Play, fighters: Sequence[str], *, refresh: bool) -> list[Placed]:
    match play.rules.rulings.initiative:
        case "weapon":
            placed = [_by_weapon(play, address) for address in fighters]
            return _place(play, placed, only_changes=refresh)
        case "sides":
            return _place(play, _by_sides(play, fighters))
        case "d6":
            return _place(play, [_by_die(play, address, "1d6") for address in fighters])
        case "d20":
            waiting = [address for address in fighters if not refresh or play[address].initiative is None]
            return _place(play, [_by_die(play, address, "1d20") for address in waiting])


def _by_weapon(play: Play, address: str) -> Placed:
    parts = in_force.weapon_initiative(facts.of(play, address))
    return Placed(address, sum(part.value for part in parts), parts)


def _by_sides(play: Play, fighters: Sequence[str]) -> list[Placed]:
    sides = {address: state.side_of(play[address]) for address in fighters}
    # The party rolls first, so that typed-in dice mean the same whatever the tracker's order.
    rolls = {
        side: play.show(play.roll("initiative", parse("1d6")), side.capitalize(), None)
        for side in sorted(set(sides.values()), key=lambda side: (side != "party", side))
    }
    if len(set(rolls.values())) < len(rolls):
        play.remark(None, "sides-tie")
    changes = {address: modifiers.total(facts.of(play, address), "initiative") for address in fighters}
    return [Placed(address, rolls[side] + changes[address]) for address, side in sides.items()]


def _by_die(play: Play, address: str, die: str) -> Placed:
    view = facts.of(play, address)
    bonuses = [numbers.score_bonus(view, "dex"), *modifiers.bonuses(view, "initiative")]
    rolled = play.roll("initiative", parse(die), bonuses)
    return Placed(address, rolled.total, rolled=rolled)


def tie_break(view: facts.Facts) -> int:
    """Where ties are broken, the higher DEX wins. The tracker is given it as hundredths."""
    return min(numbers.score(view, "dex"), 99) if view.rules.rulings.initiative in ("weapon", "d20") else 0


def _place(play: Play, placed: list[Placed], *, only_changes: bool = False) -> list[Placed]:
    dexterity = {place.token: tie_break(facts.of(play, place.token)) for place in placed}
    tied: defaultdict[int, set[int]] = defaultdict(set)
    for place in placed:
        tied[place.value].add(dexterity[place.token])
    told = []
    for place in sorted(placed, key=lambda place: (place.value, dexterity[place.token]), reverse=True):
        hundredths = dexterity[place.token] if len(tied[place.value]) > 1 else 0
        value = round(place.value + hundredths / 100, 2)
        if not only_changes or value != play[place.token].initiative:
            play.change(place.token, initiative=value)
            told.append(place)
    return told


INITIATIVE = Action(
    "initiative",
    "Initiative",
    "Fills the tracker, and keeps it in order from then on.",
    _initiative,
    "Fight",
    targets="everyone",
    everyone="fight",
    options_for=lambda _: [Option("refresh", "A new round has begun", "flag", hidden=True)],
    common=True,
    gm_only=True,
)
