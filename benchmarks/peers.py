"""The plain duel and a plain fight, as users of icepool and d20 would write it: no rules, only numbers."""

import random
from functools import cache
from typing import NamedTuple

import d20
import icepool

GREEN_HP, RED_HP = 21, 28
_GREEN_NEEDS, _RED_NEEDS = 12, 13
_SIDES = ("party", "foes")
_UNSEEN = 1e-17  # a chance that the sum of the others would round away


def _blows():
    """The damage of one attack by Green, and by Red."""
    green = (icepool.d20 >= _GREEN_NEEDS).if_else(icepool.d6, 0)
    red = (icepool.d20 >= _RED_NEEDS).if_else(2 @ icepool.d4 + 1, 0)
    return green, red


def icepool_by_rounds(scale: int) -> float:
    """Follows each side's hit points alone, round by round. It holds only if the sides are independent."""
    green_blow, red_blow = _blows()
    green, red = icepool.Die([GREEN_HP * scale]), icepool.Die([RED_HP * scale])
    wins, red_was_down, green_stands = 0.0, 0.0, 1.0
    while green_stands * (1 - red_was_down) > _UNSEEN:
        red = (red - green_blow).clip(0)
        red_is_down = red.quantity(0) / red.denominator()
        wins += (red_is_down - red_was_down) * green_stands
        red_was_down = red_is_down
        green = (green - red_blow).clip(0)
        green_stands = 1 - green.quantity(0) / green.denominator()
    return wins


def icepool_by_recursion(scale: int) -> float:
    green_blow, red_blow = _blows()

    @cache
    def green_wins(green: int, red: int):
        def after(dealt: int, taken: int):
            if dealt >= red or taken >= green:
                return dealt >= red
            return green_wins(green - taken, red - dealt) if dealt or taken else icepool.Reroll

        return icepool.map(after, green_blow, red_blow).simplify()

    return float(green_wins(GREEN_HP * scale, RED_HP * scale).probability(True))


def d20_loop(scale: int, duels: int) -> float:
    wins = 0
    for _ in range(duels):
        green, red = GREEN_HP * scale, RED_HP * scale
        while green > 0 and red > 0:
            if d20.roll("1d20").total >= _GREEN_NEEDS:
                red -= d20.roll("1d6").total
            if red > 0 and d20.roll("1d20").total >= _RED_NEEDS:
                green -= d20.roll("2d4+1").total
        wins += red <= 0
    return wins / duels


class Plain(NamedTuple):
    """A fighter's bare numbers."""

    side: str
    hp: int
    ac: int  # ascending
    blows: list[tuple[int, str]]  # each with its bonus to hit and its damage


def d20_fights(fighters: list[Plain], fights: int) -> float:
    """Initiative by side each round, a foe picked at random, and death at 0. Gives the party's share."""
    wins = 0
    for _ in range(fights):
        hp = [each.hp for each in fighters]
        party, foes = ([n for n, each in enumerate(fighters) if each.side == side] for side in _SIDES)
        while party and foes:
            is_first = d20.roll("1d6").total >= d20.roll("1d6").total
            for own, others in ((party, foes), (foes, party)) if is_first else ((foes, party), (party, foes)):
                for actor in own:
                    for bonus, damage in fighters[actor].blows:
                        if not others:
                            break
                        target = random.choice(others)
                        if d20.roll("1d20").total + bonus >= fighters[target].ac:
                            hp[target] -= max(d20.roll(damage).total, 1)
                            if hp[target] <= 0:
                                others.remove(target)
        wins += bool(party)
    return wins / fights
