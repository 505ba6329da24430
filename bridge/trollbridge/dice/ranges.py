"""The dice behind a range, as older modules print damage: 2-8 is 2d4, and 2-5 is 1d4+1."""

from .expression import Expression, Pool

_USUAL = (100, 20, 12, 10, 8, 6, 4)  # the largest first, so that the fewest dice are taken


def dice_for_range(low: int, high: int) -> Expression | None:
    """Usual dice with no bonus are the likeliest meaning, then usual dice with one, then the odd sizes."""
    spread = high - low
    usual = [Pool(spread // (sides - 1), sides) for sides in _USUAL if spread % (sides - 1) == 0]
    pools = [pool for pool in usual if pool.count == low]
    pools += [pool for pool in usual if pool.count < low or (low, pool.count) == (0, 1)]
    if spread in (1, 2) or (low == 1 and high in (5, 30, 1000)):
        pools.append(Pool(1, spread + 1))
    if high == 3 * low:
        pools.append(Pool(low, 3))
    return Expression(pools[0], low - pools[0].count) if pools else None
