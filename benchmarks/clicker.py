"""Makes each click that is named on its input, and prints the seconds that it took. Usage: clicker.py VTT

It runs on whichever checkout is on its path, so it asks nothing that the last release cannot do.
"""

import sys
from collections.abc import Callable
from functools import cache, partial
from itertools import cycle

from benchmarks.bridge import GIANT, KNIGHT, sure_attack
from benchmarks.measuring import Trial
from benchmarks.servers import Table

_TIRELESS = {"hp": 10**6, "max_hp": 10**6}
_WOUNDS = ("lost-eye", "broken-leg", "scarred")


def _trading_blows(table: Table, wounds: tuple[str, ...] = ()) -> Trial:
    """Two characters, each of whom has been written to since it was last read."""
    knights = [table.place(name=name, **KNIGHT | _TIRELESS) for name in ("Red", "Green")]
    for wound in wounds:
        table.click("add-wound", targets=knights, options={"condition": wound})
    turns = cycle([knights, knights[::-1]])

    def trial() -> float:
        actor, target = next(turns)
        return table.click("attack", actor=actor, targets=[target], options={"modifier": 20})

    return trial


def _on_giants(action: str, count: int, table: Table, **options: object) -> Trial:
    giants = [table.place(name=f"Giant {number}", **GIANT | {"hp": 10**5}) for number in range(count)]
    return partial(table.click, action, targets=giants, options=options)


def _undoing(table: Table) -> Trial:
    damage = _on_giants("damage", 1, table, amount="1d6")

    def trial() -> float:
        damage()
        return table.click("undo")

    return trial


def _miss(table: Table) -> Trial:
    knight, giant = table.place(name="Knight", **KNIGHT), table.place(name="Giant", **GIANT)
    return partial(table.click, "attack", actor=knight, targets=[giant], options={"modifier": -20})


CLICKS: dict[str, tuple[int, Callable[[Table], Trial]]] = {
    "a hit": (200, sure_attack),
    "a miss": (200, _miss),
    "two characters trade blows": (200, _trading_blows),
    "the same, with three wounds each": (200, partial(_trading_blows, wounds=_WOUNDS)),
    "Heal": (200, partial(_on_giants, "heal", 1, amount="1d6")),
    "Status": (200, partial(_on_giants, "status", 1)),
    "Undo": (200, _undoing),
    "damage to 50, who save": (20, partial(_on_giants, "damage", 50, amount="6d6", save="spells")),
}
"""How many times to make each, and what sets it up."""

if __name__ == "__main__":
    with Table(sys.argv[1]) as table:
        trial_for = cache(lambda name: CLICKS[name][1](table))
        for line in sys.stdin:
            print(trial_for(line.strip())(), flush=True)
