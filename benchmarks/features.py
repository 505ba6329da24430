"""What an evening's play asks for besides single clicks, each at one size and at ten times that size."""

from collections.abc import Callable, Iterator
from itertools import count, cycle, islice, product
from statistics import median
from string import ascii_lowercase

from trollbridge.vtt.protocol import Choose

from .bridge import GIANT, KNIGHT
from .measuring import Row, in_words
from .servers import TRANSPORTS, Table

_WIZARD = {"role": "pc", "class": "magic-user", "level": 12, "hp": 30, "max_hp": 30, "weapon": "dagger"}
_BLOCK = "{}: AC 5, HD 3+1, Att 2 × claw (1d4), 1 × bite (1d8 + poison), MV 90' (30'), Save F3, ML 9"
_serials = count(1)


def names(size: int) -> list[str]:
    """With no digit, which would be taken for a token's number."""
    return [f"Gr{''.join(letters)}k" for letters in islice(product(ascii_lowercase, repeat=3), size)]


def bestiary(size: int) -> str:
    return "\n\n".join(map(_BLOCK.format, names(size)))


def _crowd(table: Table, size: int, **fields: object) -> list[str]:
    return [table.place(name=f"Creature {number}", **fields) for number in range(size)]


def _routine(table: Table, size: int) -> float:
    hydra = table.place(name="Hydra", hd=9, hp=72)
    table.click("set-up", targets=[hydra], options={"attacks": f"{size} × bite (1d10)"})
    return table.click("attack", actor=hydra, targets=_crowd(table, size, **GIANT))


def _cast(table: Table, size: int) -> float:
    wizard, giants = table.place(name="Wizard", **_WIZARD), _crowd(table, size, **GIANT)
    return table.click("cast", actor=wizard, targets=giants, options={"spell": "fireball"})


def _dungeon_turn(table: Table, size: int) -> float:
    party = _crowd(table, size, **KNIGHT)
    table.click("add-wound", targets=party, options={"name": "Torch", "lasts": "2 turns"})
    return table.click("dungeon-turn", company=party)


def _monsters_by_name(table: Table, size: int) -> float:
    kinds = islice(cycle(table.setting.ruleset.monsters), size)
    return table.click("set-up", targets=[table.place(name=kind) for kind in kinds])


def _pasted_bestiary(table: Table, size: int) -> float:
    """The text is new each time, so that it is read afresh."""
    tokens = [table.place(name=name) for name in names(size)]
    text = bestiary(size).replace("ML 9", f"ML 9, XP {next(_serials)}", 1)
    return table.click("set-up", targets=tokens, options={"statblock": text})


def _casters(table: Table, size: int) -> float:
    """In MapTool, each is given its panel's lines, its list of spells and its buttons."""
    return table.click("damage", targets=_crowd(table, size, **_WIZARD), options={"amount": 1})


_FEATURES: dict[str, tuple[Callable[[Table, int], float], int]] = {
    "a routine": (_routine, 2),
    "Cast on many": (_cast, 30),
    "a dungeon turn": (_dungeon_turn, 30),
    "monsters set up by name": (_monsters_by_name, 30),
    "a pasted bestiary": (_pasted_bestiary, 15),
    "casters' panels and buttons": (_casters, 10),
}


def features() -> Iterator[Row]:
    for transport, vtt in TRANSPORTS.items():
        with Table(vtt) as table:
            for name, (trial, size) in _FEATURES.items():
                small, large = (median(trial(table, each) for _ in range(3)) for each in (size, 10 * size))
                yield _growth(f"{name}, {transport}", size, small, large)
        yield _growth(f"Set up's welcome, {transport}", 10, _welcome(vtt, 10), _welcome(vtt, 100))


def _welcome(vtt: str, files: int) -> float:
    """With so many rule sets of the GM's own, and as many add-ons."""
    with Table(vtt) as table:
        (table.folder / "rules").mkdir(exist_ok=True)
        for name in names(files):
            (table.folder / "rules" / f"{name}.toml").write_text('format = 2\nextends = "bx"\n', "utf-8")
            (table.folder / "rules" / f"{name}-on.toml").write_text('format = 2\nkind = "addon"\n', "utf-8")
        table.restart()
        return median(table.ask(Choose(ruleset="bx")) for _ in range(3))


def _growth(what: str, size: int, small: float, large: float) -> Row:
    return Row(f"{what} ({size})", in_words(small), f"large {in_words(large)}", f"{large / small:.1f}x")
