"""The bridge as a VTT meets it: clicks, start-up and memory."""

import json
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from statistics import quantiles

from trollbridge.server.serving import HOST

from .measuring import NO_SLOWER, Row, Trial, at_most, in_words, medians, under
from .servers import TRANSPORTS, Floor, Table

KNIGHT = {
    "role": "pc",
    "class": "fighter",
    "level": 5,
    "hp": 21,
    "max_hp": 21,
    "armour": "chain",
    "weapon": "sword",
}
GIANT = {"hd": 8, "hp": 10**6, "max_hp": 10**6, "ac": 9, "damage": "2d8"}
LONG_JOURNAL = 100_000


def sure_attack(table: Table) -> Trial:
    """It nearly always hits, so that it has damage to roll and a token to write."""
    knight, giant = table.place(name="Knight", **KNIGHT), table.place(name="Giant", **GIANT)
    trial = partial(table.click, "attack", actor=knight, targets=[giant], options={"modifier": 20})
    while not (trial() and table.exchanges["values"][1]["operations"]):
        pass  # the floor is to copy a hit
    return trial


def clicks() -> Iterator[Row]:
    for transport, vtt in TRANSPORTS.items():
        with Table(vtt) as table:
            attack = sure_attack(table)
            with Floor(table) as floor:
                ours, least = medians(1000, attack, floor.click)
                yield at_most(2, f"attack click, {transport}", ours, "floor", least)
                with _computing_odds(table):
                    pairs = [(attack(), floor.click()) for _ in range(1000)]
                ours, least = (quantiles(column, n=100)[-1] for column in zip(*pairs, strict=True))
                yield under(0.010, "  99th percentile, during odds", ours, f"floor {in_words(least)}")


@contextmanager
def _computing_odds(table: Table) -> Iterator[None]:
    """Asks the console for one long duel after another."""
    started, finished = threading.Event(), threading.Event()

    def keep_asking() -> None:
        body = json.dumps({"ruleset": "trollsmyth", "fight_on": True})
        while not finished.is_set():
            with closing(HTTPConnection(HOST, table.port)) as connection:
                connection.request(
                    "POST", "/console/api/duel", body, {"Authorization": f"Bearer {table.secret}"}
                )
                reports = connection.getresponse()
                while not finished.is_set() and (line := reports.readline()):
                    if json.loads(line).get("progress"):
                        started.set()

    asker = threading.Thread(target=keep_asking)
    asker.start()
    try:
        if not started.wait(60):
            raise RuntimeError("The console computes no odds.")
        yield
    finally:
        finished.set()
        asker.join()


def crowds() -> Iterator[Row]:
    for transport, vtt in TRANSPORTS.items():
        with Table(vtt) as table:
            giants = [table.place(name=f"Giant {number}", **GIANT) for number in range(500)]
            fireball = partial(table.click, "damage", options={"amount": "6d6", "save": "spells"})
            many, few = medians(9, partial(fireball, targets=giants), partial(fireball, targets=giants[:50]))
            yield at_most(12, f"damage to 500 targets, {transport}", many, "50 targets", few)
            goblins = [
                table.place(name=f"Goblin {number}", hd=1, ac=6, damage="1d6") for number in range(100)
            ]
            mob = partial(table.click, "attack", targets=giants[:4])
            many, few = medians(15, partial(mob, actors=goblins), partial(mob, actors=goblins[:10]))
            yield at_most(12, f"a mob of 100 attacks, {transport}", many, "a mob of 10", few)


def journals() -> Iterator[Row]:
    with Table("foundry") as old, Table("foundry") as new:
        attacks = sure_attack(old), sure_attack(new)
        old.stop()
        lengthen_journal(old, LONG_JOURNAL)
        long, short = medians(9, old.restart, new.restart)
        yield at_most(NO_SLOWER, f"start with {LONG_JOURNAL:,} results", long, "with none", short)
        long, short = medians(500, *attacks)
        yield at_most(1.2, f"click with {LONG_JOURNAL:,} results", long, "with none", short)


def lengthen_journal(table: Table, results: int) -> None:
    """With copies of its last result."""
    [path] = table.folder.glob("journal-*.sqlite3")
    with closing(sqlite3.connect(path)) as journal, journal:
        journal.execute(
            """WITH RECURSIVE copies(copy) AS (SELECT 1 UNION ALL SELECT copy + 1 FROM copies LIMIT ?)
            INSERT INTO entries (id, state, mark, undoable, entry)
            SELECT hex(randomblob(8)), state, mark, undoable, entry
            FROM copies, (SELECT * FROM entries ORDER BY number DESC LIMIT 1)""",
            [results],
        )


def starts() -> Iterator[Row]:
    for transport, vtt in TRANSPORTS.items():
        with Table(vtt) as table, Floor(table) as floor:
            new, paired, least = medians(41, partial(_first_start, vtt), table.restart, floor.restart)
            yield at_most(2, f"start to first reply, {transport}", new, "floor", least)
            yield at_most(2, "  with a campaign's rules and dialogs", paired, "floor", least)


def _first_start(vtt: str) -> float:
    with Table(vtt) as table:
        return table.seconds_to_pair


def memory() -> Iterator[Row]:
    with Table("foundry") as table:
        attack = sure_attack(table)
        with Floor(table) as floor:
            rest, least = table.mebibytes(), floor.mebibytes()
        yield Row("memory at rest", f"{rest:.1f} MiB", f"floor {least:.1f} MiB", "", "< 70 MiB", rest < 70)
        sizes = []
        for _ in range(2):  # the first lot fills SQLite's cache
            medians(10_000, attack)
            sizes.append(table.mebibytes())
        early, late = sizes
        baseline = f"after 10,000: {early:.1f} MiB"
        yield Row("  after 20,000 clicks", f"{late:.1f} MiB", baseline, "", "flat", late - early < 0.5)
