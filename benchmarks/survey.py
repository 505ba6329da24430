"""Every action by both transports, and every command, each on a small input and a large one."""

import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from trollbridge.rules import actions_of
from trollbridge.rules.engine.conditions import by_hand
from trollbridge.rules.token import Token

from .bridge import lengthen_journal, sure_attack
from .features import bestiary
from .measuring import Row, in_words, medians, timed
from .odds import SCENARIOS
from .servers import TRANSPORTS, Table

CROWD = 100  # tokens in a large click, each with many wounds
WOUNDS = 20

_RULES = [("trollsmyth", ("reason", "flaws")), ("trollsmyth-5e", ()), ("bastards-blade", ())]
_CLERIC = {"role": "pc", "class": "cleric", "domain": "agony", "level": 8, "hp": 40, "max_hp": 50}
_GEAR = {"armour": "leather", "weapon": "mace", "reason": 20, "max_reason": 30}


class _Case(NamedTuple):
    options: Mapping[str, object] = {}
    fields: Mapping[str, object] = {}
    condition: str = ""


_CASES = {
    "damage": _Case({"amount": "20d6"}),
    "heal": _Case({"amount": "1d8"}),
    "equip": _Case({"weapon": "dagger"}),
    "stand": _Case(condition="prone"),
    "coup-de-grace": _Case({"force": True}),
    "treat": _Case({"method": "regenerate"}, condition="lost-leg"),
    "at-zero": _Case(fields={"hp": 0}),
    "restore-reason": _Case({"amount": "1d6"}),
    "time": _Case({"weeks": 52}, condition="broken-leg"),
    "xp": _Case({"amount": 500_000}),
    "level-up": _Case({"force": True}),
    "backstab": _Case(fields={"class": "thief"}),
    "flaw": _Case({"flaw": "greed"}),
    "set-up": _Case({"helmet": "yes"}),
    "morale": _Case(fields={"role": "minion"}),
    "roll-table": _Case({"table": "death-and-dismemberment"}),
    "add-wound": _Case({"condition": "stunned"}),
    "remove-wound": _Case({"condition": "prone"}, condition="prone"),
    "take-it": _Case({"condition": "poisoned"}, condition="poisoned"),
    "cast": _Case({"spell": "bless"}),
    "shield-question": _Case({"when": "always"}),
    "save-or-die": _Case({"hd": 4}),
}


def actions() -> Iterator[Row]:
    """An action on one target alone meets the crowd as its company."""
    seen = set()
    for ruleset, addons in _RULES:
        with ExitStack() as stack:
            tables = {
                name: stack.enter_context(Table(vtt, ruleset, addons)) for name, vtt in TRANSPORTS.items()
            }
            for action in [*actions_of(tables["POST"].setting.ruleset), "undo"]:
                for transport, table in tables.items() if action not in seen else ():
                    small = median(_click(table, action, 1, 0) for _ in range(7))
                    large = min(_click(table, action, CROWD, WOUNDS) for _ in range(2))
                    yield Row(f"{action}, {transport}", in_words(small), f"large {in_words(large)}")
                seen.add(action)


def _click(table: Table, action_id: str, count: int, wounds: int) -> float:
    rules, case = table.setting.ruleset, _CASES.get(action_id, _Case())
    conditions = filter(None, [case.condition, *["lost-eye"] * wounds])
    fields = _CLERIC | _GEAR | dict(case.fields)
    fields["conditions"] = [by_hand(rules, Token(), condition) for condition in conditions]
    actor, *others = company = [table.place(name=f"Cleric {n}", **fields) for n in range(count + 1)]
    if action_id == "undo":
        table.click("damage", targets=others, options={"amount": 1})
        return table.click("undo")
    action = actions_of(rules)[action_id]
    targets = others[: {"none": 0, "one": 1}.get(action.targets, 1 if action_id == "attack" else count)]
    return table.click(action_id, actor=actor, targets=targets, company=company, options=case.options)


def commands() -> Iterator[Row]:
    with Table("foundry") as short, Table("foundry") as long:
        for table in (short, long):
            sure_attack(table)
            table.stop()
        lengthen_journal(long, 20_000)
        for name, (small, large) in _commands(short.folder, long.folder).items():
            times = [medians(1, timed(partial(_run, name, *given)))[0] for given in (small, large) if given]
            yield Row(name, in_words(times[0]), "".join(f"large {in_words(each)}" for each in times[1:]))


def _run(name: str, *arguments: object) -> None:
    command = [sys.executable, "-m", "trollbridge", *name.split(), *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, check=False)
    if done.returncode > 1:  # 1 is the doctor's word for a bridge that is not running
        raise RuntimeError(done.stderr.decode())


def _commands(small: Path, large: Path) -> dict[str, tuple[list[object], list[object]]]:
    """Fills the two data folders with files, and gives each command's small and large arguments."""
    for folder, rows, files, goblins in ((small, 6, 1, 6), (large, 1_000, 100, 90)):
        (folder / "rules").mkdir(exist_ok=True)
        table = "".join(f"{row}. Lose 1d{row + 1} teeth.\n" for row in range(1, rows + 1))
        (folder / "teeth.txt").write_text(table, "utf-8")
        _run("import", folder / "teeth.txt", "--save", "--data", folder)
        (folder / "bestiary.txt").write_text(bestiary(rows // 2), "utf-8")
        for number in range(files):
            text = f'format = 2\nextends = "trollsmyth"\nname = "Mine {number}"\n'
            (folder / "rules" / f"mine-{number}.toml").write_text(text, "utf-8")
        (folder / "fight.toml").write_text(_fight(goblins), "utf-8")

    def both(*arguments: str) -> tuple[list[object], list[object]]:
        return tuple(
            [each.format(folder) for each in (*arguments, "--data", "{}")] for folder in (small, large)
        )

    plain, scenarios = SCENARIOS / "plain-duel.toml", sorted(SCENARIOS.glob("*.toml"))
    return {
        **{f"play --via {via}": ([plain], scenarios) for via in ("core", *TRANSPORTS.values())},
        **{f"install {vtt}": (["--to", small / vtt], []) for vtt in TRANSPORTS.values()},
        "import": both("{}/teeth.txt"),
        "import --as monsters": both("{}/bestiary.txt"),
        "check": both(),
        "doctor": both("--port", "0"),
        "log": both(),
        "odds roll": (["3d6"], ["1000d6"]),
        "odds table": both("teeth"),
        "odds duel": ([plain, "green", "red"], [large / "fight.toml", "hero0", "goblin0"]),
        "odds fight --samples 200": both("{}/fight.toml"),
    }


def _fight(goblins: int) -> str:
    hero = '{ role = "pc", class = "fighter", level = 3, hp = 18, armour = "plate", weapon = "sword" }'
    heroes = [f"hero{number} = {hero}" for number in range(2 + goblins // 12)]
    horde = [f'goblin{number} = {{ hd = "1-1", ac = 6, damage = "1d6" }}' for number in range(goblins)]
    return "\n".join(['ruleset = "trollsmyth"', "[tokens]", *heroes, *horde])
